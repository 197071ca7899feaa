"""The records of an operational game. Sets of sides are kept as bits."""

from campaign.board.road_search import RoadPosition
from campaign.engine.bits import among
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, Code, Int8, Int16, Int32, Numbers, Record, Table
from campaign.engine.tables import span
from campaign.engine.theaters import TheaterPosition
from campaign.rules import pieces
from campaign.rules.luck import LuckPosition
from campaign.rules.pieces import Pile
from campaign.rules.ships import ShipPosition
from campaign.rules.weather import WeatherPosition


class Role(Code):
    COMBAT = 0
    SUPPLY = 1
    LEADER = 2
    AUXILIARY = 3
    """Any other counter that does not fight, such as an aircraft or a satellite."""


class Berth(Code):
    """Piles beyond those that every game has."""

    ABOARD = 11
    ORBIT = 12


class Mishap(Code):
    """Causes of loss beyond those that every game has."""

    STRIKE = 12
    DROWNED = 13
    CARRIER_LOST = 14


class Phase(Code):
    WEATHER = 0
    SAILING = 1
    VOYAGE = 2
    START = 3
    MOVEMENT = 4
    COMBAT = 5
    EXPLOITATION = 6
    END = 7
    FINAL_COUNT = 8
    DEPLOYMENT = 9


class Stage(Code):
    """How far a battle has got."""

    CHOOSING = 0
    LOSING = 1
    RETREATING = 2
    ADVANCING = 3


class SupplyBy(Code):
    """What units trace their supply to."""

    NONE = 0
    UNITS = 1
    SOURCES = 2


class Delivery(Code):
    """How a side's supply units come."""

    NONE = 0
    EVERY_TURN = 1
    SHIPS = 2


class Ending(Code):
    TIME = 0
    OBJECTIVES = 1
    ANNIHILATION = 2


class Hex(pieces.Hex):
    theater: Int8
    defence: Int8
    """How many times a defender's factors count."""
    invites_advance: bool
    ground: Int16
    first_ground: Int16
    """Its terrain now, and on the printed map."""
    objective: Int16
    """The one that lies in it, or NOBODY."""
    areas: Int32
    """A bit for each area that it is in."""


class Ground(Record):
    """A terrain."""

    cost: Int8
    defence: Int8
    halts: bool
    invites_advance: bool
    drowns: bool
    closed: Int16
    becomes: Int16
    """Another terrain, or NOBODY."""


class Kind(Record):
    """What a type of unit can do. `spec_forces.Kind` explains the fields."""

    mode: Int16
    rises_in: Int32
    ignores_terrain: bool
    ignores_zones: bool
    needs_supply: bool
    railway: bool
    cargo: bool
    orbits: bool
    replaced: bool
    carries: Int8
    spots: Int8
    missiles: Int8
    support_range: Int16
    missile_range: Int16
    price: Int16
    lethality: float


class Unit(pieces.Unit):
    role: Int8
    type: Int8
    defence: Int16
    theater: Int8
    arrives: Int16
    """The turn of its theater on which it becomes ready."""
    entry: Int32
    """The hex by which it comes on, or NOWHERE for any port."""
    exploits: bool
    captured: bool
    """Whether it is a counter for supply taken from the enemy."""
    substitute: bool
    merged_into: Int16
    lane: Int8
    lands: Int16
    """The first day on which, being at sea, it may land."""
    reserve: bool
    on_call: bool
    """Whether it has been bought as a reinforcement."""
    carrier: Int16
    """The unit that it is aboard, if it is."""
    fired: Int8

    points_left: Int8
    bonus_left: Int8
    """A leader may move several times, while it has these."""
    stopped: bool
    escorted: bool
    exchanged: bool
    feeds: bool
    used: bool
    fed_by: int
    """A bit for each of its side's supply units that could feed its attack."""
    isolated: bool
    starving: Int8

    owes: bool
    """Whether it must attack, or be attacked, in this phase."""
    fought: bool
    engaged: bool
    """Whether it is in the battle being made up or settled."""
    stood: Int32
    """Where it was when it last fought."""
    overrun: bool
    declined: bool
    """Whether an automatic victory over it has been called off in this phase."""


class Side(pieces.Side):
    delivery: int
    supply_limit: int
    first_supply: int
    """Its supply counters are its last units, from this one on."""
    cargoes: int
    deliveries: int
    """Supplies from a host that wait to be landed."""
    replacements: int
    substitutes_turn: int
    held_turns: int
    wins: bool
    points: int
    lost_to_isolation: int
    supplies_used: int
    supplies_captured: int
    leader: int
    """The side that gives its orders: itself, or an ally listed before it."""
    funds: int
    """In hundredths of a point."""
    alarm: int
    """The turn on which it first saw an enemy, or 0."""


class Charter(Record):
    """What never changes of a side."""

    deploys: int
    """Areas."""
    budget: int
    hides: bool
    surprise: int
    late_percent: int
    """Of the price, for a reinforcement. 0 if it can buy none."""
    delay: int
    first_interception: int
    end_interception: int
    enemies: int
    enemy_zones: int
    """These two replace the side's own when the revolt breaks out."""
    has_allotment: bool
    spreads: bool


class Objective(Record):
    """A place that matters to the rules or to the commanders."""

    hex: Int32
    holder: Int8
    owner: Int8
    """The side that held it last."""
    first_owner: Int8
    fell: Int16
    """The turn on which an enemy of its first owner first held it, or 0."""
    ports: Int16
    sources: Int16
    decisive: Int16
    """The sides for which it is a port, a source of supply, and needed for a sudden win."""
    exposed: bool
    """It is not held while it lies in an enemy zone of control."""
    burns: bool
    burnt: bool
    points: Int16
    value: Int16
    first_post: Int32
    end_post: Int32


