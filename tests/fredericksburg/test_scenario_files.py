"""Edited copies of the scenario file: what an edit changes, and how a bad one is refused."""

import pytest
from story import SHIPPED, Story, save_on_map, valley

import campaign

BURNS = '{ id = "Burns", kind = "infantry", strength = 4, attached = true, parent = "Willcox" }'
CUTTS = (
    '{ id = "Cutts", kind = "artillery", strength = 2, parent = "Pendleton", long_range = true }'
)
RANSOM = "brigades = { Ransom = 2, Cooke = 2 }"
NIGHT = 'night_turns = ["night 1", "night 2"]'
SICKLES = 'date = 1862-11-25, time = "6 PM", hex = "JJ19"'
UNION, CONFEDERATE = r"order_of_battle\.union\[\d+\]", r"order_of_battle\.confederate\[\d+\]"
ENTRY = r"appearance\.entries\[\d+\]"


def many(count, kind, strength=0):
    line = f'{{{{ id = "Extra {{}}", kind = "{kind}", strength = {strength}, parent = "Hunt" }}}}'
    return ", ".join([BURNS, *map(line.format, range(count))])


# The text to replace, its replacement, and the place and cause that the refusal must give.
FAULTS = [
    ('ruleset = "fredericksburg"', 'ruleset = "fredricksburg"', 'ruleset: .*"fredericksburg"'),
    ('map = "fredericksburg"', 'map = "fredricksburg"', 'map: .*mean "fredericksburg"'),
    ('map = "fredericksburg"', 'map = "lost.toml"', "map: .*lost.toml: no such file"),
    ("[base_rules]", "[base_rule]", 'unknown key "base_rule" .*"base_rules"'),
    ("last = 1863-01-31", "last = 1862-01-31", "calendar.*last: must be from the first date"),
    ("last = 1863-01-31", "last = 1963-01-31", "calendar.*last: .*3,660 dates"),
    ("first = 1862-11-18", 'first = "18/11/1862"', "calendar.first: expected a date"),
    ("= 1863-01-27", "= 1863-01-29", "calendar.*last_announcement: .*after the last date"),
    ("battle_days = 4", "battle_days = 0", "calendar.*battle_days: must be from 1 to 30, not 0"),
    (NIGHT, 'night_turns = ["6 PM"]', "calendar.*turns, each named once"),
    (NIGHT, f"night_turns = {[str(n) for n in range(44)]}", "calendar.*1 to 48 turns"),
    ("union_stacking = 2", "union_stacking = 0", "variant_rules.*union_stacking: .*1 to 40"),
    ("union_stacking = 2", "union_stacking = 2.5", "variant_rules.union_stacking: .*whole"),
    ("forts_north = 5", "forts_north = -1", "variant_rules.*forts_north: .*0 to 200"),
    ("long_range = 3", "long_range = 4", "variant_rules.*long_range: .*1 to 3"),
    ("retreat = 2", "retreat = 0", "base_rules.*retreat: .*1 to 10"),
    ("road_bonus = 4", "", "base_rules.road_bonus: missing"),
    ("woods = { cost = 2", "woods = { cost = 0", "terrain.types.woods.*cost: .*1 to 20"),
    ("\nhill = {", "\nhills = {", r'map: .*: [A-Z]+\d+: unknown terrain "hill" .*"hills"'),
    ("water = true, ", "", r"map: .*: [A-Z]+\d+: all land must lie in one of the regions"),
    ('["1-3", "1-2"', '["1-2", "1-3"', "combat.*columns: .*worst to the best"),
    ('["1-3", "1-2"', '["1 to 3", "1-2"', 'combat.*columns: "1 to 3" is not odds'),
    ('["AE",  "ARd", ', '["AE", ', r"combat.*rows\[5\]: 7 results for 8 columns"),
    ('["AE", ', '["AX", ', r'combat.*rows\[5\]: unknown result "AX"'),
    ('defender = ["eliminate"]', 'defender = ["kill"]', r"combat.results.DE.defender\[0\]: "),
    ("january =", "janury =", 'weather.*unknown month "janury" .*"january"'),
    ("january =", "february =", "weather.table: january is on the calendar"),
    ('["rain", "fog", "fog", "clear", "clear", "clear"]', "[]", "weather.*december: give a"),
    ('"rain", "fog", "fog"', '"rain", "fog", "frog"', 'weather.*december: .*"frog" .*"fog"'),
    ('"shortens_range"', '"short_range"', 'weather.conditions.fog.today.*"shortens_range"'),
    ("clear = {}\nfog", 'snow = { today = ["mud"] }\nclear = {}\nfog', "weather.*conditions"),
    ("margin = 0", "margin = 1", "victory.*levels: .*rising margin, from 0"),
    ("margin = 3", "margin = 2", "victory.*levels: .*rising margin"),
    ('"Burns", kind = "infantry"', '"Burns", kind = "infantery"', f'{UNION}.kind: .*"infantry"'),
    (BURNS, BURNS.replace("strength = 4, ", ""), f"{UNION}.*strength: .*need one"),
    (BURNS, BURNS.replace("= 4", "= 100"), f"{UNION}.*strength: .*0 to 99"),
    (BURNS, BURNS.replace("Burns", "Getty"), f'{UNION}.id: "Getty" names two counters'),
    (BURNS, BURNS.replace("Willcox", "Wilcox"), f'{UNION}.parent: .*mean "Willcox"'),
    (BURNS, BURNS.replace("Willcox", "Slocum"), f'{UNION}.parent: .*earlier headquarters "Slocum"'),
    (BURNS, BURNS.replace("Willcox", "Hancock"), f"{UNION}.parent: .*earlier headquarters"),
    (BURNS, BURNS.replace(', parent = "Willcox"', ""), 'appearance.entries: "Burns" has no parent'),
    (BURNS, BURNS.replace(" }", ", brigades = { Poe = 4 } }"), f"{UNION}.brigades: only Confed"),
    (BURNS, BURNS.replace(" }", ', gift = "hides_stack" }'), f"{UNION}.*gift: only a head"),
    ('"Boat 2", kind', '"Boat 2", gift = "shifts_column", kind', f"{UNION}.*gift: only a head"),
    ('"II Corps", kind', '"II Corps", strength = 1, kind', f"{UNION}.*strength: .*others have"),
    ('"II Corps", kind', '"II Corps", only = "attached", kind', f"{UNION}.only: .*every game"),
    (BURNS, many(2000, "infantry", 1), "order_of_battle.union: .*2,000 counters"),
    (BURNS, many(60, "corps"), "order_of_battle.union: .*60 leaders"),
    (BURNS, many(10, "grand_division"), "order_of_battle.union: the limit is 14"),
    ('id = "Cutts"', 'id = "Burns"', f'{CONFEDERATE}.id: "Burns" names two counters'),
    (RANSOM, RANSOM.replace("Cooke", "Law"), f'{CONFEDERATE}.*"Law\'s Brigade" names two'),
    (RANSOM, RANSOM.replace("= 2 }", "= 3 }"), f"{CONFEDERATE}.*brigades: .*add up to 4"),
    (RANSOM, "brigades = { Ransom = 4, Cooke = 0 }", f"{CONFEDERATE}.*brigades: .*1 or more"),
    (CUTTS, CUTTS.replace(" }", ", brigades = { Ross = 2 } }"), f"{CONFEDERATE}.*only infantry"),
    (CUTTS, '{ id = "Cutts", kind = "pontoon", parent = "Lee" }', f"{CONFEDERATE}.*Union"),
    ('units = ["Sickles"]', 'units = ["Sickels"]', f'{ENTRY}.units: .*mean "Sickles"'),
    ('units = ["Sickles"]', 'units = ["Averell"]', f'{ENTRY}.units: "Averell" appears twice'),
    (SICKLES, SICKLES.replace("6 PM", "7 PM"), f'{ENTRY}.arrives.time: unknown turn "7 PM"'),
    (SICKLES, SICKLES.replace("JJ19", "JJ91"), f'{ENTRY}.arrives.hex: .*off the map .*"JJ19"'),
    (SICKLES, SICKLES.replace("JJ19", "A4"), f"{ENTRY}.arrives.hex: A4 is in a river"),
    (SICKLES, SICKLES.replace("-11-", "-12-"), f"{ENTRY}.*arrives"),
]


