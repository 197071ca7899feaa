"""Print the table of ratios: all of it, or the parts named."""

import sys

from benchmarks import batches, campaigns, searches, skirmishes
from benchmarks.timing import HEADING

PARTS = {
    "campaigns": campaigns.ratios,
    "combat": skirmishes.ratios,
    "searches": searches.ratios,
    "batch": batches.overhead,
    "workers": batches.workers,
}


def main(names: list[str]) -> None:
    if not PARTS.keys() >= set(names):
        raise SystemExit(f"usage: python -m benchmarks [{' | '.join(PARTS)}] ...")
    print(HEADING)
    for name in names or PARTS:
        for ratio in PARTS[name]():
            print(ratio, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
