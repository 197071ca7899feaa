"""Sheets and scripts, as people type and save them."""

import csv
import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
from desk import FILE, edit

import campaign
from campaign import CampaignError
from campaign.catalog import check
from campaign.files.sheets import read_sheet

HERE = Path(__file__).parent
UNITS = {"unit": (), "side": (), "attack": (), "turn": (), "hex": ()}


def spec():
    return campaign.load(FILE).ruleset.spec


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("units.csv", "armour,7,5", 'armour,7E+00,"5,0"'),
        ("units.csv", "1st Armoured,blue,armour,7", "1st\xa0Armoured,BLUE,\uff41rmour,\uff17"),
        ("units.csv", "Raiders", "Total,,,52,48,70,,\nRaiders"),
        ("units.csv", "Raiders", "# Landing force\n,,,\nRaiders"),
        ("combat.csv", "1,DR", "1.00E+00,\uff24\uff32"),
        ("combat.csv", "die,1:2,1:1", "Table 1\n\nRoll,01:02:00,1-1"),
        ("scenario.toml", '"operational"', '"Operational"'),
    ],
)
def test_other_ways_of_typing_give_the_same_scenario(name, old, new):
    before = spec()
    edit(name, old, new)
    assert spec() == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("units.csv", "armour,7", "armour,7.000", 'attack: expected a whole number, found "7.000"'),
        ("units.csv", "armour,7", "armour,7.5", 'attack: expected a whole number, found "7.5"'),
        ("units.csv", "defence", "defnce", r'column "defnce" \(did you mean "defence"'),
        ("units.csv", "defence", "", 'line 2: "5" is under no heading'),
        ("units.csv", "movement", "mvt", r'lacks movement \(is it "mvt"'),
        ("combat.csv", "6,AE", "#REF!,AE", "line 7: die: must be a whole number"),
        ("scenario.toml", "units.csv", "Units2.csv", 'did you mean "units.csv"'),
    ],
)
def test_what_could_be_misread_is_refused(name, old, new, message):
    edit(name, old, new)
    with pytest.raises(CampaignError, match=message):
        spec()


def test_an_accent_matches_however_it_is_stored():
    edit("mainland.toml", "Midford", '"Mu\u0308hle"')
    for name in ("scenario.toml", "units.csv"):
        edit(name, "Midford", "M\xfchle")
    assert check(FILE) == ([], [])


def test_sides_from_a_sheet_are_named_in_any_letter_case():
    before, text = spec(), Path(FILE).read_text()
    Path("mine/sides.csv").write_text(
        "name,supply,supply limit\nBlue,every turn,3\nRed,every turn,3"
    )
    edit("scenario.toml", text[text.index("[sides]") : text.index("# Every terrain")], "")
    edit("scenario.toml", "[calendar]", 'sides = "sides.csv"\n[calendar]')
    edit("units.csv", ",red,", ",Red,")
    assert spec() == before


def test_rolls_from_2_to_12_are_of_two_dice():
    Path("mine/combat.csv").write_text("roll,1:1\n" + "".join(f"{n},DR\n" for n in range(2, 13)))
    assert spec().combat.tables["standard"].dice == "2d6"


def test_a_workbook_is_read_as_a_spreadsheet_saves_it():
    before, book = campaign.load(FILE), openpyxl.Workbook()
    for name in ("units", "arrivals", "combat"):
        tab = book.create_sheet(name.title())
        tab.append(["My campaign"])
        tab.append([])
        for row in csv.reader(Path(f"mine/{name}.csv").read_text().splitlines()):
            row = [datetime.time(*map(int, c.split(":"))) if ":" in c else c for c in row]
            row = [c.upper() if c in ("blue", "side") else c for c in row]
            tab.append([None, *(float(c) if str(c).isdigit() else c for c in row)])
        edit("scenario.toml", f"{name}.csv", f"all.xlsx#{name}")
    book.save("mine/all.xlsx")
    assert campaign.play(campaign.load(FILE)).events == campaign.play(before).events
    edit("scenario.toml", "#units", "")
    with pytest.raises(CampaignError, match="several tabs fit"):
        campaign.load(FILE)


