"""Practice, the statistics and the planners all get the player's standing and figure here."""

from datetime import date

from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.training.practice.blocks import Block, blocks_at
from casino_web.training.practice.evidence import could_be_enough
from casino_web.training.practice.report import Report
from casino_web.training.practice.standing import Standing
from casino_web.web.heavy import heavy
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.learning import memory


def blocks_of(table: Table) -> list[Block]:
    analysis = analysis_of(table.rules)
    heavy().wait_for(analysis.short_rules)
    heavy().wait_for(analysis.prices)
    return blocks_at(table.rules)


def standing_at(table: Table) -> Standing:
    blocks_of(table)
    return Standing(
        table.rules, memory.of_the_chart(db(), current_player().id, table), date.today()
    )


def report_at(table: Table) -> Report | None:
    """Return the report on a figure. A player with too few answers waits for nothing."""
    if not could_be_enough(memory.of_every_chart(db(), current_player().id)):
        return None
    if not (figure := (standing := standing_at(table)).figure):
        return None
    return Report(standing, figure, heavy().wait_for(analysis_of(table.rules).chart_return))
