"""Replays and pictures of positions, as data and as a browser plays them."""

import functools
import html
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import attrs
import pytest
from markupsafe import escape

import campaign
from campaign.catalog import shipped
from campaign.cli.dispatch import dispatch
from campaign.games.operational.events import Revolted
from campaign.report.area_boards import PLAQUE
from campaign.report.map_picture import terrain_colours
from campaign.report.position_svg import position_svg
from campaign.report.replay import replay_page, save_replay
from campaign.report.replay_frames import moments, standing_tally
from campaign.report.replay_reel import Reel
from campaign.report.spread import Spread, sprites
from campaign.report.sprites import Part
from campaign.report.table_plan import plan_table
from campaign.report.tabletop import Standing, is_pile, opening, seen_in

BROWSER = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
in_a_browser = pytest.mark.skipif(not BROWSER, reason="no chromium or google-chrome on the path")
SVG = "{http://www.w3.org/2000/svg}"
MARKUP = "</script><img src=x onerror=alert(1)> & <!--"

MAP = f"""
format = 1
name = "{MARKUP}"
credit = "{MARKUP}"
labels = "numbered"
terrain = '''
......
......
......
'''
legend = {{ "." = "clear" }}
places = {{ "{MARKUP}" = "0302" }}
"""
TWO_FRONTS = f"""
format = 1
name = "two-fronts"
title = "{MARKUP}"
description = "Two small theaters."
ruleset = "operational"
calendar = {{ provenance = "reconstructed", first = 1940-05-01, last = 1940-05-08 }}
theaters.west = {{ map = "front.toml", turn = "day" }}
theaters.east = {{ map = "front.toml", turn = "2 days" }}
sides = {{ blue = {{}}, red = {{}} }}
terrain = {{ provenance = "reconstructed", types.clear = {{}} }}

[combat]
provenance = "reconstructed"
[combat.tables.plain]
provenance = "reconstructed"
columns = ["1-1", "2-1"]
rows = [["DE", "DE"], ["DR", "DE"]]
results = {{ DE = {{ defender = ["eliminate"] }}, DR = {{ defender = ["retreat"] }} }}

[victory]
provenance = "reconstructed"
objectives = [
    {{ place = "west:0602", owner = "red", points = 1 }},
    {{ place = "east:0602", owner = "red", points = 1 }},
]

[forces]
provenance = "reconstructed"
units = [
    {{ id = "{MARKUP}", side = "blue", type = "<b>", attack = 6, movement = 3, at = "west:0102" }},
    {{ id = "B2", side = "blue", attack = 6, movement = 3, at = "east:0102" }},
    {{ id = "R1", side = "red", attack = 1, movement = 1, at = "west:0602" }},
    {{ id = "R2", side = "red", attack = 1, movement = 1, at = "east:0602" }},
]
"""


@pytest.fixture(scope="module")
def two_fronts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fronts")
    (folder / "front.toml").write_text(MAP)
    (folder / "two-fronts.toml").write_text(TWO_FRONTS)
    return str(folder / "two-fronts.toml")


@pytest.fixture(params=[*shipped(), "two-fronts"])
def name(request, two_fronts):
    return two_fronts if request.param == "two-fronts" else request.param


@functools.cache
def played(name):
    """A game that is over, with its result and its page."""
    game = campaign.Game(campaign.load(name), seed=1, run=7)
    result = game.finish()
    return game, result, replay_page(result)


def on_boards(table):
    """In a pile, only a counter's place is drawn. Lines of supply are in the log alone."""
    return {
        id_: unit.place if is_pile(unit.place) else attrs.evolve(unit, supplied=True)
        for id_, unit in table.units.items()
    }


