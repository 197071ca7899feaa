"""An installed command has every package, though an editable install would hide a gap."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_pyproject_lists_every_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    folders = {file.parent.relative_to(ROOT) for file in (ROOT / "campaign").rglob("*.py")}
    packages = {".".join(folder.parts) for folder in folders} | set(settings["package-dir"])
    assert set(settings["packages"]) == packages
