import json
import os
import subprocess

import pytest

from casino_web.engine.shuffle.fair import Run
from casino_web.engine.shuffle.proof import Proof, write_proof
from tests.helpers import seeded_account
from tests.processes import CASINO


def proof_with(phrase):
    account = seeded_account()
    account.set_phrase(phrase)
    _, shuffle = account.shoe.deck_for("blackjack/strip", account.rules_at("blackjack/strip"))
    order = tuple(shuffle.order())
    return write_proof(Proof(shuffle, shuffle.commitment, order, (Run(1, 4, order[4:9]),)))


@pytest.fixture
def text():
    return proof_with("café 🂡")


@pytest.fixture
def verify(casino, tmp_path):
    def run(data):
        (tmp_path / "shuffle.json").write_bytes(data)
        return casino(f"verify '{tmp_path / 'shuffle.json'}'")

    return run


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, ensure_ascii=False).encode(),
    ],
)
def test_a_true_file_is_verified_however_it_was_saved(verify, text, save):
    run = verify(save(text))
    assert (run.status, run.out[:8]) == (0, "Verified")


def other_card(cards, at):
    cards[at] = "AS" if cards[at] != "AS" else "KH"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda file: other_card(file["order"], 200), "At position 201"),
        (
            lambda file: other_card(file["dealt"][0]["cards"], 2),
            "dealt card is wrong. At position 7",
        ),
        (lambda file: file.update(seed="0" * 64), "seed does not match the commitment"),
        (lambda file: file.update(commitment="0" * 64), "seed does not match the commitment"),
        (lambda file: file.update(phrase="cafe 🂡"), "phrase"),
        (lambda file: file.update(left_out=["AS"]), "order lists 312 cards"),
        (lambda file: file["order"].pop(), "order lists 311 cards"),
        (lambda file: file["dealt"][0].update(position=310), "past the end"),
    ],
)
def test_any_change_fails_and_says_where(verify, text, change, says):
    change(file := json.loads(text))
    run = verify(json.dumps(file).encode())
    assert (run.status, says in run.out) == (1, True)


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text[:500], "not valid JSON at line"),
        (lambda text: "", "not valid JSON"),
        (lambda text: "[" * 100_000, "not valid JSON"),
        (lambda text: text + " " * 300_000, "too large"),
        (lambda text: "{}", "not a shuffle file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda text: text.replace('"seed"', '"weed"'), "'seed' is missing"),
        (lambda text: text.replace('"packs": 6', '"packs": 9999999'), "from 1 to 8"),
        (lambda text: text.replace('"AS"', '"ZZ"'), "'ZZ', which is not a card"),
    ],
)
def test_a_damaged_or_huge_file_exits_2(verify, text, damage, says):
    assert says in verify(damage(text).encode()).refusal


def with_runs(text, *spans):
    file = json.loads(text)
    file["dealt"] = [{"position": at, "cards": file["order"][at - 1 : to]} for at, to in spans]
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("spans", "at"),
    [([(1, 4), (1, 4)], 1), ([(1, 4), (4, 8)], 4), ([(5, 9), (1, 2), (1, 20)], 1)],
)
def test_rounds_that_overlap_fail(verify, text, spans, at):
    run = verify(with_runs(text, *spans))
    assert (run.status, f"position {at} is dealt twice" in run.out) == (1, True)


@pytest.mark.parametrize(
    ("spans", "says"),
    [
        ([(5, 8), (1, 4)], "The 8 cards dealt match.\n"),
        ([(3, 4)], "There is a gap: no round accounts for positions 1 to 2,"),
        ([(1, 4), (6, 8), (13, 14)], "There are gaps: no round accounts for positions 5, 9 to 12,"),
        ([], "No round is listed"),
    ],
)
def test_gaps_are_reported_and_are_no_failure(verify, text, spans, says):
    run = verify(with_runs(text, *spans))
    assert (run.status, says in run.out) == (0, True)


def test_the_phrase_is_shown_and_cannot_act_on_the_terminal(verify, text):
    assert "with the phrase 'café 🂡'" in verify(text.encode()).out
    assert "with no phrase" in verify(proof_with("").encode()).out
    assert r"'\x1b[2J\n'" in verify(proof_with("\x1b[2J\n").encode()).out


@pytest.mark.parametrize(("seed", "status"), [("", 0), ("0" * 64, 1)])
def test_a_closed_pipe_does_not_change_the_verdict(tmp_path, text, seed, status):
    file = json.loads(text)
    (tmp_path / "file").write_text(json.dumps(file | {"seed": seed or file["seed"]}))
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*CASINO, "verify", tmp_path / "file"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (run.returncode, run.stderr) == (status, b"")
