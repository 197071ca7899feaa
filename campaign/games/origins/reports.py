"""What is read from a position: a finished game's winners and measures, and a side's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.engine import records
from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.records import NOBODY, Array
from campaign.games.origins.pieces import BOARDS, HALVES, Course, Position
from campaign.games.origins.spec import Spec
from campaign.rules.luck import luck_measures, luck_values

ENDINGS = ("peace", "war in Europe", "war in Asia", "war in both")
_COURSE = records.dtype(Course).names or ()
_EUROPE = {
    "ending": "0 for peace; 1 more for war in Europe, and 2 more for war in Asia",
    "war_in_europe": "1 if Germany won Europe with enough points for war",
    "attacks": "diplomatic attacks",
}
_PACIFIC = {
    "war_in_asia": "1 if Japan won the Pacific, at war with a China that it had not conquered",
    "war_with_china": "1 if Japan declared war",
    "cities_taken": "Chinese cities that fell",
    "cross_attacks": "attacks from one board on the other",
}


def _seats(spec: Spec) -> list[tuple[int, str, str]]:
    """The index, board and power of each seat that is filled."""
    return [
        (theater * len(spec.powers) + side, BOARDS[theater], power)
        for theater, board in enumerate(spec.boards)
        for side, power in enumerate(spec.powers)
        if power in board.homes
    ]


def measures(spec: Spec) -> dict[str, str]:
    seats = [(board, power, board.title()) for _, board, power in _seats(spec)]
    return {
        **_EUROPE,
        **(_PACIFIC if spec.pacific else {}),
        **{f"{b}_win:{p}": f"1 if {p} has the most points in {name}" for b, p, name in seats},
        **{f"{b}_points:{p}": f"objective points in {name}" for b, p, name in seats},
        **luck_measures(spec.powers),
    }


class Scorer:
    """Reads a finished game. The boards' winning scores are weighted, and the best wins overall."""

    def __init__(self, spec: Spec, powers: Array) -> None:
        self._spec, self._names = spec, list(measures(spec))
        weights = dict(zip(BOARDS, (board.weight for board in spec.boards), strict=False))
        self._seats = [(n, weights[board], power) for n, board, power in _seats(spec)]
        self._cities = len(spec.china_war.cities) if spec.china_war else 0
        partners = zip(spec.powers, powers["partner"].tolist(), strict=True)
        self._partners = {power: spec.powers[n] for power, n in partners if n != NOBODY}

    def __call__(self, position: Position) -> tuple[Sequence[str], dict[str, float]]:
        spec, seats = self._spec, position.array("seats")
        course = dict(zip(_COURSE, position.array("course").item(), strict=True))
        halves, wins = seats["points"].tolist(), seats["wins"].tolist()
        leaders = [(halves[n] * weight, power) for n, weight, power in self._seats if wins[n]]
        best = max(leaders)[0]
        winners = {power for weighted, power in leaders if weighted == best}
        winners |= {self._partners.get(power, power) for power in winners}
        bogged_down = course["at_war"] and course["cities"] < self._cities
        in_asia = int(bogged_down and any(power == "japan" for _, power in leaders))
        in_europe = int(course["war_in_europe"])
        values = [in_europe + 2 * in_asia, in_europe, course["attacks"]]
        if spec.pacific:
            values += [in_asia, int(course["at_war"]), course["cities"], course["cross_attacks"]]
        values += [int(wins[n]) for n, _, _ in self._seats]
        values += [halves[n] / HALVES for n, _, _ in self._seats]
        values += luck_values(position.array("luck"), spec.powers).values()
        return list(winners), dict(zip(self._names, values, strict=True))


def look(names: Names, position: Tables, side: str) -> Mapping[str, Any]:
    """Everything lies open."""
    powers, areas = list(names.words["side"].values()), list(names.words["area"].values())
    factors = position.array("stakes")["factors"].reshape(len(areas), -1).tolist()

    def holders(field: str) -> dict[str, tuple[str, ...]]:
        masks = zip(areas, position.array("areas")[field].tolist(), strict=True)
        return {a: tuple(p for n, p in enumerate(powers) if m >> n & 1) for a, m in masks if m}

    fallen, course = position.array("cities")["fallen"], position.array("course")
    facts = {
        "factors": {
            area: {power: count for power, count in zip(powers, row, strict=True) if count}
            for area, row in zip(areas, factors, strict=True)
        },
        "understandings": holders("understandings"),
        "control": holders("control"),
        "at_war": bool(course["at_war"]),
        "fallen": tuple(name for number, name in names.words["city"].items() if fallen[number]),
        "withheld": int(course["withheld"]),
        "war_in_europe": bool(course["war_in_europe"]),
    }
    return {"units": {}, "facts": facts}
