"""The list of legal orders and `apply` agree."""

import itertools
import random

import pytest
from story import story, valley

import campaign
from campaign.games.fredericksburg.orders import Exit, Fortify, Move, RemoveFort, Select

PLACES = {
    "C8": "Couch, Hancock, Left Battery",
    "C9": "Howard, Bayard, Pontoon 1, Boat 1",
    "C11": "Ransom, Longstreet",
    "B12": "Jackson, Taliaferro, Latimer",
    "north": "Willcox, Burns",
    "wrecked": "Hood, French",
    "eliminated": "Getty",
}
GROUND = valley(road="C2-C25", ford="B10", woods="D9 D13", hill="C12", ditch="B11")


def sample_of_orders(game, draw):
    """Every kind of order, for some of the counters and some of the hexes."""
    (board,) = game.scenario.ruleset.boards.values()
    units = [it.id for it in game.view("confederate").units.values() if it.pile != "awaited"]
    words = {
        "unit": draw.sample(units, 12),
        "hex": ["C10", "C11", *draw.sample(list(board), 3)],
        "edge": [draw.choice(["north", "east", "south", "west"])],
    }
    for kind, fields in game.scenario.setup.orders.vocabularies.items():
        for values in itertools.product(*(words[name] for name in fields.values())):
            yield kind(*values)


def accepts(game, order):
    try:
        game.fork().apply(order)
    except campaign.IllegalOrderError:
        return False
    return True


def is_listed(game, legal, order):
    """A unit's moves are listed once it is selected, but may be given without that."""
    if isinstance(order, Move | Exit | Fortify | RemoveFort) and Select(order.unit) in legal:
        game = game.fork()
        game.apply(Select(order.unit))
        return order in game.legal_orders()
    return order in legal


@pytest.mark.parametrize(
    ("phase", "side"), [("weather", "union"), ("movement", "confederate"), ("isolation", "union")]
)
def test_an_order_is_accepted_exactly_when_it_is_listed(phase, side):
    draw = random.Random(1)
    game = story(PLACES, phase, side, on=GROUND, date="Dec 14", battles=1).game
    for _ in range(40):
        legal = list(game.legal_orders())
        assert len(set(legal)) == len(legal)
        for order in [*legal, *sample_of_orders(game, draw)]:
            assert accepts(game, order) == is_listed(game, legal, order), order
        game.apply(draw.choice(legal))
