"""`casino score`, on cards as people save them."""

import csv
import io
import re

import pytest

from tests.helpers import EUROPEAN, FIVE_CARD, QUICK, STRIP

UPS = "2,3,4,5,6,7,8,9,10,A"


@pytest.fixture
def score(casino, tmp_path):
    def score(text, table=STRIP, flags="--json"):
        (file := tmp_path / "card.csv").write_bytes(text if type(text) is bytes else text.encode())
        return casino(f"score {table} {file} {flags}")

    return score


@pytest.fixture
def clean(casino):
    """The Strip chart, but for one cell in each of its parts."""
    text = casino(f"chart {STRIP} --csv").out
    text = text.replace("hard 12,H", "hard 12,S").replace("soft 18,S,Ds", "soft 18,S,Dh")
    return text.replace('"10,10",S,S,S,S,S', '"10,10",S,S,S,S,P')


def with_delimiter(text, delimiter):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def in_sections(text):
    text = re.sub(r'(?m)^(hard |soft |"\w+,)|"', "", text).replace("hand,", "Hard totals,")
    text = text.replace("\n13,H,H,H,Dh", "\n\nSoft totals\n13,H,H,H,Dh")
    return text.replace("\n2,P", f"\nPairs,{UPS}\n2,P")


def in_ranges(text):
    text = re.sub(r"hard 5(,.*\n)(.*\n){3}", r"8 or less\1", text)
    text = re.sub(r"hard 13(,.*\n).*\n", r"13–14\1", text)
    text = re.sub(r"hard 17(,.*\n)(.*\n){2}", r"17+\1", text)
    text = re.sub(r"soft 13(,.*\n).*\n", r"A2-A3\1", text)
    return re.sub(r'"2,2"(,.*\n).*\n', r'"2,2 to 3,3"\1', text)


AS_SAVED = {
    "semicolons": lambda text: with_delimiter(text, ";"),
    "tabs": lambda text: with_delimiter(text, "\t"),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "Unicode text": lambda text: with_delimiter(text, "\t").encode("utf-16"),
    "a title in an old encoding": lambda text: f"José's card\n{text}".encode("cp1252"),
    "capitals": str.upper,
    "small letters": str.lower,
    "a title": lambda text: (
        f"My card; hard, soft and pairs\nDecks;6\n\n{with_delimiter(text, ';')}"
    ),
    "a key": lambda text: f"{text}\nH,Hit\nS,Stand\nNever take insurance\n",
    "empty rows": lambda text: text.replace("\n", "\n,,,,,,,,,,\n\n"),
    "empty columns": lambda text: re.sub(r"(?m)^(.+)$", r",\1,,", text),
    "notes": lambda text: text.replace(",A\n", ",A,Notes\n").replace("Rh,Rh\n", "Rh,Rh,ouch\n"),
    "spaces": lambda text: re.sub(r",(?=[HSDPR])", " , ", text),
    "old line ends": lambda text: text.replace("\n", "\r"),
    "T for 10": lambda text: text.replace("10,10", "T,T").replace(",10,A", ",T,Ace"),
    "A7": lambda text: re.sub(r"soft (\d+)", lambda found: f"A{int(found[1]) - 11}", text),
    "A,7 without quotes": lambda text: re.sub(r"soft (\d+)", lambda m: f"A,{int(m[1]) - 11}", text),
    "pairs without quotes": lambda text: text.replace('"', ""),
    "88": lambda text: re.sub(r'"(\w+),(\w+)"', r"\1\2", text),
    "8-8": lambda text: re.sub(r'"(\w+),(\w+)"', r"\1-\2", text),
    "pair of 8s": lambda text: re.sub(r'"(\d+),\d+"', r"Pair of \1s", text),
    "pairs taken for numbers": lambda text: text.replace('"10,10"', "10.1").replace('"8,8"', "8.8"),
    "H16 and S18": lambda text: text.replace("hard ", "H").replace("soft ", "S"),
    "bare totals": lambda text: text.replace("hard ", ""),
    "D for Dh": lambda text: text.replace("Dh", "D").replace("Rh", "R").replace("Ds", "D/S"),
    "words": lambda text: text.replace(",H", ",Hit").replace(",S", ",Stand").replace(",P", ",SP"),
    "no corner": lambda text: text.removeprefix("hand,"),
    "a row twice": lambda text: text + "13-14,S,S,S,S,S,H,H,H,H,H\n",
    "sections": in_sections,
    "ranges": in_ranges,
}


@pytest.mark.parametrize("table", [STRIP, EUROPEAN, FIVE_CARD, QUICK, "war/casino"])
def test_a_tables_own_chart_costs_nothing(casino, score, table):
    found = score(casino(f"chart {table} --csv").out, table).json
    assert (found["cost"], found["cells"], found["notes"]) == (0, [], [])
    assert found["expected_return"] == found["chart_return"]


