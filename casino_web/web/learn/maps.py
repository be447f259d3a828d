"""These pages show what the player knows: the tallies, the mastery map and the count plays."""

from functools import partial

from flask import Blueprint, request, url_for

from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.books import CREDIT
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.strategy.situations import INSURANCE, TIE, Situation
from casino_web.training.codecs import with_system, write_subject
from casino_web.training.drills.examples import own_play, situations_at
from casino_web.training.drills.sets import SET_SIZE
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.learn.count_drills import COUNTDOWN_IN_PAIRS
from casino_web.web.pages import page
from casino_web.web.parts.choices import COUNTABLE, WITH_MOVES, address_of, adopt_system
from casino_web.web.parts.grids import Grid, Mark, grids
from casino_web.web.parts.table_in_mind import chosen_table, in_mind
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import count_system
from casino_web.web.store.database import db
from casino_web.web.store.learning import memory, progress
from casino_web.web.store.learning.progress import Tally

LEVELS = {
    "new": ("", "Not asked yet"),
    "missed": ("✗", "Missed"),
    "learning": ("•", "Learning"),
    "mastered": ("✓", "Mastered"),
}
_COUNTING_DRILLS = (
    *("running-count", "countdown", COUNTDOWN_IN_PAIRS),
    *("true-count", "count-plays", "checkout"),
)
_OFF_THE_CHART = {INSURANCE: ("Insurance", "Ace up"), TIE: ("War", "Tie")}

blueprint = Blueprint("maps", __name__, url_prefix="/train")


@blueprint.get("")
def index() -> str:
    system, tallies = count_system(), progress.tallies(db(), current_player().id)
    counted = [_tally(tallies, system, drill) for drill in _COUNTING_DRILLS]
    return page(
        "learn/drills/index.html",
        # This page only leads on, so its bare address need not mean the same to anyone.
        table=chosen_table(WITH_MOVES) if request.args else in_mind(WITH_MOVES),
        set_size=SET_SIZE,
        system=system,
        strategy=tallies.get("strategy", Tally()),
        counted=Tally(sum(each.asked for each in counted), sum(each.correct for each in counted)),
        at_tables=_tally(tallies, system, "table-count"),
    )


@blueprint.get("/counting")
def counting() -> str:
    system, tallies = adopt_system(), progress.tallies(db(), current_player().id)
    return page("learn/drills/counting.html", system=system, tally=partial(_tally, tallies, system))


def _tally(tallies: dict[str, Tally], system: CountSystem, drill: str) -> Tally:
    return tallies.get(with_system(drill, system), Tally())


@blueprint.get("/mastery")
def mastery() -> str:
    table = chosen_table(WITH_MOVES)
    chart, address = whole_chart(table.rules), address_of(table)
    moves = {at: play.move for at in situations_at(chart) if (play := own_play(chart, at))}
    skills = memory.of_the_chart(db(), current_player().id, table)
    # A cell goes by its own move, but shows a miss on any number of cards.
    levels = {at: its.mastery for (at, move), its in skills.items() if move is moves[at]}
    levels |= {at: "missed" for (at, _), its in skills.items() if its.mastery == "missed"}

    def mark(situation: Situation) -> Mark:
        move, level = moves[situation], levels.get(situation, "new")
        words = f"{move.letter}: {move} on {situation}, {level}"
        drill = url_for("move_drills.strategy", **address, spot=write_subject(situation))
        return Mark(move.letter + LEVELS[level][0], level, words, drill)

    marks = {situation: mark(situation) for situation in moves}
    apart = []
    for situation, (caption, heading) in _OFF_THE_CHART.items():
        if its_mark := marks.pop(situation, None):
            apart.append(Grid(caption, [""], [(heading, [its_mark])]))
    return page(
        "learn/drills/mastery.html",
        table=table,
        grids=grids(marks) + apart,
        key=[Mark(f"H{sign}", level, words) for level, (sign, words) in LEVELS.items()],
        moves=dict.fromkeys(moves.values()),
    )


@blueprint.get("/count-plays/chart")
def plays() -> str:
    table, system = chosen_table(COUNTABLE), adopt_system()
    taught = heavy().wait_for(analysis_of(table.rules).count_plays, system)
    return page(
        "learn/drills/plays_chart.html",
        table=table,
        plays=taught,
        credit=CREDIT,
        system=system,
        skills=memory.skills(db(), current_player().id, table, taught),
    )
