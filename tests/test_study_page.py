"""The report is one offline file that says what its study found."""

import re
from collections import Counter
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import attrs
import pytest

import campaign
from campaign.board.grid import centre
from campaign.report import hot_spots
from campaign.report.study_page import report_file, study_page
from campaign.study import plan

ODD = "<script>alert('é')</script> {{ 7 * 7 }} \" &amp;"


class Parser(HTMLParser):
    """Builds a tree, and fails on a tag that is closed out of turn."""

    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag == "meta":
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)


def parse(text):
    parser = Parser()
    parser.feed(text.strip())
    return parser.tree.close()


def words(element):
    return " ".join("".join(element.itertext()).split())


def section(page, name):
    return page.find(f".//section[@id='{name}']")


@pytest.fixture(scope="module")
def study():
    scenario = attrs.evolve(campaign.load("fredericksburg"), title=ODD)
    variants = {"wet": {}, ODD: {"weather": "none"}}
    return campaign.compare(scenario, variants=variants, runs=12, seed=3, workers=1)


@pytest.fixture(scope="module")
def page(study):
    return parse(study_page(study))


@pytest.fixture(scope="module")
def origins():
    return campaign.compare(campaign.load("origins"), {"transfer": [0, 20]}, runs=40, workers=1)


def test_the_verdict_comes_first_and_the_command_last(study, page):
    first, *_, last = page.iter("section")
    assert all(sentence in words(first) for sentence in study.verdict)
    assert last.find("pre").text == study.command
    assert "weather=none" in words(last.find("dl"))


def test_it_fetches_nothing_and_every_link_leads_somewhere(page):
    ids = {f"#{element.get('id')}" for element in page.iter()}
    links = [e.get(name) for e in page.iter() for name in ("href", "src") if e.get(name)]
    assert {link[:15] for link in links if link not in ids} == {"data:image/png;"}
    assert not re.search(r"url\(|@import", page.find(".//style").text)


def test_users_names_stay_text(page):
    assert page.find(".//script") is None
    assert page.find(".//h1").text == ODD
    assert ODD in [cell.text for cell in section(page, "wins").iter("th")]
    assert f"fighting under {ODD}" in [svg.get("aria-label") for svg in page.iter("svg")]


def test_an_interval_is_drawn_to_the_scale_of_its_axis(study, page):
    table = section(page, "wins").find(".//table")
    ticks = {float(s.text): float(s.get("style")[5:-1]) for s in table.iterfind(".//div/span")}
    far = max(ticks, key=abs)
    change, line = study.differences[ODD]["win:union"], table.find(".//line")
    drawn = line.get("x1"), table.find(".//circle").get("cx"), line.get("x2")
    for place, value in zip(drawn, (change.low, change.mean, change.high), strict=True):
        expected = ticks[0] + (ticks[far] - ticks[0]) * value * 100 / far
        assert float(place[:-1]) == pytest.approx(expected, abs=0.3)


def test_every_measure_and_source_is_there(study, page):
    measures = {summary.find("b").text for summary in section(page, "measures").iter("summary")}
    assert set(study.scenario.ruleset.measures) - measures == {"level"}
    rows = {row[0].text: words(row[1]) for row in section(page, "sources").iter("tr")}
    assert rows == {
        name.replace("_", " "): source.provenance
        for name, source in study.scenario.ruleset.sources.items()
    }


def test_circles_stand_on_their_hexes_with_one_scale_for_all_variants(study, page):
    (board,) = study.scenario.ruleset.boards.values()
    maps = section(page, "where").findall(".//div[@class='kind0']//svg")
    areas = []
    for picture, scenario in zip(maps, study.variants.values(), strict=True):
        games = (campaign.play(scenario, seed=3, run=run).hot_spots for run in range(12))
        fights = {h: n for (kind, h), n in sum(games, Counter()).items() if kind == "fighting"}
        radii = {(c.get("cx"), c.get("cy")): float(c.get("r")) for c in picture.iter("circle")}
        assert len(radii) == len(fights)
        for hex_, count in fights.items():
            x, y = centre(board.nodes[hex_]["q"], board.nodes[hex_]["r"])
            areas.append(radii[str(round(x, 2)), str(y)] ** 2 / count)
    assert max(areas) == pytest.approx(min(areas), rel=0.08)
    assert "the same 12 runs" in words(section(page, "where"))
    assert board.graph["credit"] in words(section(page, "where"))


