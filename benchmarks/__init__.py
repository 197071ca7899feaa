"""Speed, measured in ratios within one run. See docs/benchmarks.md."""
