"""Why an order can be refused."""

from campaign.engine.records import Code


class Refusal(Code):
    WRONG_PHASE = 1
    NOT_YOURS = 2
    NOT_ON_BOARD = 3
    OTHER_SELECTED = 4
    HAS_MOVED = 5
    DISRUPTED = 6
    HIDDEN = 7
    TWO_GRAND_DIVISIONS = 8
    BRIDGE_IN_USE = 9
    OUT_OF_REACH = 10
    OVERSTACKED = 11
    NOT_OWN_BANK = 12
    NOT_IN_EDGE_PILE = 13
    NOT_THAT_EDGE = 14
    NOT_THAT_BANK = 15
    BAD_GROUND = 16
    ENEMY_ZONE = 17
    NOT_A_DIVISION = 18
    NO_FORT_HERE = 19
    BAD_FORT_SITE = 20
    NO_FORTS_LEFT = 21
    NO_SUBSTITUTES = 22
    BRIGADES_APART = 23
    NOT_WITH_JACKSON = 24
    NOT_HIDDEN = 25
    NOT_ELIMINATED = 26
    NO_REPLACEMENTS = 27
    NOTHING_WRECKED = 28
    RUINED = 29
    NO_TARGET = 30
    TOO_WEAK = 31
    CANNOT_ENGAGE = 32
    MUST_ATTACK = 33
    BAD_RETREAT = 34
    CANNOT_ADVANCE = 35
    BAD_HOST = 36
    IN_PLAY = 37


REASONS: dict[int, str] = {
    Refusal.WRONG_PHASE: "this order has no place at this point of the phase",
    Refusal.NOT_YOURS: "that unit belongs to the other side",
    Refusal.NOT_ON_BOARD: "that unit is not on the board",
    Refusal.OTHER_SELECTED: "another unit must finish first",
    Refusal.HAS_MOVED: "a unit moves only once a phase",
    Refusal.DISRUPTED: "a disrupted unit cannot move, fire or attack",
    Refusal.HIDDEN: "a hidden unit moves only with Jackson",
    Refusal.TWO_GRAND_DIVISIONS: (
        "no more Grand Divisions may move this turn (the Army headquarters counts as one)"
    ),
    Refusal.BRIDGE_IN_USE: "a pontoon or boat cannot move from under other units",
    Refusal.OUT_OF_REACH: (
        "the unit cannot reach that hex, for distance, ground, rivers, weather or the enemy"
    ),
    Refusal.OVERSTACKED: "that would break the stacking limit",
    Refusal.NOT_OWN_BANK: "strategic movement must end on land on the side's own bank",
    Refusal.NOT_IN_EDGE_PILE: "that unit is not in an edge pile",
    Refusal.NOT_THAT_EDGE: "the hex must lie on that edge of the board",
    Refusal.NOT_THAT_BANK: "a unit comes back on the bank from which it left",
    Refusal.BAD_GROUND: "the unit cannot enter that ground",
    Refusal.ENEMY_ZONE: "the hex is held by the enemy, or in an enemy zone of control",
    Refusal.NOT_A_DIVISION: "only an infantry division can do that",
    Refusal.NO_FORT_HERE: "there is no fort in the unit's hex",
    Refusal.BAD_FORT_SITE: "a fort cannot go in a river, a town or another fort",
    Refusal.NO_FORTS_LEFT: "every fort for that side of the Rappahannock is in use",
    Refusal.NO_SUBSTITUTES: (
        "only a Confederate division breaks down or forms up, and only once a phase"
    ),
    Refusal.BRIGADES_APART: (
        "all the brigades and their headquarters must be undisrupted in one hex"
    ),
    Refusal.NOT_WITH_JACKSON: (
        "only a unit stacked with Jackson can hide, and only while he has his gift"
    ),
    Refusal.NOT_HIDDEN: "that unit is not hidden",
    Refusal.NOT_ELIMINATED: "only an eliminated infantry division can be rebuilt",
    Refusal.NO_REPLACEMENTS: "the replacement pool has too few points",
    Refusal.NOTHING_WRECKED: "that is not the headquarters of a formation with wrecked units",
    Refusal.RUINED: "a ruined corps cannot recover",
    Refusal.NO_TARGET: "no enemy combat unit in that hex may be engaged in this phase",
    Refusal.TOO_WEAK: (
        "the odds are worse than the table's worst, or the guns too few to have an effect"
    ),
    Refusal.CANNOT_ENGAGE: "that unit is out of range, or has already fired or fought",
    Refusal.MUST_ATTACK: "a unit in an enemy zone of control must attack if it can",
    Refusal.BAD_RETREAT: (
        "a retreat must go its full distance, clear of enemy zones, to a hex with room"
    ),
    Refusal.CANNOT_ADVANCE: "only an attacker next to the emptied hex may advance",
    Refusal.BAD_HOST: "a headquarters must join a surviving unit of its own",
    Refusal.IN_PLAY: "only a unit that is awaited or eliminated can be sent",
}
