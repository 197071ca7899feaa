"""How much more often `search` wins than `scripted`, in the same seat against a scripted enemy."""

import sys

import campaign

SEED = 2027
"""Neither commander was tuned on it."""
SEATS = {"fredericksburg": ("union", "confederate"), "afrika-korps": ("axis", "allies")}


def main(runs: int = 200) -> None:
    for name, sides in SEATS.items():
        scenario = campaign.load(name)
        for side in sides:
            usual, searching = (
                campaign.run(scenario, runs=runs, seed=SEED, policies={side: policy}).frame[
                    f"win:{side}"
                ]
                for policy in ("scripted", "search")
            )
            gains = searching.to_numpy().astype(int) - usual.to_numpy()
            error = 1.96 * gains.std(ddof=1) / runs**0.5
            print(
                f"{name}, {side}: scripted {usual.to_numpy().mean():.1%}, search {searching.to_numpy().mean():.1%},"
                f" gain {100 * gains.mean():.1f} ± {100 * error:.1f} points",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
