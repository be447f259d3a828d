"""Generated input to every field, argument, cookie and option: no crash, and the money adds up."""

import json
import re
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from casino_web.cli import main
from casino_web.engine.shuffle.proof import Proof, write_proof
from casino_web.engine.tables import TABLES
from tests.helpers import seeded_account
from tests.visitor import Visitor, cents

NEAR_MISSES = [
    *("", " ", "0", "1", "2", "-1", "8", "25", "1e9", "NaN", "9" * 400, "9" * 19, "٣", "\x00", "²"),
    *("A", "T,6", "8 8", "A A A A A", "K Q J", "2 " * 30, "4,4,4,4,4,4,4,4,4,16", "0," * 9 + "1"),
    *("deal", "hit", "stand", "split", "insure", "war", "reset", "max", "off", "show", "weak"),
    *("pairs", "21+3=5", "tie=", "AS AS", "85%"),
    *("True", "6:5", "9-11", "hard 16 v 10", "<b>", "%", "../", "\r\nX: y", *TABLES),
]
values = st.sampled_from(NEAR_MISSES) | st.text(max_size=30)
sharing = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])

FORM_PAGES = [
    *(f"/{table}" for table in TABLES),
    *("/", "/shuffles", "/blackjack/custom/rules", "/train/strategy", "/train/true-count"),
    *("/train/count-plays", "/train/countdown?start=1&at=60"),
    *("/learn/goal?step=3", "/learn/splitting", "/learn/rules", "/train/rule?rule=2"),
    *("/blackjack/strip/layout", "/war/casino/layout", "/daily", "/strategy/mine"),
    *("/practice", "/practice?table=blackjack/quick"),
]
ARGUMENTS = {
    "/war/even": "bet earlier",
    "/blackjack/custom/rules": "penetration peek max_hands",
    "/history": "table before",
    "/shuffles": "before",
    "/strategy": "table decks",
    "/strategy/mine": "table card tap start",
    "/strategy/score": "table card tap",
    "/practice": "table",
    "/daily": "date",
    "/daily/calendar": "date",
    "/daily/misses": "date answered question",
    "/odds": "table hand up removed decks surrender",
    "/train/strategy": "table focus spot answered question",
    "/train/mastery": "table",
    "/train/habit": "habit answered question",
    "/train/rule": "rule answered question",
    "/learn/doubling": "step tried",
    "/learn/goal": "step tried",
    "/train/count-plays": "spot answered question",
    "/train/running-count": "length group pace at start question answered",
    "/train/countdown": "group at start question",
    "/train/true-count": "decks answered question",
}


@pytest.mark.long
def test_any_form_input(visitor):
    index, handed_out = st.integers(0, 999), [100_000]

    @sharing
    @given(
        st.sampled_from(FORM_PAGES), index, st.dictionaries(index, values | st.none(), max_size=2)
    )
    def post(path, button, spoiled):
        buttons = visitor.get(path).soup.select("form[method=post] button")
        # Cashing out has tests of its own; here it would only end the play.
        if labels := [each.get_text().strip() for each in buttons if each.get_text() != "Cash out"]:
            label = labels[button % len(labels)]
            names = sorted(visitor.page.form(label)[1])
            changes = {names[field % len(names)]: value for field, value in spoiled.items()}
            before = visitor.account()
            assert visitor.press(label, **changes).status == 200
            if visitor.account().start > before.start:
                assert before.broke
                handed_out.append(100_000 - before.bankroll)

    visitor.play("war/simple")
    post()
    account = visitor.account()
    at_stake = account.round.staked if account.open_table else 0
    won = sum(cents(row["net"]) for row in visitor.history())
    assert account.bankroll + at_stake == sum(handed_out) + won


@pytest.mark.long
@sharing
@given(st.sampled_from(sorted(ARGUMENTS)), st.data())
def test_any_query(visitor, path, data):
    query = data.draw(st.dictionaries(st.sampled_from(ARGUMENTS[path].split()), values))
    page = visitor.get(path, **query)
    assert page.status in (200, 400)
    assert page.bankroll == 100_000 if page.status == 200 else page.text
    assert "nan" not in page.text_of(".values, .finishes").lower()


@sharing
@given(
    values, st.sampled_from(["/", "/history/", "/shuffles/", "/saved-game/", "/static/v000000/"])
)
def test_any_address(visitor, text, prefix):
    assert visitor.get(prefix + "x" + quote(text)).status == 404


@pytest.mark.long
@sharing
@given(st.integers(0, 700), st.integers(0, 40), values)
def test_any_cookie(app, at, cut, text):
    visitor = Visitor(app)
    visitor.get("/")
    visitor.cookie = visitor.cookie[:at] + quote(text) + visitor.cookie[at + cut :]
    assert visitor.get("/war/even").bankroll == 100_000


