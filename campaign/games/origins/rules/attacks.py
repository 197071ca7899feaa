"""Diplomatic attacks: within an area, or between a power's two homes."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOWHERE
from campaign.engine.theaters import are_linked, beyond
from campaign.games.origins.events import ATTACKED
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import Area, Position, seat, stake
from campaign.games.origins.rules.factors import is_battlefield, lose
from campaign.rules.combat import TOO_WEAK, cell_at, loss_of, odds_column, throw_dice
from campaign.rules.luck import note_luck


@rule
def _guests(position: Position, theater: int, power: int) -> int:
    home = seat(position, theater, power).home
    return position.areas[max(home, 0)].understandings * (home != NOWHERE)


@rule
def protected_from(position: Position, power: int, area: Area) -> int:
    """A guest's Understanding in a power's home, on either board, protects it outside that home.

    An Understanding in a colony protects nothing.
    """
    here, there = area.theater, len(position.theaters) - 1 - area.theater
    abroad = _guests(position, there, power) * are_linked(position, here, there)
    return (_guests(position, here, power) | abroad) * (area.owner != power)


@rule
def column_of(position: Position, power: int, area: Area, defender: int, origin: Area) -> int:
    attack, defence = stake(position, origin, power), stake(position, area, defender)
    return odds_column(position, attack.factors, defence.factors, 0)


@rule
def _why_not_odds(position: Position, power: int, area: Area, defender: int, origin: Area) -> int:
    """All that forbids an attack, wherever it comes from and whatever has been done this year."""
    if defender == power or not among(area.present, defender):
        return Refusal.NO_DEFENDER
    if area.control and not is_battlefield(position, area):
        return Refusal.CONTROLLED
    if among(protected_from(position, power, area), defender):
        return Refusal.UNDERSTANDING
    weak = column_of(position, power, area, defender, origin) == TOO_WEAK
    return Refusal.TOO_WEAK if weak else ALLOWED


@rule
def _why_not_cross(position: Position, power: int, area: Area, defender: int, origin: Area) -> int:
    """A power too weak in one home to attack an intruder may do so from its other home.

    With seven players, a power of one theater that is inside another's home, and cannot attack
    the owner there, may attack it in its other home.
    """
    if beyond(position, origin.id) != area.id:
        return Refusal.NO_PASSAGE
    if area.owner == power:
        local = _why_not_odds(position, power, area, defender, area)
    elif (
        defender != area.owner or position.powers[power].two_theaters or position.rules.five_players
    ):
        return Refusal.NO_PASSAGE
    else:
        local = _why_not_odds(position, power, origin, defender, origin)
    return Refusal.LOCAL_ATTACK if local == ALLOWED else ALLOWED


@rule
def why_not_attack(position: Position, power: int, area: Area, defender: int, origin: Area) -> int:
    if position.course.theater != area.theater and position.course.theater != origin.theater:
        return Refusal.OTHER_BOARD
    if origin.id != area.id:
        refusal = _why_not_cross(position, power, area, defender, origin)
        if refusal:
            return refusal
    if stake(position, origin, power).spent or stake(position, area, power).struck:
        return Refusal.HAS_ATTACKED
    return _why_not_odds(position, power, area, defender, origin)


@rule
def attack(position: Position, power: int, area: Area, defender: int, origin: Area) -> int:
    """The attacker's losses come from the area that it attacks from."""
    refusal = why_not_attack(position, power, area, defender, origin)
    if refusal:
        return refusal
    ours, theirs = stake(position, origin, power).factors, stake(position, area, defender).factors
    column = column_of(position, power, area, defender, origin)
    die = throw_dice(position, area.id, 0)
    cell = cell_at(position, column, die)
    note_luck(position, column, 0, die, (power, ours, ours, 0), (defender, theirs, theirs, 0))
    stake(position, origin, power).spent = stake(position, area, power).struck = True
    position.course.attacks += 1
    position.course.cross_attacks += origin.id != area.id
    log(
        position,
        ATTACKED,
        power,
        area.id,
        defender,
        origin.id,
        ours,
        theirs,
        column,
        die,
        cell.result,
    )
    lose(position, area, defender, loss_of(cell.defender, theirs, ours))
    lose(position, origin, power, loss_of(cell.attacker, ours, theirs))
    return ALLOWED
