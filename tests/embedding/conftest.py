import pytest

import campaign
from campaign.catalog import shipped

_LOADED = {}


@pytest.fixture
def load():
    return lambda name: _LOADED.get(name) or _LOADED.setdefault(name, campaign.load(name))


@pytest.fixture(params=shipped())
def scenario(request, load):
    return load(request.param)


@pytest.fixture
def midway():
    """A game after a share of its steps, and then one order, so that a phase is half played."""

    def play_to(scenario, share=0.5, **keywords):
        game, steps = campaign.Game(scenario, seed=5, **keywords), 0
        scout = game.fork()
        while not scout.done:
            scout.step()
            steps += 1
        for _ in range(int(steps * share)):
            game.step()
        game.apply(game.legal_orders()[0])
        return game

    return play_to
