"""What the tests of forecasts share."""

from homeroom.table.forecast.proposals import identity


def real_changes(encounter):
    """Those that “Make it fair” doesn't take for the fight as it is."""
    now = identity(encounter.skirmish())
    changes = (change for ladder in encounter.ladders() for change in ladder)
    return [change for change in changes if identity(change.encounter.skirmish()) != now]
