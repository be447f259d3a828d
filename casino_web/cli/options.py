"""The commands at a table share the options for its rules, a progress bar and `--json`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from functools import wraps
from time import monotonic
from typing import Any, NamedTuple, TypeVar

import click

from casino_web.cli.output import say
from casino_web.engine.blackjack.casino import BLACKJACK_PAYS, DOUBLE_ON, CasinoRules
from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.parsing.numbers import parse_integer, parse_percent
from casino_web.engine.tables import CUSTOM, table_named, table_rules, table_with
from casino_web.odds.progress import Progress, reported_to

T = TypeVar("T")

#: A command shows progress only once it has taken this long, on a bar of so many steps.
_QUIET_SECONDS, _STEPS = 0.5, 1_000


class Report(NamedTuple):
    lines: list[str]
    data: dict[str, Any]


class _Choice(click.Choice[str]):
    """This choice takes any case, and a placard's wording too: `Hits`, `3 to 2`, `hard 9–11`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = str(value).strip().lower().replace(" to ", ":").replace("–", "-")
        text = text.removeprefix("hard ").removesuffix(" two cards").removesuffix("s")
        return super().convert(text if text in self.choices else value, param, ctx)


#: There is an option for each field of `CasinoRules`.
_RULE_OPTIONS = (
    click.option(
        "--decks",
        type=parse_integer,
        metavar="N",
        help=f"1 to 8. This and the rules after it: {CUSTOM}.",
    ),
    click.option(
        "--soft-17",
        "hits_soft_17",
        type=_Choice(["hit", "stand"]),
        callback=lambda context, option, value: value and value == "hit",
    ),
    click.option("--blackjack-pays", type=_Choice(list(BLACKJACK_PAYS))),
    click.option("--double", type=_Choice(list(DOUBLE_ON))),
    click.option("--double-after-split/--no-double-after-split", default=None),
    click.option("--max-hands", type=parse_integer, metavar="N", help="After splits, 1 to 4."),
    click.option("--surrender/--no-surrender", default=None),
    click.option("--surrender-against-ace/--no-surrender-against-ace", default=None),
    click.option("--peek/--no-peek", default=None, help="Without it, no hole card."),
    click.option("--resplit-aces/--no-resplit-aces", default=None),
    click.option("--hit-split-aces/--no-hit-split-aces", default=None),
    click.option(
        "--penetration",
        type=parse_percent,
        metavar="PERCENT",
        help="The depth of the cut card, 25 to 85; 0 shuffles after every round.",
    ),
    click.option(
        "--charlie",
        type=parse_integer,
        metavar="0|5|6|7",
        help="So many cards win at once, if they have not bust.",
    ),
)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
count_option = click.option("--count", metavar="SYSTEM", help="hi-lo (the default), ko or zen.")


def read_option(name: str, parse: Callable[[str], T], text: str) -> T:
    with reading(name):
        return parse(text)


def table_command(function: Callable[..., Report]) -> click.Command:
    """Make a command of a function that takes a table, rules and all, and returns a report."""

    @wraps(function)
    def run(table: str, as_json: bool, **options: Any) -> None:
        given = {rule.name: options.pop(rule.name) for rule in fields(CasinoRules)}
        changes = {name: value for name, value in given.items() if value is not None}
        try:
            chosen = table_with(table_named(table).name, table_rules(table, **changes))
            with _progress_shown():
                report = function(chosen, **options)
        except BadField as refusal:
            raise Refused(f"--{refusal.field.replace('_', '-')}: {refusal}") from None
        say(json.dumps(report.data) if as_json else "\n".join(report.lines))

    command = click.command()(click.argument("table")(run))
    for option in _RULE_OPTIONS:
        option(command)
    return json_option(command)


@contextmanager
def _progress_shown() -> Iterator[None]:
    """Show a bar for each stage on standard error, if that is a terminal."""
    quiet_until, stage, bar = monotonic() + _QUIET_SECONDS, "", None

    def show(progress: Progress) -> None:
        nonlocal stage, bar
        if monotonic() < quiet_until or not sys.stderr.isatty():
            return
        if not bar or progress.stage != stage:
            bars.close()
            stage = progress.stage
            bar = bars.enter_context(click.progressbar(length=_STEPS, label=stage, file=sys.stderr))
        bar.update(round(progress.share * _STEPS) - bar.pos)

    with ExitStack() as bars, reported_to(show):
        yield
