"""`casino chart` prints a table's chart, and `casino score` prices a player's own card."""

from typing import BinaryIO

import click

from casino_web.cli.options import Report, table_command
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.tables import Table
from casino_web.engine.words import edge_in_figures
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.card import StrategyCard
from casino_web.odds.strategy.card_file import as_table, read_card, up_card_name, write_card
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.situations import Kind
from casino_web.training.card_score import MOST_EXPLAINED, CardScore, cost_in_words, notes_on


@table_command
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def chart(table: Table, as_csv: bool) -> Report:
    """The strategy chart of TABLE, derived for its rules."""
    codes = _chart_at(table).codes()
    hands, key = as_table(codes), {str(code): code.in_words for code in codes.values()}
    up_cards = list(next(iter(hands.values())))
    data = {"table": table.name, "up_cards": up_cards, "chart": hands, "key": key}
    if as_csv:
        return Report(write_card(codes).splitlines(), data)

    rows = [
        ["hand", *up_cards],
        *([hand, *(its.get(up, ".") for up in up_cards)] for hand, its in hands.items()),
    ]
    width = max(9, 1 + max(map(len, hands)))
    lines = [f"{table.title}: {'; '.join(table.rules.placard())}."]
    lines += (
        f"{hand:<{width}}" + " ".join(f"{each:<2}" for each in its).rstrip() for hand, *its in rows
    )
    lines.append("; ".join(f"{code}: {words}" for code, words in sorted(key.items())) + ".")
    if any(situation.row.is_exception for situation in codes):
        lines.append("A row for more cards, or for two given cards, has only what they change.")
    if any(situation.row.kind is Kind.DOUBLED for situation in codes):
        lines.append("After a double, R is a rescue.")
    if Move.INSURE in table.rules.all_moves():
        lines.append("Never take insurance.")
    return Report(lines, data)


@table_command
@click.argument("file", type=click.File("rb"))
def score(table: Table, file: BinaryIO) -> Report:
    """The exact edge of the strategy card in FILE at TABLE, and its costliest cells.

    FILE is CSV, as `casino chart --csv` prints it or as a spreadsheet saves it. A cell that it
    lacks follows the chart.
    """
    (card, notes), analysis = card_in(file, table), analysis_of(table.rules)
    found = CardScore(card, analysis.chart_return(), analysis.card_costs(card.changes))
    lines = [
        f"{table.title}. {edge_in_figures(found.expected_return)} by your card.",
        f"Expected return {found.expected_return:+.4%} of each bet, "
        f"and {found.chart_return:+.4%} by the chart.",
        found.verdict,
        *notes,
    ]
    if found.costs:
        lines.append("The costliest cells, for each $100 bet:")
    for place, each in enumerate(found.costs):
        codes = f"{each.yours!s:<2} for {each.chart!s:<2}"
        reason = found.reason(each) if place < MOST_EXPLAINED else ""
        lines.append(
            f"  {each.situation!s:<12} {codes}{cost_in_words(each.cost):>12}  {reason}".rstrip()
        )
    cells = [
        {
            "hand": str(row),
            "up": up_card_name(up),
            "yours": str(yours),
            "chart": str(charts),
            "cost": cost,
        }
        for (row, up), yours, charts, cost in found.costs
    ]
    missing = [{"hand": str(row), "up": up_card_name(up)} for row, up in card.missing]
    data = {"expected_return": found.expected_return, "cost": found.cost, "cells": cells}
    return Report(
        lines, data | {"chart_return": found.chart_return, "missing": missing, "notes": notes}
    )


def card_in(file: BinaryIO, table: Table) -> tuple[StrategyCard, list[str]]:
    """Return the card in a file, and what its owner should know of how it was read."""
    chart, read = _chart_at(table), read_card(file, table.rules)
    card = read.card(chart)
    return card, [*read.notes(card), *notes_on(card)]


def _chart_at(table: Table) -> Chart:
    if not table.rules.all_moves():
        raise Refused("This table has no chart: the cards alone decide each round.")
    return analysis_of(table.rules).chart
