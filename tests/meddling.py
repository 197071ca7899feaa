"""A host that does everything that it may, at random."""

import contextlib
import random

import campaign
from campaign.engine.inputs import Input


class Whimsical:
    def __init__(self, scenario, chance):
        setup = scenario.setup
        self.places, self.chance = list(setup.orders.names.words[setup.places].values()), chance

    def intend(self, view):
        choice = self.chance.choice
        return campaign.Intent(
            choice([None, choice(self.places)]), choice([None, True, False]), choice([None, 0.1, 3])
        )


def any_input(scenario, chance):
    codec = scenario.setup.events
    kind = chance.choice([kind for kind in codec.vocabularies if issubclass(kind, Input)])
    choices = (
        codec.names.words[v].values() if v else [1, 3] for v in codec.vocabularies[kind].values()
    )
    return kind(*(chance.choice(list(words)) for words in choices))


def meddle(scenario, run):
    """Yield a game at each of its steps, between odd intents, odd orders and odd inputs."""
    chance = random.Random(run)
    policies = {side: Whimsical(scenario, chance) for side in scenario.sides}
    game = campaign.Game(scenario, seed=13, run=run, policies=policies)
    while not game.done:
        if chance.random() < 0.3:
            with contextlib.suppress(campaign.CampaignError):
                game.feed(any_input(scenario, chance))
        game.apply(chance.choice(game.legal_orders())) if chance.random() < 0.5 else game.step()
        yield game
