"""Pops and Daddy's Money."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from homeroom.table.core.model import Model
from homeroom.table.core.wording import counted

PRICE_OF_A_DIE = 100


def _digits(money: object) -> object:
    return money.strip().removeprefix("$") if isinstance(money, str) else money


def _in_hundreds(money: int) -> int:
    if money % PRICE_OF_A_DIE:
        raise ValueError("comes in hundreds, like $200")
    return money


Pops = Annotated[int, Field(ge=0, le=999)]
Money = Annotated[int, Field(ge=0, le=99_900), BeforeValidator(_digits), AfterValidator(_in_hundreds)]


class Funds(Model):
    """What is in a purse, or what goes into or out of one."""

    pops: int = 0
    money: int = 0

    def __add__(self, other: "Funds") -> "Funds":
        return Funds(pops=self.pops + other.pops, money=self.money + other.money) if other else self

    def __sub__(self, other: "Funds") -> "Funds":
        return Funds(pops=max(0, self.pops - other.pops), money=max(0, self.money - other.money)) if other else self

    def __bool__(self) -> bool:
        return bool(self.pops or self.money)

    def __str__(self) -> str:
        pops, money = counted(self.pops, "Pop"), f"${self.money}"
        if self.pops and self.money:
            return f"{pops} and {money}"
        return pops if self.pops else money if self.money else "nothing"

    def within(self, purse: "Funds") -> "Funds":
        if purse.covers(self):
            return self
        return Funds(pops=min(self.pops, purse.pops), money=min(self.money, purse.money))

    def covers(self, price: "Funds") -> bool:
        return self.pops >= price.pops and self.money >= price.money


NOTHING = Funds()
