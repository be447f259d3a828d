"""Stored formats are explicit: a change in the code cannot change what old bytes mean."""

from dataclasses import dataclass, replace

import pytest

from casino_web.engine import Move
from casino_web.engine.account.codecs import (
    RECORD_VERSION,
    STORED_MOVES,
    read_record,
    read_rules,
    write_record,
    write_rules,
)
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import CUSTOM, TABLES, table_with
from casino_web.training.codecs import write_table
from tests.helpers import STRIP, seeded_account, stack

VERSION_1 = {
    "table": STRIP,
    "rules": {"decks": 6},
    "bet": 1000,
    "bankroll": 100_000,
    "unseen": [24, 23, 22, 21, 0, 1, 2, 3, 4, 5, 6, 7, 24],
    "shuffle": 1,
    "dealt": 170,
    "left": 142,
    "cards": "07140509",
    "moves": "HSDPWRIN",
}


def test_every_move_has_a_stored_letter_of_its_own():
    assert sorted(STORED_MOVES.values()) == sorted(Move)


def test_a_version_1_record_keeps_its_cards_moves_and_counts():
    record = read_record(VERSION_1, 1)
    assert " ".join(record.moves) == "hit stand double split war surrender insure decline"
    assert list(record.cards) == parse_cards("8H 8D 6H TH")
    assert list(record.unseen.by_value) == VERSION_1["unseen"]
    assert max(record.unseen.by_card) == 6
    assert read_record(write_record(record), RECORD_VERSION) == record


def test_a_record_counts_the_unseen_cards_with_their_suits():
    account = seeded_account()
    stack(account, STRIP, "AS KS AH KD")
    account.deal(STRIP, 100)
    account.play(STRIP, Move.DECLINE)
    account.deal(STRIP, 100)
    unseen = account.record.unseen
    assert [unseen.by_card[card.code] for card in parse_cards("AS AH AD KS KH")] == [5, 5, 6, 5, 6]


def test_a_rule_added_later_changes_neither_stored_rules_nor_mastery(monkeypatch):
    @dataclass(frozen=True)
    class Later(CasinoRules):
        new_rule: bool = False

    stored = write_rules(CasinoRules(decks=2))
    monkeypatch.setitem(TABLES, CUSTOM, replace(TABLES[CUSTOM], rules=Later()))
    monkeypatch.setattr("casino_web.training.codecs.STRIP_RULES", Later())
    assert read_rules(CUSTOM, stored) == Later(decks=2)
    assert write_table(table_with(CUSTOM, Later(decks=2))) == "blackjack/custom decks=2"


@pytest.mark.parametrize(
    ("changes", "version"),
    [({}, 99), ({"table": "blackjack/later"}, 1), ({"rules": {"new_rule": True}}, 1)],
)
def test_what_only_a_newer_release_could_have_written_is_called_that(changes, version):
    with pytest.raises(SavedByNewerRelease):
        read_record(VERSION_1 | changes, version)
