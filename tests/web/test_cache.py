"""The cache gives back what it was given, is bounded, and never costs an answer."""

import os
from collections import Counter

import pytest

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of, part_key
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO
from casino_web.web.store import cache
from casino_web.web.store.cache import Cache
from tests.helpers import QUICK, policies_at, until

EDGE = part_key("expected_return")


def test_every_part_of_an_analysis_comes_back_from_disk_as_it_was(tmp_path):
    analysis = analysis_of(STRIP_RULES)
    policies_at(STRIP_RULES), analysis.chart_return(), analysis.plain_ramp(HI_LO), analysis.edge()
    parts = analysis.parts | {part_key("run", HI_LO, Plays.NONE): Counter({(-1, 15): 3})}
    for key, part in parts.items():
        Cache(tmp_path).save(STRIP_RULES, key, part)
        assert repr(Cache(tmp_path).load(STRIP_RULES, key)) == repr(part)


def test_an_analysis_reads_only_the_part_that_it_is_asked_for(tmp_path):
    expected = TableAnalysis(TABLES[QUICK].rules, store=Cache(tmp_path)).expected_return()
    later = TableAnalysis(TABLES[QUICK].rules, store=Cache(tmp_path))
    assert (later.expected_return(), list(later.parts)) == (expected, [EDGE])


def test_the_tables_that_were_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_TABLES", 3)
    store, tables = Cache(tmp_path), [CasinoRules(decks=decks) for decks in range(1, 7)]
    for rules in tables:
        store.load(tables[0], EDGE)
        for folder in tmp_path.iterdir():  # a minute goes by
            os.utime(folder, (0, folder.stat().st_mtime - 60))
        store.save(rules, EDGE, 0.5)
    assert [rules.decks for rules in tables if store.load(rules, EDGE)] == [1, 5, 6]


def test_a_file_that_is_damaged_or_of_other_source_is_not_used(tmp_path, monkeypatch):
    store = Cache(tmp_path)
    store.save(STRIP_RULES, EDGE, 0.5)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_source_fingerprint", lambda: b"changed")
        assert store.load(STRIP_RULES, EDGE) is None
    (file,) = tmp_path.rglob("*.json")
    for damaged in (b"", b"[]", b"\0\0\0", b"\xff"):
        file.write_bytes(damaged)
        assert store.load(STRIP_RULES, EDGE) is None


@pytest.fixture
def unwritable(app):
    (app.config["DATA_DIR"] / "cache").write_text("in the way")


@pytest.mark.long
def test_a_cache_that_cannot_be_written_costs_no_plan(unwritable, visitor, monkeypatch):
    monkeypatch.setattr("casino_web.web.plan.counter.analysis_of", TableAnalysis)
    page = visitor.get("/plan/counting", plays="all")
    assert "with all count plays" in page.text_of("#assumed")
    assert not page.soup.select("[data-pending]")


def test_a_figure_that_is_neither_in_memory_nor_on_disk_still_arrives(unwritable, app):
    heavy, rules = app.extensions["casino.heavy"], TABLES[QUICK].rules
    found = until(lambda: heavy.if_ready(TableAnalysis(rules).expected_return))
    assert found == analysis_of(rules).expected_return()
