"""Filling the HTML templates, in which a user's text must stay text."""

import base64
import functools

import jinja2
from markupsafe import Markup

from campaign.report.terminal import printable


def render(template: str, **values: object) -> str:
    """A template of this folder, with every value escaped."""
    return _environment().get_template(template).render(values)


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
