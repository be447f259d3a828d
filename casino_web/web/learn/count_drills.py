"""The answer in each of these drills is a count."""

import time
from functools import partial
from random import Random

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from casino_web.odds.counting.systems import SYSTEMS, CountSystem
from casino_web.training.codecs import with_system
from casino_web.training.drills import counts
from casino_web.web.forms import Form, ParsedField
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import option, position
from casino_web.web.parts.choices import adopt_system
from casino_web.web.state.preferences import SYSTEM

BALANCED = {key: system.name for key, system in SYSTEMS.items() if system.balanced}
SHOES = {decks: f"{decks} decks" for decks in (2, 6, 8)}
COUNTDOWN_IN_PAIRS = "countdown in pairs"


class RunForm(Form):
    count = ParsedField("System", choices=SYSTEM.choices)
    length = ParsedField("How many", choices={n: f"{n} cards" for n in (10, 20, 40)}, default="20")
    group = ParsedField("Cards come", choices={1: "Singly", 2: "In pairs"}, default="1")
    #: Each card or pair is shown for so many milliseconds.
    pace = ParsedField(
        "Pace",
        choices={0: "Self-paced", 2000: "Slow: 2 s", 1000: "Steady: 1 s", 500: "Fast: ½ s"},
        default="0",
    )


def _settings(system: CountSystem) -> RunForm:
    """Read the address. A setting that it leaves empty takes its default."""
    given = MultiDict({name: text for name, text in request.args.items() if text})
    return RunForm(given, count=system.key).check()


def _elapsed(question: counts.RunQuestion) -> float | None:
    seconds = round(time.time() - (question.started or 0), 1)
    return seconds if seconds > 0 else None  # the clock may have been set back


RUNNING = Drill("running-count", counts.RunQuestion, "learn/drills/running.html")
COUNTDOWN = Drill("countdown", counts.RunQuestion, "learn/drills/running.html", _elapsed)
TRUE_COUNT = Drill("true-count", counts.TrayQuestion, "learn/drills/true_count.html")

blueprint = Blueprint("count_drills", __name__, url_prefix="/train")
_rng = Random()


@blueprint.route("/running-count", methods=["GET", "POST"])
def running() -> ResponseReturnValue:
    system, starting = adopt_system(), "start" in request.args
    form = _settings(system)
    return RUNNING.run(
        lambda: (
            counts.ask_run(system, form.length.data, form.group.data, _rng) if starting else None
        ),
        form.data,
        with_system(RUNNING.name, system),
        at=position("at", 0),
        settings=form,
    )


@blueprint.route("/countdown", methods=["GET", "POST"])
def countdown() -> ResponseReturnValue:
    system, starting = adopt_system(), "start" in request.args
    form = _settings(system)
    at_once = form.group.data
    return COUNTDOWN.run(
        lambda: counts.ask_countdown(system, at_once, _rng, time.time()) if starting else None,
        {"count": system.key, "group": at_once},
        with_system(COUNTDOWN.name if at_once == 1 else COUNTDOWN_IN_PAIRS, system),
        at=position("at", 0),
        settings=form,
        timed=True,
    )


@blueprint.route("/true-count", methods=["GET", "POST"])
def true_count() -> ResponseReturnValue:
    decks, system = option("decks", SHOES, 6), adopt_system(BALANCED)
    return TRUE_COUNT.run(
        partial(counts.ask_tray, decks, _rng),
        {"count": system.key, "decks": decks, "ruler": option("ruler", ("on", "off"), "on")},
        with_system(TRUE_COUNT.name, system),
        shoes=SHOES,
        systems=BALANCED,
    )
