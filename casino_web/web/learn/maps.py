"""What the player knows: the mastery map, and the table of count plays."""

from flask import Blueprint, url_for

from casino_web.odds.chart import INSURANCE, Row
from casino_web.odds.counting.plays import count_plays
from casino_web.training.drills.situations import Drillable, strategy_situations
from casino_web.training.topics import plays_topic, strategy_topic
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db
from casino_web.web.tools.choices import (
    COUNTABLE,
    WITH_MOVES,
    chosen_blackjack,
    chosen_system,
    chosen_table,
)
from casino_web.web.tools.grids import Grid, Mark, grids
from casino_web.web.workshop import work_out

LEVELS = {
    "new": ("", "Not asked yet"),
    "missed": ("✗", "Missed last time"),
    "learning": ("•", "Learning"),
    "mastered": ("✓", "Mastered"),
}

blueprint = Blueprint("maps", __name__, url_prefix="/train")


@blueprint.get("/mastery")
def mastery() -> str:
    table, rules = chosen_table(WITH_MOVES)
    situations = work_out(strategy_situations, rules)
    skills = progress.skills(db(), current_player().id, strategy_topic(table, rules))

    def mark(name: str, drillable: Drillable) -> Mark:
        move, level = drillable.move, skills[name].mastery if name in skills else "new"
        words = f"{move.letter}: {move} on {name}, {level}"
        drill = url_for("move_drills.strategy", table=table, spot=name)
        return Mark(move.letter + LEVELS[level][0], level, words, drill)

    rows: dict[Row, dict[int | None, Mark]] = {}
    others = []
    for name, drillable in situations.items():
        if drillable.row:
            rows.setdefault(drillable.row, {})[drillable.up] = mark(name, drillable)
        else:
            others.append(("Ace up" if name == INSURANCE else "Tie", [mark(name, drillable)]))
    caption = "Insurance" if INSURANCE in situations else "War"
    return page(
        "learn/drills/mastery.html",
        table=table,
        tables=WITH_MOVES,
        grids=grids(rows) + [Grid(caption, [""], others)] * bool(others),
        key=[Mark(f"H{sign}", level, words) for level, (sign, words) in LEVELS.items()],
        moves=dict.fromkeys(drillable.move for drillable in situations.values()),
    )


@blueprint.get("/count-plays/chart")
def plays() -> str:
    (table, rules), system = chosen_blackjack(COUNTABLE), chosen_system()
    return page(
        "learn/drills/plays_chart.html",
        table=table,
        tables=COUNTABLE,
        rules=rules,
        plays=work_out(count_plays, rules, system),
        system=system,
        skills=progress.skills(db(), current_player().id, plays_topic(table, rules, system)),
    )