def test_the_cells_come_costliest_first_and_make_up_the_cost(score, clean):
    found = score(clean).json
    assert [[cell[key] for key in ("hand", "up", "yours", "chart")] for cell in found["cells"]] == [
        ["10,10", "6", "P", "S"],
        ["hard 12", "2", "S", "H"],
        ["soft 18", "3", "Dh", "Ds"],
    ]
    assert sum(cell["cost"] for cell in found["cells"]) == pytest.approx(found["cost"])
    assert found["chart_return"] - found["expected_return"] == pytest.approx(found["cost"])


def test_a_card_as_people_save_it_gives_the_same_answer_as_a_clean_one(score, clean):
    expected = score(clean).json
    for name, save in AS_SAVED.items():
        assert save(clean) != clean, name
        notes = ["Only cells are read, so this was passed over: 'Never take insurance'."]
        assert score(save(clean)).json == expected | {"notes": notes * (name == "a key")}, name


def test_a_missing_cell_follows_the_chart_and_the_answer_says_so(score, clean):
    holed = clean.replace("hard 9,H,Dh", "hard 9,H,")
    assert score(holed).json["cost"] == score(clean).json["cost"]
    assert (
        "follows the chart in the 1 cell missing from it: hard 9 v 3." in score(holed, flags="").out
    )


def test_a_column_can_stand_for_a_range_of_up_cards(score):
    ranges, singles = "hand,2-6,7-A\n12-16,S,H", f"hand,{UPS}\n12-16,S,S,S,S,S,H,H,H,H,H"
    assert score(ranges).json == score(singles).json


def test_a_rule_in_words_is_not_dropped_in_silence(score, clean):
    printed = score(f"My card\n{clean}\nAlways take insurance", flags="").out
    assert "this was passed over: 'Always take insurance'." in printed
    assert "Always take insurance" in score(f"{clean}\nAlways take insurance").json["notes"][0]
    assert "passed over" not in score(in_sections(clean), flags="").out


def test_the_strip_card_at_european_risks_a_second_bet_against_her_blackjack(casino, score):
    found = score(casino(f"chart {STRIP} --csv").out, EUROPEAN).json
    hands = [f"{cell['hand']} v {cell['up']}" for cell in found["cells"]]
    assert hands == ["hard 11 v 10", "8,8 v A", "A,A v A", "8,8 v 10"]


def test_surrendering_ties_at_war_has_its_known_edge(score):
    found = score("hand,any\na tie,R", "war/casino").json
    assert found["expected_return"] == pytest.approx(-23 / 311 / 2)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"Mine\nhand,{UPS}\n16,S,S,X", "Row 3, column 4 (hard 16 v 4): 'X' is not a code."),
        (
            f"hand,{UPS}\n13-16,S,S\n\nhard 15,S,H",
            "Row 4, column 3 (hard 15 v 3) says H, but row 2, column 3 says S.",
        ),
        ("hand,10,K\n16,H,S", "Row 2, column 3 (hard 16 v 10) says S, but row 2, column 2 says H"),
        (f"hand,{UPS}\n16,P", "(hard 16 v 2): 'P' splits, and only a pair can be split."),
        (f"hand,{UPS}\n8-Aug,P", "Row 2, column 1: '8-Aug' is not a hand."),
        (f"hand,{UPS}\n10-6,H", "'10-6' is not a hand."),
        (f'hand,{UPS}\n"10,2",H', "'10,2' is not a hand."),
        (f"hand,{UPS}\n,H,H", "Row 2, column 1: '' is not a hand."),
        ("hand,2,X,4\n16,S,S,S", "Row 2, column 3 has the code 'S', but no dealer's card above"),
        ("16,S,S,S", "Row 1, column 2 has the code 'S', but no dealer's card above"),
        ("hand,any\na tie,W", "No strategy card for this table"),
        ("", "No strategy card"),
        (b"PK\x03\x04\x00\xff\xfe" * 99, "Save it as CSV"),
        (" " * 65_537, "over 64 KiB"),
    ],
    ids=lambda text: repr(text)[:40],
)
def test_a_fault_is_refused_with_its_place(score, text, says):
    assert says in score(text).refusal


def test_a_file_of_just_64_kib_is_read(score, clean):
    assert score(clean.ljust(65_536, "\n")).json == score(clean).json


def test_a_card_that_does_not_suit_the_table_is_refused(casino, score, clean):
    assert "none is face up" in score(clean, FIVE_CARD).refusal
    assert "has no chart" in score(clean, "war/even").refusal
    assert "No such file" in casino(f"score {STRIP} nowhere.csv").refusal