class Lane(Record):
    """A sea lane between the ports from `first_port` up to `end_port`."""

    sides: Int16
    first_port: Int32
    end_port: Int32
    days: Int16
    risk: float
    between_theaters: bool


class Cursor(Record):
    theater: int
    turn: int
    player: int
    """The side whose turn it is, whoever must decide."""
    unit: int
    stage: int
    debt: int
    """Factors still to be lost by the side to decide."""
    victim: int
    """The side being attacked."""
    winding_up: bool
    """Whether the referee is dividing the compulsory battles that are left."""
    overruns: int
    revolting: bool
    """Whether the battles of the revolt are being fought."""
    broke_away: bool
    """Whether the ally's first turn is next. It has had its replacements, in its leader's."""


class Course(Record):
    turns: int
    ending: int
    attacks: int
    unit_moves: int
    ships_arrived: int
    ships_sunk: int
    revolt_turn: int
    strikes: int
    strikes_stopped: int
    hexes_changed: int
    intruders: int


class Tally(Record):
    engaged: int


class Chance(Record):
    chance: float


class Rules(Record):
    last_day: int
    blocks: int
    """The most turns that any theater has in a day."""
    road_bonus: int
    escort: int
    slipping: bool
    """Whether a unit may step between two hexes of one enemy unit's zone."""
    compulsory: bool
    retreat: int
    winner_routes: bool
    sure_ratio: int
    """At this many to one the defender is eliminated with no roll. 0 if never."""
    overruns: bool
    trapped_ratio: int
    supply_by: int
    supply_range: int
    free_columns: int
    """So many of the worst columns need no supply."""
    unsupplied_fitness: int
    isolation_turns: int
    first_ship_turn: int
    last_ship_turn: int
    turns_early: int
    harbour: int
    ship_slot: int
    replacements_turn: int
    hold_turns: int
    must_occupy: bool
    annihilation: bool
    otherwise: int
    """The side that wins if time runs out, or NOBODY to count points."""
    clearer: int
    cleared: int
    """The side that wins by clearing some areas, or NOBODY; and those areas."""
    obliges: bool
    """Whether any unit can be made to fight: combat is compulsory, or there are fortresses."""
    scars: bool
    hiding: bool
    has_road_rules: bool
    """Whether there is a road bonus or halting ground, which take a slower search."""
    has_support: bool
    has_prizes: bool
    """Whether there are any supply units or leaders."""
    rebel: int
    """The side against which a revolt can be declared, or NOBODY."""
    revolt_ratio: int
    handicap: int
    """A percentage."""


class Position(LuckPosition, WeatherPosition, RoadPosition, TheaterPosition, ShipPosition):
    hexes: Table[Hex]
    units: Table[Unit]
    sides: Table[Side]
    charters: Table[Charter]
    kinds: Table[Kind]
    grounds: Table[Ground]
    scars: Numbers
    """The hexes whose terrain has changed."""
    interceptions: Table[Chance]
    allotments: Numbers
    tickets: Numbers
    """Replacements for each turn, and left in this one: by side, then by type, then of any."""
    engaged: Numbers
    tally: Tally
    """The units that have joined the present battle, in order, and how many they are."""
    objectives: Table[Objective]
    replacement_rates: Numbers
    """By objective, then side."""
    lanes: Table[Lane]
    lane_ports: Numbers
    turn_at: Numbers
    """By day, block and theater: the turn that begins then, or 0."""
    last_turns: Numbers
    """By theater."""
    cursor: Cursor
    course: Course
    rules: Rules


@rule
def are_enemies(position: Position, side: int, other: int) -> bool:
    return other >= 0 and among(position.sides[side].enemies, other)


@rule
def is_afield(position: Position, unit: Unit) -> bool:
    """Whether a unit is on the board of the present theater."""
    return unit.pile == Pile.BOARD and unit.theater == position.cursor.theater


@rule
def kind_of(position: Position, unit: Unit) -> Kind:
    return position.kinds[unit.type]


@rule
def is_open_to(position: Position, unit: Unit, hex_: Hex) -> bool:
    """Whether a unit could stand on a hex's ground."""
    kind = kind_of(position, unit)
    return not (hex_.closed & kind.mode or (kind.railway and not hex_.road))


@rule
def leader_of(position: Position, unit: Unit) -> int:
    """The side that gives a unit its orders."""
    return position.sides[unit.side].leader


@rule
def forces_of(position: Position, side: int) -> range:
    """A side and those that it leads, which are listed just after it."""
    end = side
    while end < len(position.sides) and position.sides[end].leader == side:
        end += 1
    return range(side, end)


@rule
def command(position: Position, side: int) -> Table[Unit]:
    """The counters that a side gives orders to: its own, and those of the sides that it leads."""
    first = end = position.sides[side].first
    for other in position.sides:
        end = other.end if other.leader == side else end
    return span(position.units, first, max(first, end))


@rule
def is_hostile(position: Position, side: int, hex_: Hex) -> bool:
    """Whether a hex is an objective that an enemy owns."""
    return hex_.objective != NOBODY and are_enemies(
        position, side, position.objectives[hex_.objective].owner
    )


@rule
def engaged(position: Position) -> Numbers:
    """The units that have joined the present battle. One that has since left is not `engaged`."""
    return span(position.engaged, 0, position.tally.engaged)


@rule
def can_revolt(position: Position, side: int) -> bool:
    """Whether a side has an ally to turn on, now or later."""
    rebel = position.rules.rebel
    return rebel != NOBODY and rebel != side and position.sides[rebel].leader == side


@rule
def ready_pile(position: Position, unit: Unit) -> int:
    """Where a unit goes when it is free to take part."""
    return Berth.ORBIT if kind_of(position, unit).orbits else Pile.READY
