"""Exact odds, as tables for a terminal."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import starmap

from campaign.odds import Attack, Chain, Solution, Table, cards, richthofen, war_at_sea
from campaign.report.terminal import Terminal, facts, table

_LONGEST_FRACTION = 10**9


def _chance(name: str, chance: Fraction) -> tuple[str, str, str]:
    exact = str(chance) if chance.denominator < _LONGEST_FRACTION else "see --json"
    return name, f"{float(chance):.1%}", exact


def _losses(it: Attack | Chain) -> dict[str, str]:
    losses = {"attacker": it.attacker_loss, "defender": it.defender_loss}
    return {f"Expected loss, {side}": f"{float(n):.2f} factors" for side, n in losses.items()}


def _described(source: Table) -> str:
    rules = [source.printed.thrown, source.printed.provenance]
    rules += [f"leftovers by {source.leftovers}"] * (source.leftovers != "none")
    return f"{source.name} ({', '.join(rules + ['tactical cards'] * source.cards)})"


def show_attack(terminal: Terminal, source: Table, attack: Attack) -> None:
    reading = {"Column": attack.column or "none", "Die modifier": f"{attack.modifier:+}"}
    rows = (_chance(*pair) for pair in attack.chances.items())
    terminal.show(
        f"{attack.attack} against {attack.defence} on {_described(source)}",
        [table(["Result", "Chance", "Exactly"], rows, figures=2), facts(reading | _losses(attack))],
    )


def show_chain(terminal: Terminal, source: Table, chain: Chain) -> None:
    steps = [f"{attack} against {defence}" for attack, defence in chain.strengths]
    made = map(_chance, steps, chain.made, strict=True)
    ends = {"eliminated": chain.eliminated, "retreats": chain.retreated, "holds": chain.held}
    terminal.show(
        f"A chain of attacks on {_described(source)}",
        [
            table(["Attack", "Needed", "Exactly"], made, figures=2),
            table(["Defender", "Chance", "Exactly"], starmap(_chance, ends.items()), figures=2),
            facts(_losses(chain)),
        ],
    )


def show_columns(terminal: Terminal, source: Table, modifier: int) -> None:
    columns = source.columns(modifier=modifier)
    names = [name for name in source.printed.results if any(name in c for c in columns.values())]
    rows = ([odds, *(str(it.get(name, "")) for name in names)] for odds, it in columns.items())
    title = _described(source) + f", die modifier {modifier:+}" * bool(modifier)
    terminal.show(title, [table(["Odds", *names], rows, figures=len(names))])


def show_solution(terminal: Terminal, solution: Solution) -> None:
    mixes = {"Row": solution.row, "Column": solution.column}
    blocks = (
        table([name, "Played"], ([str(n), f"{p:.1%}"] for n, p in enumerate(mix, 1)), figures=1)
        for name, mix in mixes.items()
    )
    terminal.show(f"Value to the row player: {solution.value:.6g}", blocks)


def show_cards(terminal: Terminal, play: cards.Play) -> None:
    rows = ([card, f"{p:.1%}", f"{play.defender[card]:.1%}"] for card, p in play.attacker.items())
    figures = {
        "Value to the attacker": f"{play.value:.3f}",
        "Mean die modifier": f"{play.edge:+.3f}",
        "Withdrawals": f"{play.withdrawals:.1%}",
        "Gain on the guarantee": (
            f"attacker {play.attacker_gain:.3f}, defender {play.defender_gain:.3f}"
        ),
    }
    mixes = table(["Card", "Attacker", "Defender"], rows, figures=2)
    terminal.show("1776: the optimal mix of tactical cards", [mixes, facts(figures)])


def show_shots(terminal: Terminal, shots: Mapping[str, Sequence[richthofen.Shot]]) -> None:
    cells = (
        [f"{float(it.chance):.1%} ({float(it.article_chance):.1%})" for it in by_range]
        for by_range in shots.values()
    )
    rows = zip(map(str, richthofen.RANGES), *cells, strict=True)
    note = (
        "In brackets is the article's figure, which takes the eleven totals as equally likely."
        " The hits are assumed to be the highest totals, which is known only of A at range 1."
    )
    grid = table(["Range", *shots], rows, figures=len(shots))
    terminal.show("Richthofen's War: the chance of a hit", [grid, note])


def show_duel(terminal: Terminal, sides: Sequence[str], duel: war_at_sea.Duel) -> None:
    rows = map(_chance, [*sides, "neither"], (duel.first, duel.second, duel.neither), strict=True)
    grid = table(["Left at sea", "Chance", "Exactly"], rows, figures=2)
    terminal.show("War at Sea: a fight to the end", [grid, war_at_sea.CAVEAT])


def show_at_sea(terminal: Terminal, answers: dict[str, str]) -> None:
    terminal.show("War at Sea", [facts(answers), war_at_sea.CAVEAT])
