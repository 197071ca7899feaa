"""Sides, types of unit and terrain that contradict each other: each is refused, with its cause."""

import pytest
from desert import SUPPLY_UNITS, scenario

import campaign

WEST = {"coalition": "west"}
LED = WEST | {"led_by": "axis"}
REVOLT = {"against": "allies", "joins": "third"}


def axis(**fields):
    return {"sides": {"axis": fields}}


def kind(unit="2-2-4 D5", **traits):
    return {"axis": {"a": f'{unit} type="odd"'}, "forces": {"types": {"odd": traits}}}


def dune(**fields):
    return {"terrain": {"types": {"clear": {}, "sea": {"impassable": True}, "dune": fields}}}


def three(allies=LED, third=(), **changes):
    sides = {"axis": WEST, "allies": allies, "third": dict(third)}
    return {"others": {"third": {}, "fourth": {}}, "sides": sides, **changes}


def clearance(side, areas):
    return {"victory": {"clearance": {"side": side, "areas": areas}}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (axis(interception=[1.5]), "interception: must be from 0 to 1"),
        (axis(replacements={"infantry": 101}), "each is from 0 to 100"),
        (axis(replacements={"infantri": 1}), 'replacements.*did you mean "infantry"'),
        (axis(variable_replacements=1), "no objective is a port at which its later units"),
        (axis(hidden=True), "routed_by: a winner who chose the retreat"),
        (axis(budget=5), "budget: needs `deploys`"),
        (axis(reinforcements={}), "reinforcements: needs a budget"),
        (axis(deploys=["hom"]) | {"ground": {"areas": {"home": "D1"}}}, 'did you mean "home"'),
        (axis(deploys=[f"a{n}" for n in range(31)]), "areas: there must be from 0 to 30"),
        (axis(led_by="nobody"), "led_by: unknown side"),
        (axis(led_by="allies"), "led_by: list it just after allies"),
        (three({"led_by": "axis"}), "axis is not in its coalition"),
        (three(supply=SUPPLY_UNITS["supply"]), "none can be led"),
        (three(LED | {"surprise": 1}), "surprise: a side that is led has its leader's"),
        (three(third=LED, revolt=REVOLT | {"joins": "fourth"}), "list it before allies"),
        (three(third=WEST, revolt=REVOLT | {"joins": "fourth"}), "does not lead third"),
        (three(WEST, revolt=REVOLT), "allies needs a `led_by`"),
        (three(revolt=REVOLT | {"against": "alies"}), "revolt.against: unknown side"),
        (three(revolt=REVOLT | {"joins": "west"}), "revolt.joins: unknown other coalition"),
        (kind(lethality=2.0), "lethality: must be from 0 to 1"),
        (kind(support_range=1), "support_range: needs fights = false"),
        (kind(railway=True), "railway: needs fights = false"),
        (kind(orbits=True), "orbits: needs fights = false"),
        (kind(carries=1, cargo=True), "cannot be carried"),
        (kind(spots=0), "sees at least the hexes next to it"),
        (kind(rises_in=["hills"]), "rises_in: unknown region or feature"),
        (kind(fights=False), "one that does not fight has none"),
        (kind(fights=False, support_range=2), "has no defence"),
        (kind("--0 D5", fights=False, orbits=True), "in orbit has no hex"),
        (kind("--9 D5", fights=False, railway=True), "D5 is closed to a unit of its type"),
        (kind("2-2-4 substitute=true", carries=1), "no cargo or missiles"),
        (kind("2-2-4 substitute=true", missiles=1), "no cargo or missiles"),
        (kind("2-2-4 D5 reserve=true"), "in reserve has no `at`"),
        ({"forces": {"types": {"tank": {}}}}, "types.tank: unknown type of unit"),
        ({"forces": {"types": {"leader": {}}}}, "not leader or supply"),
        ({"axis": {"a": "1-1-1 D5 count=2", "a 2": "1-1-1 D6"}}, '"a 2" must name just one'),
        (SUPPLY_UNITS | {"axis": {"s": "supply D5 count=4"}}, "supply_limit: too low"),
        (dune(closed_to=["tank"]), "closed_to: unknown mode"),
        (dune(closed_to=[f"m{n}" for n in range(16)]), "closed_to: there must be from 0 to 15"),
        (dune(closed_to=["infantry"]) | {"ground": {"dune": "D5"}}, "D5 is closed"),
        (dune(becomes="mud"), "becomes: unknown terrain"),
        (dune(becomes="dune"), "a hex changes once"),
        (dune(becomes="sea"), "`impassable` cannot change"),
        ({"victory": {"objectives": [{"place": "D1", "burns": True}]}}, "needs an owner"),
        (clearance("nobody", []), "clearance.side: unknown side"),
        (clearance("axis", ["home"]), "clearance.areas: unknown region or feature"),
    ],
)
def test_options_that_cannot_be_played_are_refused(changes, message):
    with pytest.raises(campaign.CampaignError, match=f"(?s)story.toml.*{message}"):
        scenario(**{"axis": {"a": "2-2-4 D5"}} | changes)
