"""Exact odds: of an attack on any combat table, of a matrix game, and of two games' duels."""

from campaign.odds import cards, richthofen, war_at_sea
from campaign.odds.attacks import Attack, Chain, Table
from campaign.odds.matrix import Solution, solve
from campaign.odds.tables import plot, table

__all__ = [
    "Attack",
    "Chain",
    "Solution",
    "Table",
    "cards",
    "plot",
    "richthofen",
    "solve",
    "table",
    "war_at_sea",
]
