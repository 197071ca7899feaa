"""HTML pages: where one may be saved, and its template, in which a user's text stays text."""

import base64
import functools
import os

import jinja2
from markupsafe import Markup

from campaign.engine.output import Output
from campaign.report.terminal import printable


def render(template: str, **values: object) -> str:
    """A template of this folder, with every value escaped."""
    return _environment().get_template(template).render(values)


def page_file(path: str | os.PathLike[str], maker: str, kind: str) -> Output:
    """A place for a page. It may hold an earlier one by the same maker, but nothing else."""
    output = Output(path, (".html", ".htm"))
    if output.occupied:
        with output.refusing(), output.path.open("rb") as file:
            if f'<meta name="generator" content="{maker}">'.encode() not in file.read(1_000):
                raise output.kept(f"it exists, and is not {kind}")
    return output


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("campaign.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
    )
    environment.filters |= {"commas": "{:,}".format, "share": "{:.1%}".format, "png": _png}
    return environment


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _png(picture: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(picture).decode()}"