def edited(folder, old, new, encoding="utf-8"):
    assert old in SHIPPED
    path = folder / "mine.toml"
    path.write_text(SHIPPED.replace(old, new, 1), encoding)
    return path


@pytest.mark.parametrize(("old", "new", "refusal"), FAULTS, ids=[it[1][:60] for it in FAULTS])
def test_a_fault_is_refused_with_its_file_place_and_cause(tmp_path, old, new, refusal):
    with pytest.raises(campaign.CampaignError, match=f"^mine.toml: {refusal}"):
        campaign.load(edited(tmp_path, old, new))


@pytest.mark.parametrize(
    ("map_text", "refusal"),
    [
        (valley().replace("north =", "nord ="), "A1: all land must lie in one of the regions"),
        (valley(ford="C10").replace("ford =", "fjord ="), 'C10: unknown feature "fjord" .*"ford"'),
        (valley(ford="C9"), "C9: .*ford"),
    ],
    ids=["region", "feature", "dry ford"],
)
def test_a_map_that_does_not_suit_the_rules_is_refused(tmp_path, map_text, refusal):
    with pytest.raises(campaign.CampaignError, match=f"^story.toml: map: valley.toml: {refusal}"):
        campaign.load(save_on_map(tmp_path, map_text))


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("", "", "utf-16"),
        ('hex = "JJ19"', 'hex = "jj-19"', "utf-8"),
        ('kind = "infantry"', 'kind = "Infantry"', "utf-8"),
        ("first = 1862-11-18", 'first = "1862-11-18"', "utf-8"),
    ],
)
def test_another_spelling_of_the_same_file_plays_the_same_game(tmp_path, old, new, encoding):
    def opening(scenario):
        game = Story(campaign.Game(scenario, seed=1)).until("announcement")
        game.game.apply(game.listed()[0])
        return game.until(date="Nov 20").game.events

    theirs = opening(campaign.load(edited(tmp_path, old, new, encoding)))
    assert theirs == opening(campaign.load("fredericksburg"))


