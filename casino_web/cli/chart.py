"""`casino chart`: a table's basic strategy, for people, spreadsheets or programs."""

import csv
import io
from collections import defaultdict

import click

from casino_web.cli.options import Report, table_command
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.situations import points_name


@table_command
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def chart(table: Table, as_csv: bool) -> Report:
    """The strategy chart of TABLE, derived for its rules."""
    if not table.rules.all_moves():
        raise Refused("This table has no chart: the cards alone decide each round.")
    codes, key = defaultdict[str, dict[str, str]](dict), {}
    for cell in analysis_of(table.rules).chart.cells():
        row, up = cell.situation
        codes[str(row)][points_name(up) if up else "any"] = cell.code
        key[cell.code] = cell.in_words
    up_cards = list(next(iter(codes.values())))
    rows = [["hand", *up_cards], *([hand, *its.values()] for hand, its in codes.items())]
    data = {"table": table.name, "up_cards": up_cards, "chart": codes, "key": key}
    if as_csv:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return Report(text.getvalue().splitlines(), data)

    lines = [f"{table.title}: {'; '.join(table.rules.placard())}."]
    lines += (f"{hand:<9}" + " ".join(f"{each:<2}" for each in its).rstrip() for hand, *its in rows)
    lines.append("; ".join(f"{code}: {words}" for code, words in sorted(key.items())) + ".")
    if Move.INSURE in table.rules.all_moves():
        lines.append("Never take insurance.")
    return Report(lines, data)
