"""The words of a scenario: its names, and the orders and events that its rules call for.

What a scenario does not use is left out, so that the numbers of its actions and observations do
not depend on rules that it lacks.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from campaign.engine import inputs
from campaign.engine.codes import Codec, Names, kinds_in
from campaign.engine.events import Event
from campaign.engine.orders import Order
from campaign.games.operational import events, orders
from campaign.games.operational.pieces import Berth, Mishap
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World
from campaign.rules import cards
from campaign.rules import events as shared_events
from campaign.rules.climate import FAIR
from campaign.rules.combat_table import CombatTable
from campaign.rules.pieces import Pile
from campaign.rules.ships import Fate
from campaign.rules.tactics import CARDS


def names_for(spec: Spec, world: World, ids: Sequence[str], table: CombatTable) -> Names:
    special = bool(spec.forces.types) or spec.has_scars
    piles = Pile.words() | (Berth.words() if special else {})
    return Names(
        unit=ids,
        side=list(spec.sides),
        hex=world.names,
        place=dict(enumerate(world.names))
        | {-n: name for n, name in piles.items() if n != Pile.BOARD},
        objective=[objective.place for objective in spec.victory.objectives],
        cause=shared_events.Cause.words() | (Mishap.words() if special else {}),
        condition=list((spec.weather or FAIR).conditions),
        odds=table.columns,
        result=list(table.results),
        fate=Fate.words(),
        card=CARDS,
        lane=[f"lane {number}" for number, _ in enumerate(spec.forces.lanes, 1)],
        terrain=list(spec.terrain.types) if spec.has_scars else (),
    ).allow("hex", world.places)


def event_codec(names: Names) -> Codec:
    return Codec(names, kinds_in(Event, shared_events, cards, inputs, events))


def order_codec(spec: Spec, names: Names) -> Codec:
    sides, kinds = spec.sides.values(), spec.forces.types.values()
    berths = Counter(
        pair for lane in spec.forces.lanes for pair in set(product(lane.sides, lane.ports))
    )
    needed: dict[type, bool] = {
        orders.Deploy: any(it.deploys for it in sides) or any(it.rises_in for it in kinds),
        orders.Buy: any(it.budget for it in sides),
        orders.Requisition: any(it.reinforcements for it in sides),
        orders.Entrain: any(it.railway for it in kinds),
        orders.Load: any(it.carries for it in kinds),
        orders.Unload: any(it.carries for it in kinds),
        orders.Scan: any(it.orbits and it.spots for it in kinds),
        orders.Strike: any(it.missiles for it in kinds),
        orders.EmbarkOn: any(lanes > 1 for lanes in berths.values()),
        orders.Revolt: spec.revolt is not None,
    }
    return Codec(names, [it for it in kinds_in(Order, orders) if needed.get(it, True)])
