"""The records of a game of Origins. Points are kept in halves, and sets of powers as bits."""

from campaign.engine.kernels import rule
from campaign.engine.records import Code, Int8, Int16, Numbers, Record, Table
from campaign.engine.tables import span
from campaign.engine.theaters import TheaterPosition
from campaign.rules.luck import LuckPosition

EUROPE, PACIFIC = 0, 1
BOARDS = ("europe", "pacific")
HALVES = 2


class Aim(Code):
    """The kinds of objective."""

    NONE = 0
    UNDERSTANDING = 1
    CONTROL = 2
    NO_UNDERSTANDING = 3
    NO_CONTROL = 4


class Phase(Code):
    ALLOCATION = 0
    TRANSFER = 1
    PLACEMENT = 2
    ATTACKS = 3
    WAR = 4
    SHARING = 5
    CLAIMS = 6


class Area(Record):
    id: Int16
    theater: Int8
    owner: Int8
    """The power whose home it is, or NOBODY."""
    present: Int16
    """The powers with factors here."""
    understandings: Int16
    control: Int16
    offers: Int16
    """The powers willing to share Control of it this year."""


class Stake(Record):
    """One power's part in one area."""

    factors: Int16
    aim: Int8
    points: Int16
    spent: bool
    """Whether these factors have attacked this year."""
    struck: bool
    """Whether the power has attacked in this area this year."""


class Seat(Record):
    """One power's part in one theater."""

    home: Int16
    """Or NOWHERE, if it has no part."""
    transferable: Int16
    points: Int16
    wins: bool


class Power(Record):
    partner: Int8
    """The other power of its player, or NOBODY."""
    soaked_off: bool
    """Whether war in Europe ends its Pacific allocations."""
    two_theaters: bool


class City(Record):
    costs: Int8
    fallen: bool


class Course(Record):
    theater: int
    """That of the present phase."""
    placed: bool
    """Whether any factor has been placed in it."""
    at_war: bool
    war_rolls: int
    cities: int
    withheld: int
    """Chinese factors lost to the war."""
    war_in_europe: bool
    attacks: int
    cross_attacks: int


class Rules(Record):
    """Powers and areas that a scenario lacks are NOBODY and NOWHERE."""

    powers: int
    last_day: int
    understanding: int
    control: int
    war_points: int
    transfer: int
    """The percentage of an allocation that may go to the other board."""
    five_players: bool
    germany: int
    china: int
    japan: int
    first_war_day: int
    war_control: int
    war_tables: int
    forfeit: int
    tolerated_area: int
    tolerated_guest: int
    tolerated_host: int


class Position(TheaterPosition, LuckPosition):
    areas: Table[Area]
    stakes: Table[Stake]
    seats: Table[Seat]
    powers: Table[Power]
    cities: Table[City]
    falls: Numbers
    """By city, then by table."""
    allocations: Numbers
    """By day, then as the seats."""
    first_areas: Numbers
    """Where each theater's areas begin, and where the last one's end."""
    course: Course
    rules: Rules


@rule
def stake(position: Position, area: Area, power: int) -> Stake:
    return position.stakes[area.id * position.rules.powers + power]


@rule
def seat(position: Position, theater: int, power: int) -> Seat:
    return position.seats[theater * position.rules.powers + power]


@rule
def areas_of(position: Position, theater: int) -> Table[Area]:
    return span(position.areas, position.first_areas[theater], position.first_areas[theater + 1])


@rule
def home_of(position: Position, theater: int, power: int) -> Area:
    """The home area of a power that has one in the theater."""
    return position.areas[seat(position, theater, power).home]
