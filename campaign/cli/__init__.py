"""The `campaign` command."""

import signal
import sys

_INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    """Run the command that the process was given, and exit with its status."""
    # Unlike the default, an exit unwinds, and so stops the workers.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        from campaign.cli.dispatch import dispatch

        sys.exit(dispatch(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
