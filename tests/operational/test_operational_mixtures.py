"""Small scenarios that mix every option at random, played at random and by script."""

import datetime
import itertools
import random
from collections import Counter

import pytest
from desert import SHIPPED, scenario

import campaign

TYPES = {
    "infantry": ("2-2-3", {"cargo": True, "price": 1}),
    "tank": ("5-3-5", {"price": 2, "spots": 2, "cargo": True}),
    "militia": ("1-1-3", {"rises_in": ["field"], "needs_supply": False, "ignores_zones": True}),
    "boat": ("0-1-5", {"carries": 2, "price": 1, "ignores_terrain": True}),
    "gun": ("1-1-3", {"missiles": 2, "missile_range": 5, "price": 2}),
    "air": ("3--6", {"fights": False, "support_range": 3, "carries": 1, "ignores_zones": True}),
    "rail": ("--8", {"fights": False, "railway": True, "replaced": False}),
    "sky": ("--0", {"fights": False, "orbits": True, "missiles": 1, "price": 1}),
}
TERRAIN = {
    "clear": {},
    "sea": {"impassable": True},
    "fortress": {"fortress": True, "defence": 2},
    "escarpment": {"halts": True, "becomes": "clear"},
    "dune": {"cost": 2, "becomes": "pool"},
    "pool": {"closed_to": ["infantry", "tank", "rail"], "drowns": True},
}
HOMES = {"axis": 1, "allies": 8, "guests": 6}
GROUND = {
    "sea": " ".join(f"{row}10-{row}30" for row in "ABCDEFG"),
    "dune": "C3-C6 D4 E5-E7",
    "escarpment": "B4 F5",
    "fortress": "E3",
    "roads": ["D1-D9"],
    "areas": {"field": "B1-B9 C1-C9 E1-E9"}
    | {side: f"C{n}-C{n + 1} D{n}-D{n + 1}" for side, n in HOMES.items()},
}


def army(chance, side, theaters, fed):
    def home():
        return f"{chance.choice(theaters)}:D{HOMES[side] + chance.randrange(2)}"

    units = {}
    for number, name in enumerate([*TYPES, "infantry", "tank", "tank"]):
        elsewhere = f'theater="{chance.choice(theaters)}"'
        ways = ["", "reserve=true count=2", f"turn=2 {elsewhere}", *[home()] * 3 * (name != "sky")]
        extra = f'type="{name}" exploits={str(chance.random() < 0.5).lower()}'
        units[f"{side} {name} {number}x"] = f"{TYPES[name][0]} {chance.choice(ways)} {extra}"
    units[f"{side} substitute"] = "2-3-3 substitute=true"
    units[f"{side} leader"] = f"leader {home()}"
    return units | ({f"{side} depot": f"supply {home()}"} if fed else {})


def side_table(chance, side, fed):
    return {
        "deploys": [side],
        "hidden": chance.random() < 0.45,
        "budget": 4,
        "reinforcements": {"percent": 50, "delay": chance.randrange(2)},
        "replacements": {chance.choice(list(TYPES)): 1},
        "variable_replacements": chance.randrange(2),
        "interception": [0.2, 0.5][: chance.randrange(3)],
        "doctrine": chance.choice(["mass", "spread"]),
        "coalition": None if side == "axis" else "west",
    } | ({"supply": "every turn", "supply_limit": 2} if fed else {})


def objectives(chance, theaters):
    return [
        {
            "place": f"{theater}:D{number}",
            "owner": side,
            "port": [side],
            "source": [side],
            "points": 1,
            "burns": chance.random() < 0.3,
            "exposed": chance.random() < 0.3,
            "replacements": {side: 1},
        }
        for theater in theaters
        for side, number in HOMES.items()
    ]


def mixture(seed):
    """Supply units exclude sides that are led, and hiding excludes routing by the winner."""
    chance = random.Random(seed)

    def toss():
        return chance.random() < 0.5

    by = chance.choice(["none", "sources", "units"])
    fed, theaters = by == "units", ["desert", "island"][: chance.randint(1, 2)]
    sides = {side: side_table(chance, side, fed) for side in HOMES}
    sides["axis"]["surprise"] = 1
    changes = {}
    if not fed:
        sides["guests"]["led_by"] = "allies"
        changes["revolt"] = {"against": "guests", "joins": "axis", "ratio": chance.randrange(2)}
    places = objectives(chance, theaters)
    lane = {"sides": list(HOMES), "ports": [it["place"] for it in places], "risk": 0.2}
    armies = {side: army(chance, side, theaters, fed) for side in HOMES}
    return scenario(
        armies["axis"],
        armies["allies"],
        others={"guests": armies["guests"]},
        ground=GROUND,
        sides=sides,
        calendar={
            "last": datetime.date(1941, 5, 1),
            "sequence": chance.sample(["movement", "combat", "exploitation"], 3),
        },
        theaters={it: {"map": "desert.toml", "turn": "half-month"} for it in theaters},
        terrain={"types": TERRAIN},
        movement={"road_bonus": 2, "zones": chance.choice(["stop", "stop and hold"])},
        combat={
            "tables": {"classic": SHIPPED["combat"]["tables"]["classic"]},
            "compulsory": toss(),
            "scars": toss(),
            "retreat": chance.randint(1, 2),
            "routed_by": "owner" if any(it["hidden"] for it in sides.values()) else "winner",
            "sure_ratio": 5,
        },
        supply={"by": by, "range": 6, "isolation_turns": 2 * (by != "none")},
        victory={
            "objectives": places,
            "must_occupy": chance.random() < 0.2,
            "clearance": {"side": "allies", "areas": ["field"]},
        },
        forces={"types": {name: traits for name, (_, traits) in TYPES.items()}, "lanes": [lane]},
        **changes,
    )


