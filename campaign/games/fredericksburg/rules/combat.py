"""Combat: the strengths of an attack on one hex, and its result."""

from campaign.board.arrays import distance
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.games.fredericksburg.pieces import Gift, Hex, Kind, Position, Unit
from campaign.games.fredericksburg.rules.artillery import fire_factors
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.rules.combat import cell_at, modifier_for, odds_column, suffer, throw_dice
from campaign.rules.events import COMBAT
from campaign.rules.luck import Force, note_luck
from campaign.rules.pieces import FULLY_FIT, Pile, army, stack
from campaign.rules.zones import in_enemy_zone


@rule
def is_fresh(unit: Unit) -> bool:
    return unit.pile == Pile.BOARD and not unit.disrupted and not unit.fought


@rule
def is_beside(position: Position, unit: Unit, target: Hex) -> bool:
    return distance(position.hexes[unit.hex], target) == 1


@rule
def full_factors(unit: Unit) -> int:
    """A unit's attack strength with its attached artillery."""
    return unit.guns + (0 if unit.kind == Kind.ARTILLERY else unit.strength)


@rule
def attack_factors(position: Position, unit: Unit, target: Hex) -> int:
    """What a unit can add to an attack. Guns out of enemy zones may add theirs from a distance."""
    if not is_fresh(unit):
        return 0
    if is_beside(position, unit, target):
        return full_factors(unit) - unit.guns * unit.fired
    if in_enemy_zone(position, unit.side, position.hexes[unit.hex]):
        return 0
    return fire_factors(position, unit, target)


@rule
def attack_share(position: Position, unit: Unit, target: Hex) -> int:
    """Those factors in halves, times the unit's fitness. Factors in a river hex count half."""
    factors = attack_factors(position, unit, target)
    return factors and factors * unit.fitness * (1 if position.hexes[unit.hex].water else 2)


@rule
def shifts_column(position: Position, unit: Unit, target: Hex) -> bool:
    """Longstreet joins an attack as infantry does, and it goes up one column."""
    return unit.gift == Gift.SHIFTS_COLUMN and is_fresh(unit) and is_beside(position, unit, target)


@rule
def attack_on(position: Position, side: int, target: Hex, committed_only: bool) -> tuple[int, int]:
    """The strength of an attack, and its shift. It needs a combat unit next to the target."""
    total = shift = 0
    closes = False
    for unit in army(position, side):
        if unit.committed or not committed_only:
            shift += shifts_column(position, unit, target)
            share = attack_share(position, unit, target)
            if share:
                total += share
                closes |= unit.fights and is_beside(position, unit, target)
    return total // (2 * FULLY_FIT) if closes else 0, shift


@rule
def ground_multiple(position: Position, hex_: Hex) -> int:
    """A hill or a fort doubles a defence, and both together triple it."""
    return hex_.defence + position.rules.fort_defence * hex_.fort


@rule
def defence_of(position: Position, hex_: Hex) -> int:
    factors = 0
    for unit in stack(position, hex_):
        factors += unit.strength * unit.fitness
    return max(1, factors * ground_multiple(position, hex_) // FULLY_FIT)


@rule
def column_of(position: Position, side: int, target: Hex, committed_only: bool) -> int:
    attack, shift = attack_on(position, side, target, committed_only)
    return odds_column(position, attack, defence_of(position, target), shift)


@rule
def _attacking_force(position: Position, side: int, target: Hex, attack: int) -> Force:
    factors = 0
    for unit in army(position, side):
        if unit.committed and is_beside(position, unit, target):
            factors += unit.strength
    return side, attack, factors, 0


@rule
def _holding_force(position: Position, target: Hex, defence: int) -> Force:
    side = factors = disrupted = 0
    for unit in stack(position, target):
        if unit.fights:
            side = unit.side
            factors += unit.strength
            disrupted += unit.strength * unit.disrupted
    return side, defence, factors, disrupted


@rule
def fight(position: Position, side: int, target: Hex) -> None:
    """Roll for the committed attack. Guns at a distance, pontoons and boats take no result."""
    attack, shift = attack_on(position, side, target, True)
    defence = defence_of(position, target)
    column = odds_column(position, attack, defence, shift)
    # A hex is attacked again only if new units have come into it, so they tell the dice apart.
    defenders = 0
    for unit in stack(position, target):
        defenders += unit.id
    modifier = modifier_for(position, attack, defence, 0)
    die = throw_dice(position, target.id, defenders) + modifier
    cell = cell_at(position, column, die)
    attacker = _attacking_force(position, side, target, attack)
    note_luck(position, column, modifier, die, attacker, _holding_force(position, target, defence))
    position.course.attacks += 1
    log(position, COMBAT, side, target.id, attack, defence, column, die, cell.result)
    for unit in army(position, side):
        if unit.committed:
            unit.attacks += 1
            unit.fired, unit.fought = True, is_beside(position, unit, target)
            unit.committed = unit.fought and not cell.attacker
            if unit.fought:
                suffer(position, unit, cell.attacker)
    for unit in stack(position, target):
        if not is_train(unit):
            suffer(position, unit, cell.defender)
