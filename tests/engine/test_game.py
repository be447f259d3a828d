"""The table that programs play at."""

import pickle
import random
from dataclasses import fields

import pytest

from casino_web.engine import Card, Game, Refused, table_rules
from casino_web.engine.blackjack.classic import QuickRules
from casino_web.engine.tables import CUSTOM, TABLES, table_named
from casino_web.engine.unseen import Unseen
from casino_web.odds import chart_move, move_values
from tests.helpers import QUICK, STRIP


def views(game, rounds, choose):
    for _ in range(rounds):
        yield (view := game.deal(100))
        while not view.over:
            yield (view := game.play(choose(view)))


@pytest.mark.parametrize("table", TABLES)
def test_a_view_counts_exactly_what_is_unseen_and_the_money_adds_up(table):
    game, rng, net = Game(table_rules(table), seed=1), random.Random(1), 0
    for view in views(game, 70, lambda view: rng.choice(view.legal_moves)):
        shoe, round_ = game._shoe, game._round
        hidden = [] if view.over else round_.hidden_cards
        if shoe.deck is None:
            assert view.unseen == view.rules.full_shoe.by_value
        elif not isinstance(view.rules, QuickRules):  # where a hole card can outlast its deck
            assert view.unseen == Unseen.of([*shoe.deck, *shoe.burned, *hidden]).by_value
        assert len(view.dealer) == len(round_.dealer.cards) - len(hidden)
        assert tuple(move_values(view)) == view.legal_moves
        assert view.over or chart_move(view) in view.legal_moves
        net += view.net or 0
    assert game.bankroll == 100_000 + net


def test_a_view_is_the_same_whatever_the_hole_card_is():
    def first_view(hole):
        game = Game(table_rules(STRIP))
        top = [Card(value, "Clubs") for value in (10, 6, 9, hole)]
        game._shoe._shuffler = lambda cards: [
            cards.insert(0, cards.pop(cards.index(card))) for card in reversed(top)
        ]
        return game.deal(100)

    one, other = first_view(2), first_view(13)
    assert pickle.dumps(one) == pickle.dumps(other)
    assert set(vars(one)) == {field.name for field in fields(one)}
    assert (one.total, one.soft, one.dealer_total) == (16, False, 9)


def test_the_same_seed_deals_the_same_cards_and_no_seed_does_not():
    dealt = [list(views(Game(table_rules(QUICK), seed=s), 20, chart_move)) for s in (7, 7, None)]
    assert dealt[0] == dealt[1] != dealt[2]


def test_a_refusal_changes_nothing():
    game = Game(table_rules(STRIP), bankroll=1_000, seed=1)
    for wish, says in [
        (lambda: game.play("hit"), "no round is open"),
        (lambda: game.deal(1_100), "more than"),
    ]:
        with pytest.raises(Refused, match=says):
            wish()
    view = game.deal(1_000)
    for wish, says in [
        (lambda: game.deal(100), "Finish the round"),
        (lambda: game.play("double"), "takes another"),
    ]:
        with pytest.raises(Refused, match=says):
            wish()
    assert view == Game(table_rules(STRIP), bankroll=1_000, seed=1).deal(1_000)
    with pytest.raises(Refused, match="round is over"):
        chart_move(game.play("stand"))


@pytest.mark.parametrize(
    ("table", "changes", "says"),
    [
        (STRIP, {"decks": 2}, "are fixed"),
        (CUSTOM, {"deck": 2}, "no rule 'deck'. The rules are decks, "),
        (CUSTOM, {"surrender": "no"}, "takes True or False"),
        (CUSTOM, {"decks": 2.0}, "takes a whole number"),
        (CUSTOM, {"penetration": 0.75}, "takes a whole number"),
        (CUSTOM, {"decks": 9}, "1 to 8 decks"),
        ("poker", {}, "no table 'poker'"),
    ],
)
def test_rules_that_cannot_be_are_refused(table, changes, says):
    with pytest.raises(Refused, match=says):
        table_rules(table, **changes)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Strip Blackjack", "blackjack/strip"),
        ("vegas  strip", "blackjack/strip"),
        ("/War/Even/", "war/even"),
        ("five card", "blackjack/five-card"),
        ("euro", "blackjack/european"),
        *((table.title, name) for name, table in TABLES.items()),
    ],
)
def test_a_table_is_found_by_any_telling_part_of_its_title(typed, name):
    assert table_named(typed).name == name


@pytest.mark.parametrize(
    ("typed", "says"),
    [("21", "blackjack/quick or blackjack/spanish"), ("vegas 6:5", "no table"), (" ", "no table")],
)
def test_a_part_of_a_title_that_tells_nothing_is_refused(typed, says):
    with pytest.raises(Refused, match=says):
        table_named(typed)
