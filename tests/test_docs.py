"""The manual's examples run, its links lead somewhere, and its reference is the package's."""

import inspect
import operator
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import campaign

ROOT = Path(__file__).parent.parent
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
SCENARIO_PAGES = ["fredericksburg", "afrika-korps", "origins", "red-guard", "ice-war"]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(language in ("python", "sh") for language, _, _ in blocks(page))


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    """Each one's file, and its heading if it has one."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_a_page_s_examples_run(page, tmp_path, monkeypatch):
    """In order: a block with a title is saved as that file, and `campaign` commands are run."""
    if page.stem == "pettingzoo":
        pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for language, title, text in blocks(page):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), namespace)
        elif language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                if line.startswith("campaign "):
                    command = [sys.executable, "-m", *shlex.split(line, comments=True)]
                    done = subprocess.run(command, capture_output=True, text=True)
                    assert done.returncode == 0, f"{line}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_lead_to_files_and_headings(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert [page.name for page in MANUAL if page.resolve() not in linked] == []


def test_the_scenario_pages_share_their_headings():
    pages = [prose(ROOT / "docs" / f"{name}.md") for name in SCENARIO_PAGES]
    first, *others = (re.findall(r"^## (.*)", page, re.MULTILINE) for page in pages)
    assert others == [first] * len(others)


def reference():
    """Each name in a table's first column, with its arguments if it is shown as a call."""
    return re.findall(r"^\| `([\w.]+)(?:\((.*?)\))?` \|", prose(ROOT / "docs/reference.md"), re.M)


def test_the_reference_lists_the_public_names():
    public = [*campaign.__all__, *(f"odds.{name}" for name in campaign.odds.__all__)]
    assert sorted(name for name, _ in reference()) == sorted(public)


def test_the_reference_gives_each_call_s_arguments():
    shown = {name: arguments for name, arguments in reference() if arguments}
    assert shown == {name: signature(operator.attrgetter(name)(campaign)) for name in shown}


def signature(call):
    """Without types, and without the date and time that the engine gives to an event."""
    whole = inspect.signature(call)
    kept = [p for p in whole.parameters.values() if p.name not in ("date", "time")]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in kept]))[1:-1]