@pytest.mark.parametrize("policy", ["scripted", "random"])
def test_following_the_log_gives_the_position_that_each_side_sees(name, policy):
    scenario = campaign.load(name)
    game = campaign.Game(scenario, seed=3, policies=dict.fromkeys(scenario.sides, policy))
    table, view = opening(game.fork().finish())
    followed, spots = 0, plan_table(scenario, view, []).spots
    while not game.done:
        for _ in range(11 + followed // 30):
            if not game.done:
                game.step()
        for event in (events := game.events)[followed:]:
            table.follow(event)
        followed = len(events)
        for side in scenario.sides[:2]:
            seen = seen_in(scenario, view := game.view(side))
            assert on_boards(seen) == {i: u for i, u in on_boards(table).items() if i in seen.units}
            for at, who in seen.holders.items():
                # An ally that stands in an objective holds it without taking it.
                there = {u.side for u in view.units.values() if spots.get(u.hex) == spots[at]}
                assert table.holders.get(at, who) == who or who in there
            for markers in ("forts", "factors", "understandings", "control", "terrain"):
                assert getattr(table, markers) == getattr(seen, markers)
    assert followed > 10


def test_every_event_is_in_one_frame_and_no_frame_has_two_rolls(name):
    _, result, _ = played(name)
    frames = list(moments(result.events))
    assert tuple(event for frame in frames for event in frame) == result.events
    assert not any(hasattr(event, "die") for frame in frames for event in frame[1:])


def test_sprites_kept_up_to_date_are_those_laid_out_afresh(name):
    _, result, _ = played(name)
    table, view = opening(result)
    plan = plan_table(result.scenario, view, [getattr(e, "to", "1") or "1" for e in result.events])
    spread, frames = Spread(plan, table), list(moments(result.events))
    shown = spread.refresh(table.units)
    for number, events in enumerate(frames):
        for event in events:
            table.follow(event)
        shown |= spread.refresh(table.stirred())
        if number % (1 + len(frames) // 100) == 0:
            assert {key: it for key, it in shown.items() if it} == sprites(plan, table)


def test_a_page_is_small_and_names_nothing_to_fetch(name):
    _, result, page = played(name)
    assert len(page.encode()) < max(1_000_000, 250 * len(result.events))
    assert not re.search(r"""https?:|@import|(href|src)=["'][^#]|url\([^#]""", page)


def test_a_picture_has_every_counter_that_the_side_sees(name):
    game, result, _ = played(name)
    view = game.view(result.scenario.sides[0])
    picture = ElementTree.fromstring(position_svg(result.scenario, view))
    titles = [title.text for title in picture.iter(f"{SVG}title")]
    wanted = [(f"{unit.id},", f"({unit.hex})") for unit in view.units.values() if unit.hex]
    for area, stakes in view.facts.get("factors", {}).items():
        wanted += [("", f": {count} factor(s)", f"({area})") for count in stakes.values()]
    assert wanted
    for first, *rest in wanted:
        assert any(t.startswith(first) and all(part in t for part in rest) for t in titles)


def test_a_picture_keeps_a_hidden_stack_hidden():
    scenario = campaign.load("fredericksburg")
    games = (campaign.Game(scenario, seed=1, run=run) for run in range(20))
    for game in games:
        while not game.done and not game.view("union").facts["hidden_stacks"]:
            game.step()
        if not game.done:
            break
    ours, theirs = (position_svg(scenario, game.view(side)) for side in ("confederate", "union"))
    hidden = next(unit.id for unit in game.view("confederate").units.values() if unit.hidden)
    title = f"<title>{escape(hidden)},"
    assert (title in ours, "A hidden stack" in ours) == (True, False)
    assert (title in theirs, "A hidden stack" in theirs) == (False, True)


def reel_of(page):
    return json.loads(re.search(r'<script id="reel"[^>]*>(.*?)</script>', page)[1])


def test_an_unseen_unit_is_marked_for_its_own_side_and_absent_for_the_enemy():
    game = campaign.Game(campaign.load("ice-war"), seed=1)
    while not (unseen := [u for u in game.view("esa").units.values() if u.hex and u.hidden]):
        game.step()
    for unit in unseen:
        assert f"<title>{unit.id}, {unit.kind}, hidden ({unit.hex})" in game.svg("esa")
        assert f"{unit.id}," not in game.svg("us")


def test_a_unit_that_starts_unseen_is_marked_from_the_opening(two_fronts):
    path = Path(two_fronts).with_name("unseen.toml")
    path.write_text(TWO_FRONTS.replace("blue = {}", "blue = { hidden = true }"))
    table, _ = opening(campaign.play(campaign.load(path)))
    assert (table.units["B2"].hidden, table.units["R2"].hidden) == (True, False)


def test_a_user_s_own_terrain_is_drawn_where_it_comes_about(two_fronts):
    path = Path(two_fronts).with_name("slag.toml")
    types = 'types.clear = { becomes = "slag" }, types.slag = {}'
    text = TWO_FRONTS.replace("types.clear = {}", types)
    path.write_text(text.replace("[combat]", "[combat]\nscars = true"))
    game = campaign.Game(campaign.load(path), log=False)
    game.finish()
    drawn = {
        group[0].text: group[1].get("fill")
        for group in ElementTree.fromstring(game.svg("red")).iter(f"{SVG}g")
        if group.findtext(f"{SVG}title", "").startswith("Now ")
    }
    assert drawn.keys() == {f"Now slag ({hex_})" for hex_ in game.view("red").facts["changed"]}
    assert set(drawn.values()) == {terrain_colours(["clear", "slag"])["slag"]}


def test_every_strike_and_scan_is_shown():
    scenario = campaign.load("ice-war")
    games = (campaign.play(scenario, seed=1, run=run) for run in range(20))
    result = next(it for it in games if {"strike", "scan"} <= {e.kind for e in it.events})
    frames = reel_of(replay_page(result))["frames"]
    strikes = [f for f in frames if "missile" in f.get("roll", {}).get("forces", "")]
    assert [(f["roll"]["place"], f["roll"]["result"] == "intercepted") for f in strikes] == [
        (event.hex, event.intercepted) for event in result.events if event.kind == "strike"
    ]
    assert all("target" in frame for frame in strikes)
    scans = sum(len(frame.get("scans", ())) for frame in frames)
    assert scans == sum(event.kind == "scan" for event in result.events)


def test_a_revolt_is_a_headline():
    _, result, _ = played("red-guard")
    revolt = Revolted("usa", "esc", date=result.events[0].date)
    table, view = opening(result)
    reel = Reel(plan_table(result.scenario, view, []), table)
    reel.record("Today", [revolt])
    assert reel.frames[0]["headline"] == "USA rises against ESC."


def test_a_counter_shows_its_defence_if_that_differs_and_keeps_its_number():
    _, result, _ = played("ice-war")
    table, view = opening(result)
    ids = ("ESA Tank 1", "Light Hovercraft 2", "Vertol 3")
    table.units = dict.fromkeys(ids, Standing("0101"))
    laid = sprites(plan_table(result.scenario, view, []), table)
    faces = [(face.name, face.figure) for id_ in ids for face in laid["unit", id_].parts[:1]]
    assert faces == [("Tank 1", "5-4-4"), ("Light Hover. 2", "1-8"), ("Vertol 3", "12")]


def test_a_unit_is_marked_and_counted_while_it_is_out_of_supply():
    _, result, _ = played("afrika-korps")
    table, view = opening(result)
    plan = plan_table(result.scenario, view, [])
    for supplied in (False, True):
        table.follow(SimpleNamespace(kind="supply", unit="Ariete", side="axis", supplied=supplied))
        assert (Part("unsupplied") in sprites(plan, table)["unit", "Ariete"].parts) != supplied
        assert standing_tally(table, table.units)["Out of supply", "axis"] == (not supplied)


def test_no_two_areas_overlap_even_with_a_user_s_chart(tmp_path):
    homes = ["United States", "France", "Britain", "Russia", "Germany"]
    rows = [f"{area},-,-,-,-,-" for area in homes] + ["Spain,U1,U1,U1,U1,C1", "Poland,-,U1,-,C2,C3"]
    (tmp_path / "aims.csv").write_text("\n".join(["area,us,france,britain,russia,germany", *rows]))
    origins = campaign.load("origins")
    varied = origins.vary(europe_objectives=str(tmp_path / "aims.csv"))
    for scenario in (origins, varied):
        view = campaign.Game(scenario).view("us")
        spots = plan_table(scenario, view, []).spots
        assert spots.keys() == view.facts["factors"].keys()
        for one, (x, y) in spots.items():
            near = [
                n
                for n, s in spots.items()
                if abs(s[0] - x) < PLAQUE[0] and abs(s[1] - y) < PLAQUE[1]
            ]
            assert near == [one]
    assert "Spain" in replay_page(campaign.play(varied))


def test_a_game_without_a_log_is_refused(tmp_path):
    with pytest.raises(campaign.CampaignError, match="log=True"):
        save_replay(campaign.play(campaign.load("origins"), log=False), tmp_path / "game.html")
    assert not list(tmp_path.iterdir())


def test_the_command_replaces_only_a_replay_and_checks_first(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for run in "12":
        assert dispatch(["play", "origins-europe", "--run", run, "--html", "game.html"]) == 0
        assert f"seed 0, run {run}" in (tmp_path / "game.html").read_text(encoding="utf-8")
    (tmp_path / "mine.html").write_text("<p>Mine")
    monkeypatch.setattr(campaign, "play", lambda *_, **__: pytest.fail("played before the check"))
    for flags, cause in [
        ("--html mine.html", "is not a game's replay"),
        ("--html game.txt", "file type"),
        ("--html nowhere/game.html", "folder does not exist"),
        ("--html both.html --log both.html", "a file each"),
    ]:
        assert dispatch(["play", "origins-europe", *flags.split()]) == 2
        assert cause in capsys.readouterr().err
    assert (tmp_path / "mine.html").read_text() == "<p>Mine"


MOST_ROLLS = 100
PROBE = """<script>
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {key}));
const all = (query) => [...document.querySelectorAll(query)];
const words = (query) => all(query).map((node) => node.textContent);
const sprites = () => words("#sprites title, #ground title").sort();
const width = () => $("map").viewBox.baseVal.width;
const seen = { errors: [], rolls: [], opening: sprites() };
addEventListener("error", (error) => seen.errors.push(error.message));
for (let before; before !== $("scrub").value && seen.rolls.length < MOST_ROLLS; ) {
  before = $("scrub").value;
  press("n");
  if (before !== $("scrub").value && !$("die").parentNode.hidden) {
    const die = all("#die circle").length || Number($("die").textContent);
    seen.rolls.push([$("date").textContent, $("odds").textContent, die]);
  }
}
press("End");
Object.assign(seen, { end: sprites(), headline: words("#headline"), title: words("h1")[0] });
const rows = all("#tally tr").map((row) => [...row.cells].map((cell) => cell.textContent));
seen.tally = Object.fromEntries(rows.map(([name, ...cells]) => [name, cells]));
all("#sprites [data-place]").at(-1).dispatchEvent(new MouseEvent("click", {bubbles: true}));
seen.stack = [words("#stack h2")[0], all("#stack p").length];
press("0"); seen.whole = width(); press("+"); seen.closer = width();
$("scrub").value = 0;
$("scrub").dispatchEvent(new Event("input"));
seen.rewound = sprites();
press(" ");
setTimeout(() => {
  Object.assign(seen, { played: Number($("scrub").value), images: all("img").length });
  seen.overflow = document.documentElement.scrollWidth - innerWidth;
  document.body.replaceChildren(html("pre", { id: "seen" }, JSON.stringify(seen)));
}, 2000);
</script>"""


def watch(page, folder):
    """What the probe saw as it worked the page's controls."""
    (folder / "page.html").write_text(
        page + PROBE.replace("MOST_ROLLS", str(MOST_ROLLS)), encoding="utf-8"
    )
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --force-prefers-reduced-motion"
    flags += " --window-size=500,800 --virtual-time-budget=2500 --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    places = [f"--user-data-dir={folder / 'profile'}", (folder / "page.html").as_uri()]
    command = [BROWSER, *flags.split(), *places]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    return json.loads(html.unescape(re.search(r'<pre id="seen">(.*)</pre>', done.stdout)[1]))


@in_a_browser
def test_a_browser_plays_the_game_back(name, tmp_path):
    game, result, page = played(name)
    scenario, seen = result.scenario, watch(page, tmp_path)
    assert (seen["errors"], seen["images"], seen["overflow"]) == ([], 0, 0)
    assert seen["title"].startswith(scenario.title)

    rolls = [event for event in result.events if hasattr(event, "die")]
    assert rolls
    for event, (date, odds, die) in zip(rolls[:MOST_ROLLS], seen["rolls"], strict=True):
        assert (date, die) == (scenario.setup.date_format.format(event.date), event.die)
        assert odds == getattr(event, "odds", odds)

    units = {id_: u for side in scenario.sides for id_, u in game.view(side).units.items()}
    strengths = Counter()
    for unit in (unit for unit in units.values() if unit.hex):
        assert any(t.startswith(f"{unit.id},") and t.endswith(f"({unit.hex})") for t in seen["end"])
        strengths[unit.side] += unit.strength
    for stakes in game.view(scenario.sides[0]).facts.get("factors", {}).values():
        strengths.update(stakes)
    row = seen["tally"]["Strength on the board" if units else "Factors"]
    assert row == [str(strengths[side]) for side in scenario.sides]

    changes = [f"Now {e.terrain} ({e.hex})" for e in result.events if e.kind == "terrain"]
    assert [title for title in seen["end"] if title.startswith("Now ")] == sorted(changes)

    place, count = seen["stack"]
    assert count == sum(title.endswith(f"({place})") for title in seen["end"]) > 0
    assert seen["closer"] < seen["whole"]
    assert seen["rewound"] == seen["opening"] != seen["end"]
    assert seen["played"] > 0
