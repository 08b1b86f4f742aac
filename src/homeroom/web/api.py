"""The JSON API."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict, JsonValue, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from homeroom.host import claims, keys, no_gm
from homeroom.host.demo import create_demo
from homeroom.host.log import END
from homeroom.store.store import TableRow
from homeroom.table.core.model import Id, Model, Name
from homeroom.table.core.refusal import Forbidden, Malformed, Refusal, malformed
from homeroom.table.episode.duty import Seed
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.files.toml import PackText
from homeroom.table.tools.seats import ClaimSeat, Join
from homeroom.table.views.changes import whole
from homeroom.table.views.log import EntryView
from homeroom.table.views.seat import View
from homeroom.web.access import HOST_ONLY, TAKES_A_SECRET, AsGm, Seated, Sending, TableId, holder_at
from homeroom.web.commands import Receipt, as_json, file_command, run
from homeroom.web.site import Site, ThisSite

PAGE = 200
FILE_BODY = {"requestBody": {"required": True, "content": {"application/toml": {"schema": {"type": "string"}}}}}
NO_KEY: dict[str, JsonValue] = {"security": []}

Search = Annotated[str, Query(max_length=200, description="Only entries with all of these words.")]
Spoiling = Annotated[str, Query(description="`spoil`, to go ahead at a table that the Substitute runs.")]

router = APIRouter(prefix="/api")


class Body(Model):
    # FastAPI warns of a request body whose schema is built late.
    model_config = ConfigDict(defer_build=False)


class NewTable(Body):
    game: Id
    name: Name
    gm: Literal["person", "substitute"] = "person"
    seed: Seed | None = None
    """What the Substitute writes its episodes from."""
    pack: PackText | None = None
    """An adventure in TOML, for the Substitute to run."""


NEW_TABLE_BODY = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": NewTable.model_json_schema()}}}
}


class NewDemo(Body):
    game: Id


class TableChanges(Body):
    name: Name | None = None
    archived: bool | None = None


class TableKeys(Model):
    table: str
    key: str | None
    """The GM's seat key. Nobody has one at a table that the Substitute runs."""
    invite: str | None


class TableListing(Model):
    table: str
    game: str
    name: str
    archived: bool
    episode: str | None
    """Where it stands, if the Substitute runs it."""

    @classmethod
    def of(cls, row: TableRow) -> "TableListing":
        return cls(table=row.id, game=row.game, name=row.name, archived=row.archived, episode=row.episode)


class Tables(Model):
    tables: tuple[TableListing, ...]


class Invited(Body):
    invite: Id
    id: Id | None = None
    """Makes the request safe to repeat. For 15 minutes a repeat gets the same key, so make the id unguessable."""


class NewSeat(Invited):
    name: Name


class SeatKey(Model):
    seat: str
    key: str


class NewClaim(Invited):
    seat: Id


class ClaimKey(Model):
    key: str
    """Works once the GM approves."""
    number: int | None
    """The GM sees the same number. None if the claim has been answered."""


class ClaimAnswer(Body):
    seat: Id
    number: int
    """What the claimant was given."""
    approve: bool


class WaysIn(Model):
    invite: str | None
    """None while it is closed."""
    screen: str
    """The read-only screen's key."""


class OpenSeat(Model):
    seat: str
    name: str


class OpenSeats(Model):
    seats: tuple[OpenSeat, ...]


class LogPage(Model):
    entries: tuple[EntryView, ...]


@router.get("/tables", dependencies=[HOST_ONLY])
def list_tables(site: ThisSite) -> Tables:
    """Needs the host key."""
    return Tables(tables=tuple(map(TableListing.of, site.host.tables())))


@router.post("/tables", dependencies=[HOST_ONLY], openapi_extra=NEW_TABLE_BODY)
async def create_table(site: ThisSite, request: Request) -> TableKeys:
    """Needs the host key."""
    # Read here and not as a parameter, so that no pack is taken in before the host key has been checked.
    return await run_in_threadpool(_create, site, await request.body())


def _create(site: Site, body: bytes) -> TableKeys:
    try:
        new = NewTable.model_validate_json(body)
    except ValidationError as error:
        raise malformed(error) from None
    if new.gm == "substitute":
        table = no_gm.create_without_gm(site.host, new.game, new.name, new.seed, new.pack)
        return TableKeys(table=table.id, key=None, invite=table.invite)
    if new.seed is not None or new.pack is not None:
        raise Malformed("needs_substitute", 'A seed or a pack is for a table with "gm": "substitute".')
    table, key = site.host.create(new.game, new.name)
    return TableKeys(table=table.id, key=key, invite=table.invite)


@router.post("/tables/demo", dependencies=[HOST_ONLY])
def create_demo_table(site: ThisSite, new: NewDemo) -> TableKeys:
    """Needs the host key. A table with four characters and a short adventure."""
    table, key = create_demo(site.host, new.game)
    return TableKeys(table=table.id, key=key, invite=table.invite)


@router.patch("/tables/{table}", dependencies=[HOST_ONLY])
def change_table(site: ThisSite, table_id: TableId, changes: TableChanges) -> TableListing:
    """Needs the host key. An archived table is only put out of sight on the front page."""
    if given := changes.model_dump(exclude_none=True):
        site.host.change(table_id, **given)
    return TableListing.of(site.host.row(table_id))


