"""Where supply units and leaders go, and units that have been cut off from supply."""

from campaign.board.arrays import distance
from campaign.engine.bits import among
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import assign, post, way_to
from campaign.games.operational.pieces import (
    Role,
    Unit,
    command,
    is_afield,
)
from campaign.games.operational.rules.supply import supplies
from campaign.rules.fields import FAR


@rule
def direct_supply(position: Staff, side: int) -> None:
    """A defender keeps a supply unit in each port. The rest follow the army."""
    for place in position.objectives:
        wanted = among(place.ports, side) and not position.desk.offensive
        if wanted and know.is_here(position, place) and know.is_ours(position, side, place):
            best, least = NOBODY, FAR
            for unit in supplies(position, side):
                task = position.tasks[unit.id]
                if not (task.done or task.posted) and way_to(position, unit, place.hex) < least:
                    best, least = unit.id, way_to(position, unit, place.hex)
            if best != NOBODY:
                post(position, position.units[best], place.hex, False)


@rule
def seek_supply(position: Staff, unit: Unit) -> None:
    """An isolated unit makes for the nearest supply, or else for a place that supply comes from."""
    best, least, here = NOWHERE, 2 * FAR, position.hexes[unit.hex]
    for supply in supplies(position, unit.side):
        if is_afield(position, supply) and distance(here, position.hexes[supply.hex]) < least:
            best, least = supply.hex, distance(here, position.hexes[supply.hex])
    for place in position.objectives:
        serves = among(place.sources, unit.side) and know.is_ours(position, unit.side, place)
        if (
            serves
            and know.is_here(position, place)
            and distance(here, position.hexes[place.hex]) < least
        ):
            best, least = place.hex, distance(here, position.hexes[place.hex])
    if best != NOWHERE:
        post(position, unit, best, False)


@rule
def bring_up_the_rear(position: Staff, side: int) -> None:
    """Supply and leaders follow the strongest unit of an attack, and keep behind a defence."""
    anchor, most = NOWHERE, -FAR
    for unit in command(position, side):
        if unit.fights and is_afield(position, unit):
            task = position.tasks[unit.id]
            worth = unit.strength - 20 * task.holds - 5 * task.posted
            if position.desk.target != NOWHERE:
                worth -= min(know.field_to(position, position.desk.target)[unit.hex], 200) // 8
            if worth > most:
                anchor, most = unit.hex, worth
    if not position.desk.offensive and position.desk.target != NOWHERE:
        anchor = position.desk.target
    for unit in command(position, side):
        follows = unit.role == Role.SUPPLY or unit.role == Role.LEADER
        if follows and not position.tasks[unit.id].posted and anchor != NOWHERE:
            assign(position, unit, anchor, 6 if unit.role == Role.SUPPLY else 4)
