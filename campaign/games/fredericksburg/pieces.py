"""The records of a game of Fredericksburg."""

from campaign.engine.records import Code, Int8, Int16, Int32, Numbers, Record, Table
from campaign.rules import pieces
from campaign.rules.luck import LuckPosition
from campaign.rules.supply import SupplyPosition

UNION, CONFEDERATE = 0, 1
SIDES = ("union", "confederate")


class Bank(Code):
    """The land that the rivers divide. Each side's own bank has the side's number."""

    NORTH = 0
    SOUTH = 1
    FORK = 2
    RIVER = 3


class Kind(Code):
    INFANTRY = 0
    CAVALRY = 1
    ARTILLERY = 2
    HEADQUARTERS = 3
    PONTOON = 4
    BOAT = 5


class Rank(Code):
    """What a headquarters commands. An infantry counter is a DIVISION or a BRIGADE."""

    NONE = 0
    BRIGADE = 1
    DIVISION = 2
    BRANCH = 3
    """An artillery reserve, or the Confederate cavalry."""
    CORPS = 4
    GRAND_DIVISION = 5
    ARMY = 6


class Gift(Code):
    """A general's special feature."""

    NONE = 0
    SHIFTS_COLUMN = 1
    HIDES_STACK = 2


class Phase(Code):
    WEATHER = 0
    APPEARANCE = 1
    DEPLOYMENT = 2
    REPLACEMENTS = 3
    RECOVERY = 4
    STRATEGIC_MOVEMENT = 5
    ANNOUNCEMENT = 6
    MOVEMENT = 7
    BOMBARDMENT = 8
    DEFENSIVE_FIRE = 9
    COMBAT = 10
    ISOLATION = 11
    SUPPLY = 12
    RUINED_CORPS = 13
    OFF_BOARD_UNITS = 14
    OFFICER_SHIFT = 15
    VICTORY_COUNT = 16
    FINAL_COUNT = 17
    DAILY_SUPPLY = 18


class Clock(Code):
    CALENDAR = 0
    BATTLE = 1


class Stage(Code):
    """How far a phase has got."""

    OPENING = 0
    MOVING = 1
    HIDING = 2
    RETREATING = 3
    ADVANCING = 4
    FALLING_BACK = 5


class Hex(pieces.Hex):
    defence: Int8
    """How many times a defender's factors count, before any fort."""
    cover: bool
    blocks_sight: bool
    takes_fort: bool
    fort: bool


class Unit(pieces.Unit):
    kind: Int8
    rank: Int8
    gift: Int8
    guns: Int8
    """Its artillery factors: its whole strength, or its attached point."""
    long_range: bool
    substitute: bool
    senior: bool
    """Whether it is a headquarters that comes back from any pile on its own."""
    parent: Int16
    command: Int16
    """The bit of the Grand Division, or Army headquarters, that its move uses up."""
    badge: int
    """A headquarters' own bit."""
    rallied_by: int
    """The badges that remove its disruption."""
    present: Int16
    """The day from which it joins its base pile."""
    arrives: Int16
    """The day on which a battle would bring it on, at `entry_turn` in the hex `entry`."""
    entry_turn: Int8
    entry: Int32

    exchanged: bool
    """Whether the division has broken down or formed up in this phase."""
    fired: bool
    fought: bool
    committed: bool
    attacked: bool


class Side(pieces.Side):
    base: int
    """Its base pile."""
    points: int
    carried: int
    lost_to_supply: int
    deliveries: int
    """Supplies from a host that are not yet spent."""


class Cursor(Record):
    """Where the side to decide is within its phase."""

    stage: int
    unit: int
    """The unit selected, retreating, or waiting to be placed."""
    target: int
    """The hex being fired on or attacked."""
    commands: int
    """The bits of the Grand Divisions that have moved."""
    turn: int
    player: int
    """The side whose phase it is, even while the other retreats."""


class Course(Record):
    """The course of the campaign so far."""

    battles: int
    """How many are over."""
    in_battle: bool
    initiator: int
    first_day: int
    """Of the latest battle."""
    replacements: int
    attacks: int
    bombardments: int
    unit_moves: int
    union_crossed: bool
    level: int


class Level(Record):
    margin: int
    carries: int
    ends: bool


class Rules(Record):
    """The scenario's figures. Days count from the first date."""

    last_day: int
    last_announcement: int
    battle_days: int
    daylight_turns: int
    turns: int
    opening_slot: int
    """Where a battle begins in a date's sequence."""
    replacements_day: int
    forts_north: int
    forts_south: int
    fort_defence: int
    road_bonus: int
    retreat: int
    grand_divisions: int
    gun_range: int
    river_range: int
    long_range: int
    best_bombardment: int
    supply_range: int
    needs_supply: bool
    daily_supply: bool
    handicap: int
    """Points added to the Union's at each count."""


class Position(SupplyPosition, LuckPosition):
    hexes: Table[Hex]
    units: Table[Unit]
    sides: Table[Side]
    cursor: Cursor
    course: Course
    forts: Numbers
    """The hex of each fort counter, or NOWHERE."""
    unit_memory: Numbers
    """The supply model's number for each unit."""
    levels: Table[Level]
    rules: Rules
