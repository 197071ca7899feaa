"""The plan that each run draws for a commander."""

from campaign.engine.intents import plan_draw
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE
from campaign.engine.setup import NEVER
from campaign.games.operational.commanders.plans import Staff


@rule
def forget_plan(position: Staff, side: int) -> None:
    plan = position.plans[side]
    plan.made, plan.revolt_turn = False, position.last_turns[0]
    plan.purging = plan.sparing = False
    plan.battle_tick = NEVER


@rule
def make_plan(position: Staff, side: int) -> None:
    plan = position.plans[side]
    plan.made, plan.storming = True, NOWHERE
    plan.daring = 0.7 + plan_draw(position, side, 0, 81) / 100
    plan.thrift = 3.0 + plan_draw(position, side, 1, 41) / 10
    plan.nerve = 3 + plan_draw(position, side, 3, 4)
    plan.rearguard = 8 + plan_draw(position, side, 4, 9)
    plan.revolt_turn = position.last_turns[0] * (70 + plan_draw(position, side, 2, 16)) // 100
