"""Why an order can be refused."""

from campaign.engine.records import Code


class Refusal(Code):
    WRONG_PHASE = 1
    NOT_YOURS = 2
    NOT_ON_BOARD = 3
    OTHER_SELECTED = 4
    HAS_MOVED = 5
    OUT_OF_REACH = 6
    OVERSTACKED = 7
    OVERRUN_HEX = 8
    NOT_READY = 9
    NO_PORT = 10
    NO_LEADER = 11
    NOT_SUPPLY = 12
    NO_REPLACEMENTS = 13
    NO_SUBSTITUTES = 14
    CANNOT_FIGHT = 15
    NO_BATTLE = 16
    TOO_WEAK = 17
    NO_SUPPLY = 18
    LEAVES_UNFOUGHT = 19
    NO_AUTOMATIC_VICTORY = 20
    NO_SEIZURE = 21
    NOT_IN_BATTLE = 22
    BAD_RETREAT = 23
    CANNOT_ADVANCE = 24
    IN_PLAY = 31
    NO_SUPPLY_UNITS = 32
    CLOSED_GROUND = 33
    NO_SITE = 34
    NOT_FOR_SALE = 35
    NO_TRAIN = 36
    NO_BERTH = 37
    NOT_ABOARD = 38
    CANNOT_SCAN = 39
    CANNOT_STRIKE = 40
    BAD_TARGET = 41
    NO_REVOLT = 42


REASONS: dict[int, str] = {
    Refusal.WRONG_PHASE: "this order has no place at this point of the phase",
    Refusal.NOT_YOURS: "that unit belongs to another side",
    Refusal.NOT_ON_BOARD: "that unit is not on this board",
    Refusal.OTHER_SELECTED: "another unit must finish first",
    Refusal.HAS_MOVED: "that unit has made its move, or may not move in this phase",
    Refusal.OUT_OF_REACH: (
        "the unit cannot reach that hex, for distance, ground, weather or the enemy"
    ),
    Refusal.OVERSTACKED: "that would break the stacking limit",
    Refusal.OVERRUN_HEX: "no unit may stop where a defender was overrun this turn",
    Refusal.NOT_READY: "that unit is neither ready to come on nor due from the sea",
    Refusal.NO_PORT: "that is not a port that the side holds, and that serves this unit",
    Refusal.NO_LEADER: (
        "the unit needs a leader in its hex with points left, and is escorted once a turn"
    ),
    Refusal.NOT_SUPPLY: "that is not a supply unit",
    Refusal.NO_REPLACEMENTS: (
        "that takes a replacement of its type or, if it is dead, its attack factors in points"
    ),
    Refusal.NO_SUBSTITUTES: (
        "a substitute swaps, once it is available, with fit units of its type and total strength"
    ),
    Refusal.CANNOT_FIGHT: (
        "that unit cannot join this battle: all must be adjacent, and none fights twice"
    ),
    Refusal.NO_BATTLE: "a battle needs an attacker and a defender",
    Refusal.TOO_WEAK: "the odds are worse than the table's worst",
    Refusal.NO_SUPPLY: "at these odds every attacker must be in range of one supply unit",
    Refusal.LEAVES_UNFOUGHT: "that would leave a unit which must fight with nobody to fight",
    Refusal.NO_AUTOMATIC_VICTORY: "the odds are not enough for an automatic victory",
    Refusal.NO_SEIZURE: (
        "an escorted supply is seized by an adjacent fresh unit, once its escort has been attacked"
    ),
    Refusal.NOT_IN_BATTLE: "that unit is not one that the result falls on",
    Refusal.BAD_RETREAT: (
        "a retreat must go its full distance, clear of enemy zones, to a hex with room"
    ),
    Refusal.CANNOT_ADVANCE: (
        "an attacker advances only into an emptied hex whose ground allows it"
    ),
    Refusal.IN_PLAY: "only a unit that is awaited or eliminated can be sent, and no substitute",
    Refusal.NO_SUPPLY_UNITS: "that side has no supply units",
    Refusal.CLOSED_GROUND: "that ground is closed to this type of unit",
    Refusal.NO_SITE: "a unit is set up in its own areas, in supply and clear of the enemy",
    Refusal.NOT_FOR_SALE: "a unit is bought from the reserve, if it is for sale, within budget",
    Refusal.NO_TRAIN: "that needs a supplied unit on a road that is clear to an unmoved rail unit",
    Refusal.NO_BERTH: "unmoved cargo boards a carrier of its side, in its hex, with room",
    Refusal.NOT_ABOARD: "that unit is not aboard a carrier on this board",
    Refusal.CANNOT_SCAN: "only a spotter in orbit scans, once a turn",
    Refusal.CANNOT_STRIKE: "a unit strikes once a turn, as its attack, while it has missiles",
    Refusal.BAD_TARGET: "a target is on this board; a strike's is in range, and free of friends",
    Refusal.NO_REVOLT: "that side has no ally to turn on, or too few counters on the board",
}