def test_an_edited_table_changes_the_game(tmp_path):
    scenario = campaign.load(edited(tmp_path, '"minor victory"', '"close call"'))
    game = Story(campaign.Game(scenario))
    game.finish()
    assert game.counts() == [(8, 9, "close call")]


def test_the_files_supply_range_is_the_options_default(tmp_path):
    assert campaign.load("fredericksburg").options == {
        "weather": "table",
        "supply": "road",
        "supply_range": 5,
        "pontoon_delay": 0,
        "artillery": "attached",
        "leftovers": "none",
        "handicap": 0,
    }
    scenario = campaign.load(edited(tmp_path, "supply_range = 5", "supply_range = 7"))
    assert scenario.options["supply_range"] == 7


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"wether": "none"}, 'mean "weather"'),
        ({"weather": "tabel"}, 'weather: .*mean "table"'),
        ({"supply": "roads"}, 'supply: .*mean "road"'),
        ({"artillery": "alternate"}, 'artillery: .*mean "alternative"'),
        ({"supply_range": -1}, "supply_range: .*0 to 100"),
        ({"pontoon_delay": 366}, "pontoon_delay: .*-365 to 365"),
    ],
)
def test_a_bad_option_names_the_nearest_or_its_range(options, refusal):
    with pytest.raises(campaign.CampaignError, match=refusal):
        campaign.load("fredericksburg").vary(**options)