@pytest.mark.parametrize("name", ["book.ods", "book.xls"])
def test_libreoffice_s_workbooks_keep_merges_formulas_dates_and_errors(name):
    """Each has a title, a total, a remark on a cell, and a hidden tab that would also fit."""
    assert [list(row.cells.values()) for row in read_sheet(HERE / name, UNITS)] == [
        ["1st  Foot", "Blue", "4", "3", "204"],
        ["Königs", "Blue", "5", "3", "0204"],
    ]
    (row,) = read_sheet(HERE / f"{name}#kinds", dict.fromkeys("abcdf", ()))
    assert list(row.cells.values()) == ["1942-04-08", "02:01:00", "#DIV/0!", "0.125", ""]


def test_a_date_that_pandas_saves_with_its_midnight_is_a_date():
    with zipfile.ZipFile(HERE / "book.ods") as book, zipfile.ZipFile("b.ods", "w") as packed:
        content = book.read("content.xml").replace(b'"1942-04-08"', b'"1942-04-09T00:00:00"')
        packed.writestr("content.xml", content)
    (row,) = read_sheet(Path("b.ods#kinds"), {"a": ()})
    assert row.cells["a"] == "1942-04-09"


def test_neither_a_merged_cell_nor_an_unsaved_formula_passes_for_an_empty_one():
    book = openpyxl.Workbook()
    for row in (list(UNITS), ["A", "blue", "=2+2", 3], ["B", "blue", 4]):
        book.active.append(row)
    book.active.merge_cells("D2:D3")
    book.save("b.xlsx")
    one, other = read_sheet(Path("b.xlsx"), UNITS)
    assert (one.cells["attack"], other.cells["turn"]) == ("=2+2", "3")


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (b"<a/>" * 3_000_001 + b"<table:table-row ", "3,000,000 XML tags"),
        (b'<table:table-row table:number-rows-repeated="999999999" ', "100,000 rows"),
    ],
    ids=["tags", "repeats"],
)
def test_a_small_workbook_cannot_unpack_to_a_huge_one(new, cause):
    with zipfile.ZipFile(HERE / "book.ods") as book, zipfile.ZipFile("b.ods", "w", 8) as packed:
        packed.writestr(
            "content.xml", book.read("content.xml").replace(b"<table:table-row ", new, 1)
        )
    with pytest.raises(CampaignError, match=cause):
        read_sheet(Path("b.ods"), UNITS)


def test_a_far_off_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["XFD9"] = 1
    book.save("b.xlsx")
    with pytest.raises(CampaignError, match="256 columns"):
        read_sheet(Path("b.xlsx"), UNITS)


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ('"w.csv"', "date;condition\n8 April;RAIN"),
        ('"w.csv"', "date,weather\n15439,rain"),
        ('"w.toml"', 'format = 1\ndays = [{ date = 1942-04-08, weather = "Rain" }]'),
        ('[{ date = 1942-04-08, condition = "rain" }]', ""),
    ],
)
def test_a_scenario_s_own_weather_script_is_its_default(script, text):
    for name in ("w.csv", "w.toml"):
        Path("mine", name).write_text(text)
    Path("wet.csv").write_text("date,weather\n1942-04-08,rain")
    before = campaign.load(FILE)
    edit("scenario.toml", "[weather]", f"[weather]\nscript = {script}")
    scenario = campaign.load(FILE)
    assert scenario.settings["weather"] == "script"
    assert campaign.play(scenario).events == campaign.play(before.vary(weather="wet.csv")).events
    assert campaign.play(scenario.vary(weather="table")).events == campaign.play(before).events
    assert campaign.play(scenario).events != campaign.play(before).events


def test_a_script_needs_no_table_and_is_in_the_digest():
    Path("short.toml").write_text(
        f'format = 1\nextends = "{FILE}"\nreplace = ["weather.table"]\nweather.script = "w.csv"'
    )
    Path("w.csv").write_text("date,weather\n8 April,rain")
    scenario = campaign.load("short.toml")
    Path("w.csv").write_text("date,weather\n9 April,rain")
    assert campaign.load("short.toml").digest != scenario.digest
    with pytest.raises(CampaignError, match="choose from script, none"):
        scenario.vary(weather="table")
