"""Any input to a parser of ours gives a result or a `CampaignError`."""

import contextlib
import random
import re
import zipfile
from pathlib import Path

import pytest
from desk import FILE, LEGEND, OBJECTS, drawn, edit, infinite, tmx

import campaign
from campaign import CampaignError
from campaign.board.graph import find_hex
from campaign.files.graphs import save_map
from campaign.files.sheets import read_sheet

ROUNDS = 60
ODD = [
    *("", "-1", "0", "9" * 400, "1e999", "nan", "[]", "{}", "[[1]]", "[{}]", '""', "true", "\0"),
    *(
        '"a.csv"',
        '"."',
        '"a.xlsx#"',
        '"0001-01-01"',
        "9999-12-31",
        "\N{SUPERSCRIPT TWO}",
        '"\\u0000"',
    ),
]
SHEETS = {
    "weather": ("fredericksburg", "date,weather\n1862-12-11,fog\n13 Dec,rain\n12/14/62,fog"),
    "supply": ("afrika-korps", "turn,outcome\n3,sunk\n4,arrived"),
    "combat_table": ("afrika-korps", "1d6,1:1,2-1\n" + "".join(f"{n},AE,DE\n" for n in range(7))),
    "europe_allocations": (
        "origins",
        "year,us,france,britain,russia,germany\n" + "".join(f"{n},2,4,6,6,8\n" for n in range(6)),
    ),
}


def fuzz(path, load):
    """Swap words and values for others, in a file that loads. Some results must be refused."""
    assert load()
    dice, loaded = random.Random(1), 0
    parts = re.findall(r'"[^"\n]*"|\[[^][\n]*\]|[\w-]+|\s+|.', path.read_text("utf-8"))
    values = [n for n, part in enumerate(parts) if re.search(r"\w", part)]
    for _ in range(ROUNDS):
        changed = list(parts)
        for _ in range(dice.randint(1, 2)):
            place = dice.choice(dice.choice([values, values, range(len(parts))]))
            new = dice.choice(dice.choice([ODD, parts]))
            changed[place] = f'"{new}"' if parts[place][0] == '"' and dice.random() < 0.5 else new
        path.write_text("".join(changed), "utf-8")
        with contextlib.suppress(CampaignError):
            loaded += bool(load())
    assert loaded < ROUNDS


@pytest.mark.parametrize(
    "name", ["scenario.toml", "mainland.toml", "island.toml", "units.csv", "combat.csv"]
)
def test_a_damaged_scenario(name):
    edit(
        "scenario.toml",
        "[weather]",
        '[weather]\nscript = [{date = 1942-04-08, condition = "rain"}]',
    )
    text = Path("mine", name).read_text()
    Path("mine", name).write_text(re.sub("#.*", "", text))
    fuzz(Path("mine", name), lambda: campaign.load(FILE))


def test_a_damaged_extension():
    Path("a.toml").write_text('format = 1\nextends = "b.toml"\nname = "a.toml"')
    Path("b.toml").write_text(
        f'format = 1\nextends = "{FILE}"\nreplace = ["movement"]\ntitle = "a.toml"'
    )
    fuzz(Path("b.toml"), lambda: campaign.load("a.toml"))


@pytest.mark.parametrize("option", SHEETS)
def test_a_damaged_script_or_chart(option):
    scenario = campaign.load(SHEETS[option][0])
    Path("a.csv").write_text(SHEETS[option][1])
    fuzz(Path("a.csv"), lambda: scenario.vary(**{option: "a.csv"}))


def test_a_damaged_toml_sheet():
    Path("a.toml").write_text('format = 1\nrows = [{ a = 1, b = ["x"] }, { a = { c = 2 } }]')
    fuzz(Path("a.toml"), lambda: read_sheet(Path("a.toml"), {"a": ()}))


def test_a_damaged_workbook():
    def load():
        with zipfile.ZipFile("a.ods", "w") as packed:
            packed.write("content.xml")
        return read_sheet(Path("a.ods"), {"unit": ()})

    with zipfile.ZipFile(Path(__file__).with_name("book.ods")) as book:
        fuzz(Path(book.extract("content.xml")), load)


def test_a_damaged_drawn_map():
    fuzz(Path(tmx([1, 2, 1, 2], 2, 2)), lambda: campaign.load_map("m.tmx", LEGEND))
    fuzz(Path(drawn(OBJECTS)), lambda: campaign.load_map("m.tmx"))
    fuzz(Path(infinite()), lambda: campaign.load_map("m.tmj"))
    save_map(campaign.load_map(drawn(OBJECTS)), "m.json")
    fuzz(Path("m.json"), lambda: campaign.load_map("m.json"))


@pytest.mark.parametrize("name", ["mine/mainland.toml", "mine/island.toml", "afrika-korps"])
def test_any_label_is_a_hex_or_is_refused(name):
    board, dice, found = campaign.load_map(name), random.Random(1), []
    marks = [*"ABGWb0123 -.", "01", "9" * 12, "\N{SUPERSCRIPT TWO}", "\N{EN DASH}", "\xdf"]
    for _ in range(10 * ROUNDS):
        with contextlib.suppress(CampaignError):
            found.append(find_hex(board, "".join(dice.choices(marks, k=dice.randint(0, 4)))))
    assert found
    assert set(found) <= set(board)