def test_seven_sides_get_a_forest_each_and_named_areas_get_bars(origins):
    page = parse(study_page(origins))
    assert len(section(page, "wins").findall("details")) == 7
    where = section(page, "where")
    assert [words(title) for title in where.iter("h3")] == ["Fighting: Europe", "Fighting: Pacific"]
    first, second, *_ = ([s.text for s in f.iter("span")] for f in where.iter("figure"))
    assert first[::2] == second[::2]
    games = [campaign.play(origins.scenario, run=run).hot_spots for run in range(40)]
    assert first[1] == f"{sum(game['fighting', first[0]] for game in games) / 40:.2f}"
    assert "came out otherwise" not in words(where)


def test_failed_runs_are_listed_and_left_out_of_the_sample(monkeypatch):
    def play(scenario, *, run, **settings):
        if run == 0 and scenario.options["transfer"]:
            raise ValueError("<b>lost</b>")
        return campaign.play(scenario, run=run, **settings)

    monkeypatch.setattr(plan, "play", play)
    with pytest.warns(RuntimeWarning):
        study = campaign.compare(campaign.load("origins"), {"transfer": [0, 5]}, runs=4, workers=1)
    page, (failure,) = parse(study_page(study)), study.batches["transfer=5"].failures
    assert "Run 0 raised ValueError: <b>lost</b>" in words(section(page, "failures"))
    assert section(page, "failures").find("pre").text == failure.replay
    assert "3 runs of each variant (from runs 1 to 3)" in words(section(page, "where"))


def test_a_python_policy_plays_the_sample_too():
    policies = {"japan": lambda view, orders: orders[-1]}
    scenario = campaign.load("origins")
    study = campaign.compare(scenario, {"transfer": [0, 5]}, runs=2, policies=policies, workers=1)
    assert hot_spots.sample_hot_spots(study, list(study.variants)).runs == [0, 1]


def test_runs_that_do_not_repeat_are_not_mapped(origins, monkeypatch):
    def play(scenario, *, run, **settings):
        return campaign.play(scenario, run=run + 1, **settings)

    monkeypatch.setattr(hot_spots, "play", play)
    where = section(parse(study_page(origins)), "where")
    assert "40 of the sampled runs came out otherwise" in words(where)
    assert where.find(".//figure") is None


def test_the_largest_study_makes_a_modest_file_and_says_what_it_leaves_out():
    vary = {"transfer": range(64), "linked": [True, False], "players": [7, 5]}
    text = study_page(campaign.compare(campaign.load("origins"), vary, runs=2, workers=1))
    assert len(text) < 2_000_000
    assert "Of the 256 variants, this shows the baseline and the 23" in text


def test_a_report_replaces_only_an_earlier_report(origins, tmp_path):
    path = tmp_path / "study.html"
    origins.report(path)
    first = path.read_bytes()
    path.write_bytes(first + b"stale")
    origins.report(path)
    assert path.read_bytes() == first
    path.write_text("<p>My notes</p>")
    for attempt in (report_file, origins.report):
        with pytest.raises(campaign.CampaignError, match="not a study's report"):
            attempt(path)
    assert path.read_text() == "<p>My notes</p>"


@pytest.mark.parametrize(
    ("name", "cause"), [("study.pdf", "file type"), ("no/study.html", "folder does not exist")]
)
def test_a_place_that_will_not_do_is_refused(tmp_path, name, cause):
    with pytest.raises(campaign.CampaignError, match=cause):
        report_file(tmp_path / name)
