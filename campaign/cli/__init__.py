"""The `campaign` command."""

import os
import sys

from campaign.cli.signals import stop_at_once
from campaign.study.garbage import collect_seldom


def main() -> None:
    """Run the command that the process was given, and exit with its status."""
    stop_at_once()
    collect_seldom()
    # Workers have the other cores, and BLAS threads that wait for one spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from campaign.cli.dispatch import dispatch

    sys.exit(dispatch(sys.argv[1:]))
