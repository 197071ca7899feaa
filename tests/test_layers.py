"""Each folder imports only from those before it."""

import ast
from pathlib import Path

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
PACKAGE = Path(campaign.__file__).parent


def imported_layers(file):
    """A display method may import `report` when called, so functions' imports are left out."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    late = {n for f in ast.walk(tree) if isinstance(f, ast.FunctionDef) for n in ast.walk(f)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("campaign."):
            layer = node.module.split(".")[1]
            if not (layer == "report" and node in late):
                yield layer


def test_imports_run_one_way():
    backwards = [
        (file.name, imported)
        for rank, layer in enumerate(LAYERS)
        for file in [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
        for imported in imported_layers(file)
        if LAYERS.index(imported) > rank
    ]
    assert backwards == []
