"""Each folder imports only from those before it."""

import ast
import importlib.util
import re
from pathlib import Path

import pytest

import campaign

LAYERS = [
    "engine",
    "board",
    "rules",
    "files",
    "games",
    "catalog",
    "saved_games",
    "odds",
    "study",
    "report",
    "adapters",
    "cli",
]
FRONT_DOOR = "cli"
"""The package's own names lead to most layers, so only this one may use them."""
DATA = {"maps", "scenarios"}
DISPLAY_METHODS = {"plot", "report", "replay", "svg", "_repr_html_"}
PACKAGE = Path(campaign.__file__).parent


def modules_named(node, package):
    """By an import statement, or by a string such as `import_module` takes."""
    match node:
        case ast.Import():
            return [alias.name for alias in node.names]
        case ast.ImportFrom():
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            return [f"{module}.{alias.name}" for alias in node.names]
        case ast.Constant(value=str(text)):
            found = re.fullmatch(r"campaign\.(\w+)[\w.]*", text)
            return [text] if found and found[1] in LAYERS else []
    return []


def imported_layers(source, package):
    """A display method may import `report` when it is called."""
    nodes = list(ast.walk(ast.parse(source)))
    displays = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name in DISPLAY_METHODS]
    excused = {node for display in displays for node in ast.walk(display)}
    for node in nodes:
        for module in modules_named(node, package):
            top, layer, *_ = *module.split("."), None
            if (
                top == "campaign"
                and layer not in DATA
                and (layer != "report" or node not in excused)
            ):
                yield layer if layer in LAYERS else FRONT_DOOR


def test_imports_run_one_way():
    backwards = [
        (file.name, imported)
        for rank, layer in enumerate(LAYERS)
        for file in [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
        for package in [".".join(file.relative_to(PACKAGE.parent).parts[:-1])]
        for imported in imported_layers(file.read_text(encoding="utf-8"), package)
        if LAYERS.index(imported) > rank
    ]
    assert backwards == []


def test_every_folder_has_its_place():
    parts = {file.relative_to(PACKAGE).parts[0] for file in PACKAGE.rglob("*.py")}
    assert {Path(part).stem for part in parts} - DATA == {*LAYERS, "__init__", "__main__"}


def test_the_architecture_page_gives_this_order():
    page = (Path(__file__).parent.parent / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.split("## Layers")[1].split("\n#")[0]
    cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert re.findall(r"`(\w+)", cells) == LAYERS


@pytest.mark.parametrize(
    ("source", "layers"),
    [
        ("from campaign.study.batch import run", ["study"]),
        ("import campaign.study.batch as batch", ["study"]),
        ("from campaign import study", ["study"]),
        ("from ..study import batch", ["study"]),
        ("from .. import study", ["study"]),
        ("import_module('campaign.study.batch')", ["study"]),
        ("from campaign import run", [FRONT_DOOR]),
        ("import campaign", [FRONT_DOOR]),
        ("def play():\n    from campaign.report import charts", ["report"]),
        ("def plot():\n    from campaign.report import charts", []),
        ("def plot():\n    from campaign.study import batch", ["study"]),
    ],
)
def test_each_way_of_importing_is_seen(source, layers):
    assert list(imported_layers(source, "campaign.engine")) == layers
