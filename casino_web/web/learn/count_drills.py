"""The drills whose answer is a count."""

import time
from functools import partial
from random import Random

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.training.counts import (
    TRAY_DECKS,
    RunQuestion,
    TrayQuestion,
    ask_countdown,
    ask_run,
    ask_tray,
)
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import option, position

LENGTHS = {10: "10 cards", 20: "20 cards", 40: "40 cards"}
AT_ONCE = {1: "Singly", 2: "In pairs"}
#: Milliseconds for which each card or pair is shown.
PACES = {0: "Self-paced", 2000: "Slow: 2 s", 1000: "Steady: 1 s", 500: "Fast: ½ s"}
SETTINGS = {
    "length": ("How many", LENGTHS),
    "group": ("Cards come", AT_ONCE),
    "pace": ("Pace", PACES),
}


def _elapsed(question: RunQuestion) -> float | None:
    seconds = round(time.time() - (question.started or 0), 1)
    return seconds if seconds > 0 else None  # the clock may have been set back


RUNNING = Drill("running-count", RunQuestion, "learn/drill_running.html")
COUNTDOWN = Drill("countdown", RunQuestion, "learn/drill_running.html", _elapsed)
TRUE_COUNT = Drill("true-count", TrayQuestion, "learn/drill_true_count.html")

blueprint = Blueprint("count_drills", __name__, url_prefix="/train")
_rng = Random()


@blueprint.route("/running-count", methods=["GET", "POST"])
def running() -> ResponseReturnValue:
    length, at_once = option("length", LENGTHS, 20), option("group", AT_ONCE, 1)
    return RUNNING.run(
        lambda: ask_run(length, at_once, _rng) if "start" in request.args else None,
        {"length": length, "group": at_once, "pace": option("pace", PACES, 0)},
        at=position("at", 0),
        settings=SETTINGS,
    )


@blueprint.route("/countdown", methods=["GET", "POST"])
def countdown() -> ResponseReturnValue:
    at_once = option("group", AT_ONCE, 1)
    return COUNTDOWN.run(
        lambda: ask_countdown(at_once, _rng, time.time()) if "start" in request.args else None,
        {"group": at_once},
        at=position("at", 0),
        settings={"group": SETTINGS["group"]},
        timed=True,
    )


@blueprint.route("/true-count", methods=["GET", "POST"])
def true_count() -> ResponseReturnValue:
    decks = option("decks", TRAY_DECKS, 6)
    return TRUE_COUNT.run(partial(ask_tray, decks, _rng), {"decks": decks}, shoes=TRAY_DECKS)
