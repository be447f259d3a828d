"""`casino score`, on cards as people save them."""

import csv
import io
import re
from itertools import zip_longest
from unittest.mock import patch

import pytest

from casino_web.odds.strategy.card import costs_of
from tests.helpers import EUROPEAN, FIVE_CARD, QUICK, STRIP, figures

UPS = "2,3,4,5,6,7,8,9,10,A"


@pytest.fixture(scope="module", autouse=True)
def each_card_is_priced_once():
    """Most of these files are one card in other words, and reading them is what is tested."""
    known = {}

    def costs(card):
        if (key := (card.rules, frozenset(card.own.items()))) not in known:
            known[key] = costs_of(card)
        return known[key]

    with patch("casino_web.odds.analysis.costs_of", costs):
        yield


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


def as_text(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def turned(text):
    return as_text(zip_longest(*rows_of(text), fillvalue=""))


def as_a_list(text, heading, record):
    (_, *ups), *rows = rows_of(text)
    cells = ((hand, *cell) for hand, *codes in rows for cell in zip(ups, codes, strict=True))
    return as_text([heading.split(), *(record(*cell) for cell in cells)])


def typed(hand):
    return hand.split() if " " in hand else ["pair", hand.split(",")[0]]


def tables_of(text):
    """Its hard, soft and pair tables, with bare numbers under wordy headings."""
    (_, *ups), *rows = rows_of(text)
    titles = {"hard": "Hard totals (no ace)", "soft": "Your soft hands", "pair": "Pairs (split?)"}
    return [
        [[title, *ups], *([typed(hand)[1], *codes] for hand, *codes in rows if kind in typed(hand))]
        for kind, title in titles.items()
    ]


def side_by_side(text):
    """The soft table and then the pairs are beside the hard one, and a key is beside them."""
    hard, soft, pairs = tables_of(text)
    key = [["Key"], ["H", "Hit"], ["Ds", "Double if allowed, else stand"], ["P", "Split"]]
    lines = zip_longest(hard, [*soft, [], *pairs], key, fillvalue=[])
    return as_text([cell for part in line for cell in [*part, *[""] * 12][:12]] for line in lines)


def with_questions(text):
    """Splitting and surrender have tables of yes and no, as on many printed cards."""
    hard, soft, (heading, *pairs) = tables_of(text)
    answers = [[hand, *("Y" if code == "P" else "N" for code in codes)] for hand, *codes in pairs]
    gives_up = [[hand, *("SUR" * ("R" in c) for c in codes)] for hand, *codes in hard[1:]]
    hard = [[cell.replace("Rh", "H") for cell in row] for row in hard]
    title = ["Six decks, double after split, late surrender"]
    surrender = [["Late surrender"], ["Total", *heading[1:]], *gives_up]
    key = [["Y", "Split the pair"], ["N", "Don't split"], ["SUR", "Surrender"]]
    return as_text([title, heading, *answers, *soft, *hard, [], *surrender, [], *key])


AS_SAVED = {
    "turned": turned,
    "turned, in sections": lambda text: "\n".join(turned(as_text(t)) for t in tables_of(text)),
    "a list": lambda text: as_a_list(text, "Player Dealer Move", lambda *cell: cell),
    "a list with types and figures": lambda text: as_a_list(
        text,
        "Upcard Total EV Action Type",
        lambda hand, up, code: [up, typed(hand)[1], "-2", code, typed(hand)[0]],
    ),
    "a column of types": lambda text: as_text(
        [*typed(hand.replace("hand", "type value")), *codes] for hand, *codes in rows_of(text)
    ),
    "side by side": side_by_side,
    "tables of yes and no": with_questions,
    "a title about soft 17": lambda text: "Dealer stands on soft 17\n" + text.replace("hard ", ""),
    "a key that is back to front": lambda text: f"D/S: double or stand\n{text}Hit,H,Stand,S",
    "headings in the plural": lambda text: in_sections(text).replace("Pairs", "Splits\nhand"),
    "an ace in the corner": lambda text: in_sections(text).replace("Soft totals", f"Ace,{UPS}"),
    "Aces for a heading": lambda text: in_sections(text).replace("Soft totals", f"Aces,{UPS}"),
    "a key on top": lambda text: "H = hit; P = split\nP,Split\n" + text.replace("hard ", ""),
    "a gap between columns": lambda text: as_text([*r[:6], "", *r[6:]] for r in rows_of(text)),
    "an empty column": lambda text: as_text([r[0], "", *r[1:]] for r in rows_of(text)),
    "decimals": lambda text: re.sub(r"(?m)^hard (\d+)", r"\1.0", text),
    "marked as text": lambda text: re.sub(r'"(\w+),(\w+)"', r"'\1-\2", text),
    "ranges in an old encoding": lambda text: in_ranges(text).encode("cp1252"),
    "aces as 11": lambda text: text.replace(",A\n", ",11\n").replace('"A,A"', "1111"),
    "P8,8 without quotes": lambda text: re.sub(r'"(\w+,\w+)"', r"P\1", text),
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
    "a date on top": lambda text: f"01/03/2027\n{text}",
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


@pytest.mark.parametrize("case", figures("cards")["cases"], ids=lambda case: case["name"])
def test_a_card_as_people_write_it_scores_as_it_is_meant_or_is_refused_by_its_cause(score, case):
    causes = {"bare totals": "hard or soft", "moves as": "numbers are no moves", "a row": "Row 3"}
    semicolons = with_delimiter(case["file"], ";").encode("utf-8-sig")
    for file in (case["file"], semicolons, f"My card\n\n{case['file']}"):
        if "means" in case:
            assert score(file).json == score(case["means"]).json
        elif "My card" not in str(file):
            assert causes[next(filter(case["name"].startswith, causes))] in score(file).refusal


def test_a_split_that_needs_a_double_to_follow_is_not_made_where_none_may(score):
    table, card = "blackjack/custom --no-double-after-split", "hand,5,6\n44,Ph,Y/N\n8,S,S"
    assert score(card, table).json == score("hand,5,6\n44,H,S\n8,S,S", table).json


def test_a_hand_without_quotes_or_moves_is_not_taken_for_the_dealers_cards(score):
    rows = "9,,H\n12,H,H"
    assert score(f"hand,5,6\nA,A,,\nA,7,,\n{rows}").json == score(f"hand,5,6\n{rows}").json


def test_a_plain_d_is_dh_in_a_card_that_also_writes_ds(score):
    assert score("hand,3,4\nA7,D,Ds").json == score("hand,3,4\nA7,Dh,Ds").json


def test_no_row_of_moves_is_passed_over_wherever_it_is_put(score, clean):
    rows = clean.splitlines()
    for stray in ("odd,H,S", ",,,H", "H,H,H,H", "16 S S H H", f"{',' * 13}odd,S,H", "Soft,Y,N"):
        for at in (1, 9, len(rows)):
            text = "\n".join([*rows[:at], stray, *rows[at:]])
            assert f"Row {at + 1}" in score(text).refusal, (stray, at)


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
    assert "'Insurance No'" in score(f"{clean}\nInsurance,No").json["notes"][0]
    assert "Never split tens" in score(f"{clean}\nNever split tens").json["notes"][0]
    assert "'H Halten'" in score(f"{clean}\nH,Halten").json["notes"][0]
    assert "passed over" not in score(in_sections(clean), flags="").out


@pytest.mark.parametrize(
    "key",
    [
        "Dh = Double, otherwise hit, Ds = Double, otherwise stand",
        "Dh,Double or hit,Ds,Double or stand",
        "Hit,H,Stand,S,Double or hit,D",
        "H - Hit,S - Stand",
        "Surrender,,,S,Stand",
    ],
)
def test_a_key_with_the_usual_meanings_changes_nothing(score, clean, key):
    assert score(f"{clean}\n{key}").json["cost"] == score(clean).json["cost"]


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
        (f"hand,{UPS}\n8-Aug,P", "Row 2, column 1: '8-Aug' is a date or a time."),
        ("hand,02. Jun,7\n16,S,H", "Row 1, column 2: '02. Jun' is a date or a time."),
        (f"hand,{UPS}\n10-6,H", "'10-6' is not a hand."),
        (f'hand,{UPS}\n"10,2",H', "'10,2' is not a hand."),
        (f"hand,{UPS}\n,H,H", "Row 2, column 1: '' is not a hand."),
        ("hand,2,X,4\n16,S,S,S", "Row 2, column 3 has the code 'S', but no dealer's card above"),
        ("16,S,S,S", "Row 1, column 2 has the code 'S', but no dealer's card above"),
        ("hand,any\na tie,W", "No strategy card for this table"),
        ("", "No strategy card"),
        (b"PK\x03\x04\x00\xff\xfe" * 9999, "is a workbook. Save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "is a workbook"),
        ("16,0,0,1\n15,0,1,1", "numbers for its moves"),
        ("hand,6\n88,S\n\nS,Split", "Row 4 gives 'S' a meaning of its own"),
        ("H = hit, D = draw\nhand,7\n16,D", "Row 1 gives 'D' a meaning of its own"),
        ("hand,7\n16,H\n\nH,Hold", "Row 4 gives 'H' a meaning of its own"),
        ("hand,7\n11,R\nR = Raise", "Row 3 gives 'R' a meaning of its own"),
        ("hand,7\n99,DS\nDS: Don’t split", "Row 3 gives 'Ds' a meaning of its own"),
        ("hand,6\n88,S\n\nHit,H,Split,S", "Row 4 gives 'S' a meaning of its own"),
        (f"Aces,{UPS}\n8,S", "'8' is not a hand under the heading “soft”"),
        (f"hand,{UPS}\n16,Y", "'Y' is a yes or a no"),
        (f"hand,{UPS}\n13,S\n13,H", "say which hands are hard, soft or pairs"),
        (f"Pairs,{UPS}\n16,P", "'16' is not a hand under the heading “pair”"),
        ('hand,2,3\n12,H,H\n"Note\n13,S,S\n14,S,S', "Row 3 has moves"),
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