def check_position(game):
    """No troops share a hex with an enemy, none is hidden beside one, and no carrier overflows."""
    spec, world = game.scenario.ruleset.spec, game.scenario.ruleset.world
    views = {side: game.view(side) for side in HOMES}
    units = [it for side, view in views.items() for it in view.units.values() if it.side == side]
    camps, placed = spec.camps(bool(views["axis"].facts.get("revolt_turn"))), {}
    for unit in units:
        placed.setdefault(unit.hex, []).append(unit)
    placed.pop(None)
    for at, stack in placed.items():
        theater, label = world.find(at)
        near = [
            it
            for to in world.boards[theater][label]
            for it in placed.get(world.name(theater, to), ())
        ]
        for unit, other in itertools.product(stack, stack + near):
            if camps[unit.side] != camps[other.side]:
                assert not unit.hidden or views["axis"].phase == "deployment"
                shares = other.hex == at and spec.forces.kind(unit.kind).fights
                assert not shares or game.legal_orders()[0].kind == "lose"
    for side, view in views.items():
        for carrier, load in view.facts["cargo"].items():
            assert load <= spec.forces.kind(view.units[carrier].kind).carries
            assert view.units[carrier].pile in (None, "at_sea", "ready")
        assert view.facts["budget"] >= 0
        assert not any(it.hidden and camps[it.side] != camps[side] for it in view.units.values())


def check_log(events):
    """Each counter leaves from where it last arrived."""
    places = {}
    for event in events:
        if hasattr(event, "origin"):
            assert places.get(event.unit, event.origin) == event.origin, event
            places[event.unit] = event.to


def any_order(chance, orders):
    """Of any kind, so that rare kinds come up; but seldom the end of the phase."""
    kinds = orders.rows["kind"]
    drawn = (
        chance.choice(sorted(set(kinds[:-1].tolist()) or kinds))
        if chance.random() < 0.97
        else kinds[-1]
    )
    return orders[chance.choice((kinds == drawn).nonzero()[0].tolist())]


def play_out(mine, seed, path):
    """Returns the kinds of order given. Every order that is listed must be accepted."""
    chance, game, given = random.Random(seed), campaign.Game(mine, seed=seed), Counter()
    while not game.done:
        orders = game.legal_orders()
        order = any_order(chance, orders)
        if order.kind in ("revolt", "embark", "destroy") and chance.random() < 0.9:
            continue
        named = getattr(order, "unit", None)
        if order.kind == "engage":
            assert named in game.view(game.side).units
        if chance.random() < 0.05:
            check_position(game)
            twin = game.fork()
            assert twin.legal_orders() == orders
            twin.apply(chance.choice(orders))
        if order.kind == "lose" or chance.random() < 0.002:
            game.save(path)
            assert campaign.load_game(path, scenario=mine).finish() == game.fork().finish()
        game.step() if chance.random() < 0.05 else game.apply(order)
        given[order.kind] += 1
    check_log(game.events)
    return given


def test_stepped_games_keep_the_invariants_and_use_every_order(tmp_path):
    given = Counter()
    for seed in range(12):
        given += play_out(mixture(seed), seed, tmp_path / "game.json")
    kinds = {kind.kind for kind in mixture(0).setup.orders.vocabularies}
    assert kinds - {"seize"} <= set(given)


@pytest.mark.parametrize("seed", range(12, 24))
def test_commanders_finish_and_the_log_changes_nothing(seed, request):
    mine = mixture(seed)
    for run, names in enumerate(itertools.product(["scripted", "random"], repeat=len(HOMES))):
        policies = dict(zip(HOMES, names, strict=True))
        result = campaign.play(mine, run=run, policies=policies)
        check_log(result.events)
        assert (
            campaign.play(mine, run=run, policies=policies, log=False).measures == result.measures
        )
