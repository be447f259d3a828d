"""These are the pages of a day's practice: the set on the felt, and the standing between sets."""

import secrets
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from random import Random

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.codecs import read_rules, write_rules
from casino_web.engine.errors import Refused
from casino_web.engine.tables import Table
from casino_web.training.codecs import read_play, write_subject
from casino_web.training.course import next_lesson
from casino_web.training.daily import parse_date
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.practice.pace import Pace
from casino_web.training.practice.plan import Ask, plan_set
from casino_web.training.practice.played import PlayedSet, replay_set
from casino_web.web.felt.scene import Speech
from casino_web.web.forms import Form, ParsedField
from casino_web.web.learn.attempts import scene_of, take_input
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import AT_BLACKJACK, address_of, table_under
from casino_web.web.parts.standing import blocks_of, report_at, standing_at
from casino_web.web.parts.table_in_mind import chosen_table, in_mind
from casino_web.web.parts.today import Today, is_under_way
from casino_web.web.state.player import current_player
from casino_web.web.state.stored_games import Changed, change_game
from casino_web.web.store import games
from casino_web.web.store.database import db, transaction
from casino_web.web.store.games import StoredPractice
from casino_web.web.store.learning import answers, progress
from casino_web.web.store.learning.answers import Answer

blueprint = Blueprint("practice", __name__, url_prefix="/practice")


def _parse_trip(text: str) -> date:
    today = date.today()
    if (day := parse_date(text, today + timedelta(14))) < today:
        raise Refused(f"{day} has passed. Today is {today}.")
    return day


class TripDateForm(Form):
    trip = ParsedField("The day of your trip", _parse_trip, optional=True)


@blueprint.get("")
def show() -> str:
    today = Today.of_the_player()
    table = _table(today)
    if today.begun and today.hands_left and _table_of(today.begun) == table:
        return _on_the_felt(today.begun, table)
    return _between_sets(today, table, TripDateForm(trip=today.trip))


@blueprint.post("")
def act() -> ResponseReturnValue:
    take_input(_load, SET_SIZE, _answered)
    stored = _load()
    return go_to("practice.show", **(address_of(_table_of(stored)) if stored.plan else {}))


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    table, trip = chosen_table(AT_BLACKJACK), Today.of_the_player().trip
    standing, seed = standing_at(table), secrets.token_hex(8)

    def begin(latest: StoredPractice) -> Changed[StoredPractice]:
        if is_under_way(latest) and _table_of(latest) == table:
            return Changed(latest)
        plan = plan_set(standing, Pace.of(standing, trip), Random(seed))
        new = StoredPractice(
            latest.id,
            latest.player,
            seed,
            first_turn=latest.turn + 1,
            table=table.name,
            rules=write_rules(table.rules),
            plan=tuple((write_subject(ask.play), ask.teaches) for ask in plan),
            known=tuple(block.number for block in standing.known),
            cost=standing.figure.cost if standing.figure else None,
        )
        return Changed(new)

    change_game(_load, begin)
    return go_to("practice.show", **address_of(table))


@blueprint.post("/trip")
def set_trip() -> ResponseReturnValue:
    table, form = chosen_table(AT_BLACKJACK), TripDateForm(request.form)
    if not form.validate():
        return _between_sets(Today.of_the_player(), table, form)
    with transaction(db()):
        progress.set_trip(db(), current_player().id, form.trip.data)
    return go_to("practice.show", **address_of(table), _anchor="trip-plan")


def _table(today: Today) -> Table:
    """A bare address means the table of a set that is under way, or else the one in mind."""
    if request.args:
        return chosen_table(AT_BLACKJACK)
    return _table_of(today.begun) if today.begun and today.hands_left else in_mind(AT_BLACKJACK)


def _on_the_felt(stored: StoredPractice, table: Table) -> str:
    played = _replay(stored)
    attempt, ask = played.attempt, played.asks[played.attempt.at]
    block, scene = played.block_of(ask), scene_of(attempt, "Twenty hands, and no money.")
    if not attempt.asks:
        scene = scene._replace(footnote=block.sentence)
    elif ask.teaches:
        scene = scene._replace(speech=Speech(f"Learn this. {block.sentence}", "glad"))
    return page(
        "learn/practice/felt.html",
        scene=scene.announcing(),
        revision=stored.turn,
        attempt=attempt,
        table=table,
    )


def _between_sets(today: Today, table: Table, form: TripDateForm) -> str:
    report = report_at(table)
    standing = report.standing if report else standing_at(table)
    # Once the day is done, what is to come is tomorrow's.
    ahead = replace(standing, today=standing.today + timedelta(1)) if today.is_done else standing
    ended = today.begun if today.begun and _table_of(today.begun) == table else None
    trip = today.trip if today.trip and today.trip >= ahead.today else None
    return page(
        "learn/practice/between_sets.html",
        today=today,
        table=table,
        report=report,
        standing=standing,
        ahead=ahead,
        pace=Pace.of(ahead, trip),
        lesson=next_lesson(done) if (done := progress.lessons(db(), current_player().id)) else None,
        stored=ended,
        played=_replay(ended) if ended and today.is_done else None,
        form=form,
    )


def _load() -> StoredPractice:
    player = current_player().id
    return games.get(db(), StoredPractice, player) or StoredPractice(player, player)


def _table_of(stored: StoredPractice) -> Table:
    return table_under(stored.table, read_rules(stored.table, stored.rules))


def _replay(stored: StoredPractice) -> PlayedSet:
    if not stored.plan:
        raise Refused("That set has been erased.")
    blocks_of(table := _table_of(stored))
    plan = [Ask(read_play(play), teaches) for play, teaches in stored.plan]
    return replay_set(table, plan, stored.seed, stored.inputs)


def _answered(stored: StoredPractice) -> Changed[StoredPractice]:
    asks, attempt = _replay(stored)
    answer = Answer("practice", f"{stored.seed} {attempt.at + 1}", (attempt.inputs[-1],))
    told = asks[attempt.at].teaches
    log = partial(answers.add, db(), stored.player, answer, attempt.grade, told=told)
    return Changed(stored, log)
