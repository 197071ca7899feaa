"""Generated scenarios of growing size: CPU time to load them, and to play beside the yardstick."""

import random
import statistics
import tempfile
import time
from pathlib import Path

import campaign
from benchmarks import yardstick

ROUNDS = 3
_SCENARIO = """\
format = 1
name = "generated"
ruleset = "operational"
calendar = { first = 1942-06-01, last = 1942-06-20 }
theaters.front = { map = "map.toml", turn = "day" }
sides = { west = {}, east = {} }
terrain.types = { clear = {}, woods = { cost = 2, defence = 2 } }
supply = { by = "sources", range = 1000 }
victory.objectives = "objectives.csv"
forces.units = "units.csv"

[combat.tables.standard]
provenance = "reconstructed"
columns = ["1-2", "1-1", "2-1", "3-1"]
rows = [["DR", "DR", "DE", "DE"], ["AR", "DR", "DR", "DE"], ["AR", "AR", "DR", "DR"]]
results.AR.attacker = ["retreat"]
results.DR.defender = ["retreat"]
results.DE.defender = ["eliminate"]
"""


def generate(folder: Path, across: int, units: int) -> Path:
    """Two armies face each other down the middle of a square map, for 20 turns."""
    dice, middle = random.Random(1), across // 2
    rows = "\n".join("".join(dice.choices(".w", (5, 1), k=across)) for _ in range(across))
    legend = 'legend = { "." = "clear", w = "woods" }'
    counters, objectives = ["id,side,attack,movement,at"], ["place,owner,source,points"]
    for side, way, edge in (("west", -1, 1), ("east", 1, across)):
        for number in range(units // 2):
            rank, row = divmod(number, across)
            at = f"{middle + way * (2 + rank)}.{row + 1}"
            counters.append(f"{side} {number},{side},{dice.randint(2, 6)},4,{at}")
        objectives.append(f"{edge}.{middle},{side},{side},1")
        objectives += [f"{middle + way * 5}.{across * n // 4},{side},,1" for n in (1, 2, 3)]
    files = {
        "map.toml": f"format = 1\nname='M'\nlabels = 'numbered'\n{legend}\nterrain = '''{rows}'''",
        "units.csv": "\n".join(counters),
        "objectives.csv": "\n".join(objectives),
        "scenario.toml": _SCENARIO,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "scenario.toml"


def seconds_a_game(scenario: campaign.Scenario, games: int) -> float:
    started = time.process_time()
    for run in range(games):
        campaign.play(scenario, run=run, log=False)
    return (time.process_time() - started) / games


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = campaign.load(generate(folder, 25, 100))
        large = campaign.load(generate(folder, 79, 1000))
        for scenario in (small, large):
            print(dict(campaign.play(scenario, log=False).measures))
        rounds = [
            (yardstick.seconds_per_campaign(1), seconds_a_game(small, 40), seconds_a_game(large, 4))
            for _ in range(ROUNDS)
        ]
        slow, fast, big = map(statistics.mean, zip(*rounds, strict=True))
        print(f"625 hexes, 100 units: {fast * 1000:.1f} ms, {slow / fast:.0f} times the yardstick")
        print(f"6,241 hexes, 1,000 units: {big * 1000:.0f} ms, {big / fast:.1f} times as much")
        path = generate(folder, 500, 10_000)
        for load, file in ((campaign.load_map, folder / "map.toml"), (campaign.load, path)):
            started = time.process_time()
            load(file)
            print(f"250,000 hexes: {file.name} loads in {time.process_time() - started:.1f} s")


if __name__ == "__main__":
    main()
