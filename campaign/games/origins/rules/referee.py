"""The referee: opening and closing each phase, listing the legal orders, and carrying one out."""

from campaign.engine.bits import among, members
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED, DONE, offer
from campaign.engine.position import Slot, present_slot
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.theaters import beyond
from campaign.engine.turns import scheduler
from campaign.games.origins import orders
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import Area, Phase, Position, areas_of
from campaign.games.origins.rules import attacks, china_war, claims, factors, victory


@rule
def _is_played(position: Position, slot: Slot, day: int) -> bool:
    """The other theater may act first, so this rules out only what it cannot bring about."""
    if slot.phase == Phase.TRANSFER:
        return factors.may_transfer(position, slot.side, day)
    if slot.phase == Phase.WAR:
        return position.course.at_war
    return slot.phase != Phase.SHARING or _can_share(position, slot.clock, slot.side)


@rule
def _can_share(position: Position, theater: int, power: int) -> bool:
    for area in areas_of(position, theater):
        if claims.may_share(position, power, area):
            return True
    return False


_schedule = scheduler(_is_played)


@rule
def close_phase(position: Position) -> None:
    _schedule(position, position.theaters[position.course.theater].last_day)


@rule
def open_phase(position: Position) -> None:
    """A side with no choice to make is not asked."""
    now, slot = position.now, present_slot(position)
    theater = slot.clock
    now.phase, now.side, now.draws = slot.phase, slot.side, 0
    position.course.theater, position.course.placed = theater, False
    if slot.phase == Phase.ALLOCATION:
        factors.allocate(position, theater)
    elif slot.phase == Phase.CLAIMS:
        claims.claim(position, theater)
        if now.day == position.theaters[theater].last_day:
            victory.score(position, theater)
            now.over = now.day == position.rules.last_day and theater == len(position.theaters) - 1
    elif slot.phase == Phase.ATTACKS or slot.phase == Phase.WAR:
        _list_choices(position, 1)
        now.side, now.listed = now.side if now.listed else NOBODY, 0


@rule
def list_orders(position: Position) -> None:
    _list_choices(position, len(position.orders) + 1)
    offer(position, ALLOWED, DONE, 0, 0, 0)


@rule
def _list_choices(position: Position, enough: int) -> None:
    phase, power = position.now.phase, position.now.side
    if phase == Phase.TRANSFER:
        for to in range(len(position.theaters)):
            refusal = factors.why_not_transfer(position, power, to, 1)
            offer(position, refusal, orders.TRANSFER, to, 1, 0)
    elif phase == Phase.WAR:
        offer(position, not china_war.may_wage(position), orders.WAGE_WAR, 0, 0, 0)
    elif phase == Phase.PLACEMENT:
        offer(position, china_war.why_not_declare(position, power), orders.DECLARE_WAR, 0, 0, 0)
    for area in areas_of(position, position.course.theater):
        if position.now.listed >= enough:
            return
        if phase == Phase.PLACEMENT:
            refusal = factors.why_not_place(position, power, area, 1)
            offer(position, refusal, orders.PLACE, area.id, 1, 0)
        elif phase == Phase.SHARING:
            refusal = claims.why_not_share(position, power, area)
            offer(position, refusal, orders.SHARE, area.id, 0, 0)
        elif phase == Phase.ATTACKS:
            _list_attacks(position, area, area)
            twin = NOWHERE if area.owner == NOBODY else beyond(position, area.id)
            if twin != NOWHERE:
                _list_attacks(position, area, position.areas[twin])
                _list_attacks(position, position.areas[twin], area)


@rule
def _list_attacks(position: Position, area: Area, origin: Area) -> None:
    power = position.now.side
    if among(origin.present, power):
        for defender in members(area.present & ~(1 << power)):
            refusal = attacks.why_not_attack(position, power, area, defender, origin)
            offer(position, refusal, orders.ATTACK, area.id, defender, origin.id)


@rule
def apply_order(position: Position, kind: int, a: int, b: int, c: int) -> int:
    now, areas = position.now, position.areas
    if kind == orders.PLACE and now.phase == Phase.PLACEMENT:
        return factors.place(position, now.side, areas[a], b)
    if kind == orders.DECLARE_WAR and now.phase == Phase.PLACEMENT:
        return china_war.declare(position, now.side)
    if kind == orders.ATTACK and now.phase == Phase.ATTACKS:
        return attacks.attack(position, now.side, areas[a], b, areas[c])
    if kind == orders.TRANSFER and now.phase == Phase.TRANSFER:
        return factors.transfer(position, now.side, a, b)
    if kind == orders.SHARE and now.phase == Phase.SHARING:
        return claims.share(position, now.side, areas[a])
    if kind == orders.WAGE_WAR and now.phase == Phase.WAR:
        china_war.wage(position)
    elif kind != DONE:
        return Refusal.WRONG_PHASE
    now.side = NOBODY
    return ALLOWED
