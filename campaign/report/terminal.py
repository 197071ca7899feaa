"""Printing to a terminal, where a user's text must stay text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

# Control codes but the newline, marks that reorder text, and bytes that were not text.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST = 100


def printable(text: str) -> str:
    """The text with whatever a terminal would obey spelled out, as in `\\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


class Terminal(Console):
    """A console that finds no markup, emoji codes or escapes in the strings it is given."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    def render_str(self, text: str, **settings: Any) -> Text:
        return super().render_str(printable(text), **settings)

    def show(self, title: str, blocks: Iterable[RenderableType]) -> None:
        """Print a title in bold, then the blocks with a blank line before each."""
        width = min(self.width, _WIDEST)
        self.print(self.render_str(title, style="bold"), width=width)
        for block in blocks:
            self.print()
            self.print(block, width=width)


def facts(labelled: Mapping[str, str]) -> Table:
    """A line for each label, which wraps under its own text."""
    made = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
    for label, text in labelled.items():
        made.add_row(f"{label}:", text)
    return made


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, figures: int = 0) -> Table:
    """A table that wraps and never cuts. So many columns after the first are set to the right."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(headings):
        justify: Any = "right" if 0 < index <= figures else "left"
        made.add_column(heading, justify=justify, overflow="fold")
    for row in rows:
        made.add_row(*row)
    return made
