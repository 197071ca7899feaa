"""Runs one command line, and turns whatever stops it into a message and an exit status."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import typer

from campaign.cli import messages
from campaign.cli.commands import app
from campaign.engine.errors import CampaignError, unknown

_REFUSED = 2


def dispatch(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    command: Any = typer.main.get_command(app)
    try:
        if arguments and not arguments[0].startswith("-") and arguments[0] not in command.commands:
            raise CampaignError(unknown("command", arguments[0], command.commands))
        with messages.compile_notice(), _usage_refused():
            status = command.main(arguments or ["--help"], "campaign", standalone_mode=False)
    except CampaignError as error:
        messages.say("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]))
        return _REFUSED
    except SystemExit as stop:
        for note in getattr(stop, "__notes__", ()):
            messages.say(note)
        raise
    return int(status or 0)


@contextlib.contextmanager
def _usage_refused() -> Iterator[None]:
    """Word Typer's complaints like every other refusal."""
    try:
        yield
    except typer.TyperException as error:
        raise CampaignError(_complaint(error)) from None


def _complaint(error: Any) -> str:
    context = getattr(error, "ctx", None)
    if context is None:
        return str(error.format_message())
    if hasattr(error, "possibilities"):
        names = (name for option in context.command.get_params(context) for name in option.opts)
        return unknown("option", error.option_name, (n for n in names if n.startswith("--")))
    return f"{error.format_message().rstrip('.')}; see {context.command_path} --help"