OPTIONS = {
    "replay": {"--cards": "8 8 6 T 3 T T", "--bet": "10", "--bankroll": "50", "--moves": "hit"},
    "odds": {"--hand": "T,6", "--up": "T", "--unseen": "4,4,4,4,4,3,4,4,4,14"},
    "simulate": {"--rounds": "5", "--seed": "1", "--cores": "1"},
    "edge": {},
}
RULE_OPTIONS = ["--decks", "--soft-17", "--blackjack-pays", "--double", "--max-hands"]
FURTHER = {
    "replay": ["--spots", "--others", "--side"],
    "edge": ["--side", "--gone", "--penetration"],
}


@pytest.mark.long
@sharing
@given(st.sampled_from(sorted(OPTIONS)), st.sampled_from([*TABLES, "poker"]), st.data())
def test_any_command_option(capsys, command, table, data):
    names = st.sampled_from([*OPTIONS[command], *FURTHER.get(command, ())] * 3 + RULE_OPTIONS)
    options = OPTIONS[command] | data.draw(st.dictionaries(names, values, max_size=2))
    assert_json_or_one_line(capsys, command, table, options)


def assert_json_or_one_line(capsys, command, table, options):
    status = main([command, table, "--json", *(f"{k}={v}" for k, v in options.items())])
    out, err = capsys.readouterr()
    if status:
        assert (status, out, err.count("\n")) == (2, "", 1)
    else:
        json.loads(out, parse_constant=pytest.fail)


@pytest.mark.long
@sharing
@given(st.data())
def test_any_shuffle_file(tmp_path, capsys, data):
    _, shuffle = seeded_account().shoe.deck_for("war/even", TABLES["war/even"].rules)
    fields = json.loads(write_proof(Proof(shuffle, shuffle.commitment, tuple(shuffle.order()), ())))
    junk = st.recursive(
        values | st.integers() | st.floats() | st.none() | st.booleans() | st.just("\ud800"),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.sampled_from(["position", "cards"]), inner)
        ),
        max_leaves=4,
    )
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(junk)
    (tmp_path / "file").write_text(json.dumps(fields))
    status = main(["verify", str(tmp_path / "file")])
    out, err = capsys.readouterr()
    assert (status in (0, 1, 2), (out + err).count("\n")) == (True, 1)


PLANNER = {
    "/plan": "bankroll bet hours pace goal mistakes",
    "/plan/counting": "bankroll bet ramp sit_out pace spread risk",
    "/train/checkout": "table count",
    "/train/true-count": "count ruler",
    "/train/countdown": "count",
    "/train": "count",
}
PLANS = st.sampled_from(
    [
        *("0", "1", "0.01", "10", "40", "285", "999", "-999", "10,000", "9" * 30, "2.5", "1:0"),
        *("-999:0", "-999:0,999:1", "0:1000", "1:2 2:4", "::", "1:1," * 50, "ko", "zen", "off"),
    ]
)


@pytest.mark.long
def test_any_question_to_the_planner_and_any_answer_in_a_checkout(visitor):
    @sharing
    @given(st.sampled_from(sorted(PLANNER)), st.sampled_from(["", "war/casino"]), st.data())
    def ask(path, table, data):
        names = st.sampled_from(PLANNER[path].split())
        query = data.draw(st.dictionaries(names, PLANS | PLANS | values, min_size=1, max_size=3))
        page = visitor.get(path, **query | ({"table": table} if path == "/plan" else {}))
        assert page.status in (200, 400)
        assert not re.search(r"\b(nan|inf)\b", page.text_of("dl, table, #figures, #answer"))
        if path == "/plan/counting" and "Save this ramp" in page.text:
            if "Replace it" in visitor.press("Save this ramp").text:
                visitor.press("Replace it")
            assert "is saved" in visitor.page.alerts
            assert visitor.play("blackjack/strip", bet=1).status == 200

    @sharing
    @given(st.sampled_from(["bet", "move", "answer", "decks", "turn"]), PLANS | values)
    def answer(field, text):
        if not visitor.get("/train/checkout/shoe").soup.select(".play"):
            visitor.get("/train/checkout")
            visitor.press("Start a new shoe")
        label = visitor.page.soup.select_one(".controls button:not([disabled])").get_text()
        assert visitor.press(label, **{"answer": "1", "decks": "2", field: text}).status == 200

    ask()
    answer()


@pytest.mark.long
@sharing
@given(st.sampled_from(["trip", "simulate", "plays"]), st.data())
def test_any_planning_option(capsys, command, data):
    table, options = {
        "trip": (
            "war/casino",
            {"--bankroll": "500", "--bet": "5", "--rounds": "9", "--goal": "600"},
        ),
        "simulate": ("blackjack/strip", {"--rounds": "50", "--ramp": "1:2", "--count": "ko"}),
        "plays": ("blackjack/strip", {"--count": "hi-lo"}),
    }[command]
    options |= data.draw(
        st.dictionaries(st.sampled_from(sorted(options)), PLANS | values, max_size=2)
    )
    assert_json_or_one_line(capsys, command, table, options)


@sharing
@given(values)
def test_any_name_is_refused_or_can_be_played_as(app, text):
    visitor = Visitor(app)
    if name := visitor.add_player(text).text_of("#player"):
        visitor.add_player("The other one")
        assert visitor.play_as(name).text_of("#player") == name
    else:
        assert visitor.page.alerts