@router.delete("/tables/{table}", dependencies=[HOST_ONLY], status_code=204)
def delete_table(
    site: ThisSite, table_id: TableId, confirm: Annotated[str, Query(description="The table's name.")] = ""
) -> None:
    """Needs the host key. It can't be undone."""
    if confirm != site.host.row(table_id).name:
        raise Refusal("not_confirmed", "To delete a table for good, give its name as `confirm`.")
    site.host.delete(table_id)


@router.post("/tables/{table}/gm-key", dependencies=[HOST_ONLY])
def recover_gm_seat(site: ThisSite, table_id: TableId, confirm: Spoiling = "") -> TableKeys:
    """Needs the host key. Gives another key to the GM's seat. If the Substitute has it, the Substitute steps down."""
    table = site.host.table(table_id)
    key = no_gm.take_gm_seat(table, confirmed=confirm == no_gm.SPOIL)
    return TableKeys(table=table.id, key=key, invite=table.invite)


@router.post("/tables/{table}/seats", openapi_extra=NO_KEY, dependencies=[TAKES_A_SECRET])
def take_seat(site: ThisSite, table_id: TableId, new: NewSeat) -> SeatKey:
    seat, key = site.host.table(table_id).admit(new.invite, Join(id=new.id or keys.new_key(), name=new.name))
    return SeatKey(seat=seat, key=key)


@router.post("/tables/{table}/claimable", openapi_extra=NO_KEY, dependencies=[TAKES_A_SECRET])
def list_claimable_seats(site: ThisSite, table_id: TableId, invited: Invited) -> OpenSeats:
    """A POST, to keep the invite out of addresses."""
    table = site.host.table(table_id)
    table.check_invite(invited.invite)
    return OpenSeats(seats=tuple(OpenSeat(seat=seat.id, name=seat.name) for seat in table.table.players))


@router.post("/tables/{table}/claims", openapi_extra=NO_KEY, dependencies=[TAKES_A_SECRET])
def claim_seat(site: ThisSite, table_id: TableId, new: NewClaim) -> ClaimKey:
    """Ask the GM for a seat whose key is lost."""
    table = site.host.table(table_id)
    holder, key = table.admit(new.invite, ClaimSeat(id=new.id or keys.new_key(), seat=new.seat))
    claim = table.table.claims.get(holder)
    return ClaimKey(key=key, number=claim.number if claim else None)


@router.delete("/tables/{table}/claims", status_code=204, dependencies=[TAKES_A_SECRET])
def withdraw_claim(site: ThisSite, request: Request, table_id: TableId) -> None:
    """With the key that a request for a seat was given, take the request back."""
    table = site.host.table(table_id)
    claims.withdraw(table, holder_at(site, request, table))


@router.patch("/tables/{table}/claims", status_code=204, dependencies=[HOST_ONLY])
def answer_claim(site: ThisSite, table_id: TableId, answer: ClaimAnswer) -> None:
    """Needs the host key. Answers a request for a seat at a table with no GM."""
    table = site.host.table(table_id)
    waiting = {(claim.seat, claim.number): claim.id for claim in table.table.claims.values()}
    no_gm.answer_claim(table, waiting.get((answer.seat, answer.number), "none"), approve=answer.approve)


@router.get("/tables/{table}/invite")
def get_invite(caller: Seated) -> WaysIn:
    """For the GM or, at a table that has none, any player."""
    table = caller.table
    if not table.table.chairs(caller.seat):
        raise Forbidden("gm_only", f"Only {table.table.chair} can have that.")
    return WaysIn(invite=table.invite, screen=table.screen_key)


@router.post("/tables/{table}/files", openapi_extra=FILE_BODY, response_model=Receipt)
async def send_file(caller: Sending, request: Request, type: str, id: str, seat: str | None = None) -> Response:
    """Send a `load_…` command whose `text` is the body: a TOML file of up to 1 MB, or a pack of up to 16 MB."""
    return await run(caller, await file_command(caller, request))


@router.get("/tables/{table}/view", response_model=View)
def get_view(caller: Seated) -> Response:
    return Response(whole(caller.table.view(caller.holder)), media_type="application/json")


@router.get("/tables/{table}/log")
def get_log(
    caller: Seated, after: Annotated[int, Query(ge=0, le=END)] = 0, search: Search = "", prep: bool = False
) -> LogPage:
    """The next entries that this seat may see, oldest first, or none at the end. `prep` adds the GM's desk work."""
    table, seat = caller.table, caller.seat.id
    return LogPage(
        entries=tuple(table.as_offered(seat, table.shown_log.page_after(seat, after, PAGE, search, prep=prep)))
    )


@router.get("/tables/{table}/rules")
def get_rules(caller: Seated) -> Rulebook:
    """The chapters that this seat may read."""
    return caller.table.game.rulebook_for(caller.table.state, caller.seat)


@router.get("/tables/{table}/reference")
def get_reference(caller: AsGm) -> Response:
    """For the GM: the game's monsters, people and other content, by the keys that commands take."""
    return as_json(caller.table.game.reference(caller.table.state.story))
