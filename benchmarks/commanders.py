"""How much more often `search` wins than `scripted`, in the same seat against a scripted enemy."""

import sys

import campaign
from campaign.engine.records import Array

SEED = 2027
"""Neither commander was tuned on it."""
SEATS = {"fredericksburg": ("union", "confederate"), "afrika-korps": ("axis", "allies")}


def wins(scenario: campaign.Scenario, side: str, policy: str, runs: int) -> Array:
    batch = campaign.run(scenario, runs=runs, seed=SEED, policies={side: policy})
    return batch.frame[f"win:{side}"].to_numpy().astype(int)


def main(runs: int = 200) -> None:
    for name, sides in SEATS.items():
        scenario = campaign.load(name)
        for side in sides:
            usual, searching = (wins(scenario, side, it, runs) for it in ("scripted", "search"))
            gains = searching - usual
            error = 1.96 * gains.std(ddof=1) / runs**0.5
            rates = f"scripted {usual.mean():.1%}, search {searching.mean():.1%}"
            gain = f"{100 * gains.mean():.1f} ± {100 * error:.1f} points"
            print(f"{name}, {side}: {rates}, a gain of {gain}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
