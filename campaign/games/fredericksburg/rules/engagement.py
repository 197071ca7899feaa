"""Making a bombardment or an attack: name a target, commit units one by one, and resolve it."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.pieces import Hex, Phase, Position, Stage, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules import artillery, combat, retreats
from campaign.games.fredericksburg.rules.jackson import reveal_stack
from campaign.rules.combat import TOO_WEAK
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.zones import has_enemy_troops, in_enemy_zone


@rule
def faces_enemy(position: Position, side: int, hex_: Hex) -> bool:
    """Whether a side's enemies have a combat unit next to a hex."""
    for link in links(position, hex_):
        if has_enemy_troops(position, side, position.hexes[link.to]):
            return True
    return False


@rule
def reveal_engaged(position: Position) -> None:
    """A hidden stack in an enemy zone is bound to attack or be attacked."""
    for unit in position.units:
        if unit.hidden and in_enemy_zone(position, unit.side, position.hexes[unit.hex]):
            reveal_stack(position, position.hexes[unit.hex])


@rule
def _why_not_roll(position: Position, target: Hex, committed_only: bool) -> int:
    side = position.cursor.player
    if position.now.phase == Phase.COMBAT:
        enough = combat.column_of(position, side, target, committed_only) != TOO_WEAK
    else:
        factors = artillery.fire_on(position, side, target, committed_only)
        enough = artillery.roll_needed(position, factors, target) > 0
    return ALLOWED if enough else Refusal.TOO_WEAK


@rule
def why_not_target(position: Position, hex_: Hex) -> int:
    """A unit is engaged once a phase. Defensive fire is only at units that stand to attack."""
    if position.cursor.target != NOWHERE:
        return Refusal.WRONG_PHASE
    if not has_enemy_troops(position, position.cursor.player, hex_):
        return Refusal.NO_TARGET
    untouched = False
    for unit in stack(position, hex_):
        untouched |= unit.fights and not unit.attacked
    at_close_quarters = position.now.phase != Phase.BOMBARDMENT
    enemy = position.units[hex_.top].side
    if not untouched or (at_close_quarters and not faces_enemy(position, enemy, hex_)):
        return Refusal.NO_TARGET
    return _why_not_roll(position, hex_, False)


@rule
def leads_stack(position: Position, unit: Unit) -> bool:
    """True of one unit in each hex, so that a loop over an army meets each of its hexes once."""
    return unit.pile == Pile.BOARD and position.hexes[unit.hex].top == unit.id


@rule
def target(position: Position, hex_: Hex) -> int:
    refusal = why_not_target(position, hex_)
    if refusal:
        return refusal
    position.cursor.target = hex_.id
    reveal_stack(position, hex_)
    return ALLOWED


@rule
def why_not_commit(position: Position, unit: Unit) -> int:
    if position.cursor.target == NOWHERE:
        return Refusal.WRONG_PHASE
    hex_ = position.hexes[position.cursor.target]
    if position.now.phase == Phase.COMBAT:
        adds = combat.attack_factors(position, unit, hex_)
        adds += combat.shifts_column(position, unit, hex_)
    else:
        adds = artillery.fire_factors(position, unit, hex_)
    return ALLOWED if adds and not unit.committed else Refusal.CANNOT_ENGAGE


@rule
def commit(position: Position, unit: Unit) -> int:
    refusal = why_not_commit(position, unit)
    if refusal:
        return refusal
    unit.committed = True
    if unit.hidden:
        reveal_stack(position, position.hexes[unit.hex])
    return ALLOWED


@rule
def why_not_resolve(position: Position) -> int:
    if position.cursor.target == NOWHERE:
        return Refusal.WRONG_PHASE
    return _why_not_roll(position, position.hexes[position.cursor.target], True)


@rule
def resolve(position: Position) -> int:
    refusal = why_not_resolve(position)
    if refusal:
        return refusal
    cursor = position.cursor
    hex_ = position.hexes[cursor.target]
    for unit in stack(position, hex_):
        unit.attacked = True
    if position.now.phase == Phase.COMBAT:
        combat.fight(position, cursor.player, hex_)
        cursor.stage = Stage.RETREATING
        retreats.settle(position)
    else:
        artillery.bombard(position, cursor.player, hex_)
        retreats.close_engagement(position)
    return ALLOWED


@rule
def why_not_cease(position: Position) -> int:
    """Combat is compulsory: a unit in an enemy zone must attack while it has an attack to make."""
    if position.cursor.target != NOWHERE:
        return Refusal.WRONG_PHASE
    if position.now.phase == Phase.COMBAT:
        for unit in army(position, position.cursor.player):
            if retreats.is_engaged(position, unit):
                for link in links(position, position.hexes[unit.hex]):
                    hex_ = position.hexes[link.to]
                    legal = why_not_target(position, hex_) == ALLOWED
                    if legal and combat.attack_factors(position, unit, hex_):
                        return Refusal.MUST_ATTACK
    return ALLOWED


@rule
def cease(position: Position) -> int:
    refusal = why_not_cease(position)
    if refusal:
        return refusal
    if position.now.phase == Phase.COMBAT:
        retreats.fall_back(position)
    else:
        position.now.side = NOBODY
    return ALLOWED
