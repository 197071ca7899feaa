"""Zones of control: an undisrupted combat unit controls the hexes around it."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.rules.pieces import Hex, HexPosition, Unit


@rule
def has_zone(unit: Unit) -> bool:
    return unit.fights and not (unit.disrupted or unit.unseen)


@rule
def cast_zone(position: HexPosition, unit: Unit, change: int) -> None:
    """Add a unit's zone to the hexes around it (+1), or take it away (-1)."""
    if has_zone(unit) and not position.hexes[unit.hex].sheltered:
        share = change << (8 * unit.side)
        for link in links(position, position.hexes[unit.hex]):
            hex_ = position.hexes[link.to]
            hex_.zones += 0 if hex_.sheltered else share


@rule
def in_enemy_zone(position: HexPosition, side: int, hex_: Hex) -> bool:
    return hex_.zones & position.sides[side].enemy_zones != 0


@rule
def has_enemy_troops(position: HexPosition, side: int, hex_: Hex) -> bool:
    return hex_.troops & position.sides[side].enemies != 0


@rule
def has_enemy_counters(position: HexPosition, side: int, hex_: Hex) -> bool:
    return hex_.counters & position.sides[side].enemies != 0


@rule
def heed_enemy(position: HexPosition, side: int, zones: int, counters: int) -> None:
    """Say how the next search meets the enemy's zones, and counters that do not fight."""
    going = position.going
    going.enemies, going.enemy_counters = position.sides[side].enemies, counters
    going.enemy_zones, going.zones = position.sides[side].enemy_zones, zones
