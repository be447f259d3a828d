"""These are the globals and filters that templates may use."""

import re
from collections.abc import MutableMapping
from datetime import UTC, date, datetime, timedelta, timezone
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from markupsafe import Markup

from casino_web.engine import money
from casino_web.engine.blackjack.casino import doubling_in_words
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.moves import Move, label_of
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.tables import CUSTOM, STRIP, TABLES
from casino_web.engine.view.narration import bets_in_words
from casino_web.engine.view.view import CardView
from casino_web.engine.words import (
    counted,
    edge_in_figures,
    edge_in_words,
    listed,
    saving_in_words,
    signed,
)
from casino_web.odds.counting.systems import SYSTEMS
from casino_web.odds.strategy.reasons import share
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.card_score import ROUNDS_AN_HOUR, cost_in_words
from casino_web.training.codecs import habit_key, write_subject
from casino_web.training.evenings import FEWEST_CHOICES
from casino_web.training.practice.report import an_hour, roughly
from casino_web.training.practice.standing import per_100
from casino_web.training.terms import terms_in
from casino_web.web.felt.rounds import at_rest, cloth
from casino_web.web.felt.stacks import CHIPS
from casino_web.web.parts import choices, table_in_mind
from casino_web.web.parts.plots import banded, bar, plot
from casino_web.web.parts.rules_form import RulesForm
from casino_web.web.state.preferences import PREFERENCES

# Deal has D. Double has another key, so that pressing it twice cannot start a new round.
KEYS = {move: move.letter for move in Move} | {Move.DOUBLE: "X"}
#: Only these get the focus, since Enter pressed once too often must neither stake more nor give up.
SAFE_MOVES = Move.HIT, Move.STAND, Move.DECLINE


def when(seconds: float) -> str:
    """Write a time by this computer's clock, with its offset, since zones' names are ambiguous."""
    local = datetime.fromtimestamp(seconds, UTC).astimezone()
    return f"{local:%d %b %Y, %H:%M} {timezone(local.utcoffset() or timedelta())}"


def in_days(seconds: float) -> str:
    """Write a time as "today", "yesterday" or "on 3 Dec 2026", by this computer's clock."""
    then = date.fromtimestamp(seconds)
    return {0: "today", 1: "yesterday"}.get((date.today() - then).days, f"on {_day(then)}")


def _day(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


class Templates(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Cut the indentation, which every page would carry, to one space."""
        return re.sub(r"(?m)^ +", " ", source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own chain of maps is slow, and is searched anew for each import in each page."""
        return {**self.globals, **(d or {})}


def set_up_templates(app: Flask) -> None:
    app.jinja_environment = Templates
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        {preference.name.upper(): preference for preference in PREFERENCES},
        current=lambda is_it: Markup(' aria-current="true"') if is_it else "",
        this_page=lambda: request.script_root + request.path,
        at_rest=at_rest,
        bar=bar,
        plot=plot,
        banded=banded,
        terms_in=terms_in,
        Move=Move,
        label_of=label_of,
        TABLES=TABLES,
        spelt_out=choices.spelt_out,
        address_of=choices.address_of,
        prefix_of=choices.prefix_of,
        is_own=choices.is_own,
        in_mind=lambda among: choices.address_of(table_in_mind.in_mind(among)),
        tables_offered=table_in_mind.offered,
        rule_fields=RulesForm.showing,
        table_under=choices.table_under,
        EVERY_TABLE=choices.EVERY_TABLE,
        WITH_MOVES=choices.WITH_MOVES,
        AT_BLACKJACK=choices.AT_BLACKJACK,
        COUNTABLE=choices.COUNTABLE,
        STRIP=STRIP,
        CUSTOM=CUSTOM,
        SIDE_GAMES=SIDE_GAMES,
        bets_in_words=bets_in_words,
        SYSTEMS=SYSTEMS,
        CHIPS=CHIPS,
        KEYS=KEYS,
        SAFE_MOVES=SAFE_MOVES,
        FEWEST_CHOICES=FEWEST_CHOICES,
        ROUNDS_AN_HOUR=ROUNDS_AN_HOUR,
        DOLLAR=money.DOLLAR,
        STARTING_BANKROLL=money.STARTING_BANKROLL,
        MIN_BET=money.MIN_BET,
        MAX_BET=money.MAX_BET,
    )
    app.jinja_env.filters.update(
        dollars=money.dollars,
        signed=signed,
        percent=lambda chance, places=0: f"{chance:.{places}%}",
        share=share,
        fortune=lambda cents: "won" if cents > 0 else "lost" if cents < 0 else "",
        thousands="{:,}".format,
        when=when,
        day=_day,
        in_days=in_days,
        situation=situation_of,
        counted=counted,
        listed=listed,
        times=lambda number: "once" if number == 1 else f"{number:,} times",
        hours=lambda number: "1 hour" if number == 1 else f"{float(number):g} hours",
        capitalize_kind=lambda hand: str(hand).replace("hard", "Hard").replace("soft", "Soft"),
        cards=parse_cards,
        face_up=lambda cards: list(map(CardView, cards)),
        score=hand_score,
        cloth=cloth,
        an_hour=an_hour,
        roughly=roughly,
        per_100=per_100,
        subject_key=write_subject,
        habit_key=habit_key,
        cost_in_words=cost_in_words,
        doubling=doubling_in_words,
        edge_in_figures=edge_in_figures,
        edge_in_words=edge_in_words,
        saving_in_words=saving_in_words,
    )
