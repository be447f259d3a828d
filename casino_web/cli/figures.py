"""`casino edge`, `odds` and `plays` print a table's exact figures."""

import click

from casino_web.cli.options import Report, count_option, table_command
from casino_web.engine.cards import RANKS
from casino_web.engine.errors import Refused
from casino_web.engine.play.side_bets import SideGame, side_game_named
from casino_web.engine.tables import Table
from casino_web.engine.words import edge_in_figures, edge_in_words
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.odds.calculator import insurance_on_offer, read_question, shoe_without_typed
from casino_web.odds.counting.books import CREDIT
from casino_web.odds.counting.systems import system_named
from casino_web.odds.side_bets import side_odds
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.strategy.situations import situation_of
from casino_web.odds.values import exact_odds


@table_command
@click.option("--side", metavar="NAME", help="Price this side bet instead: pairs, 21+3 or tie.")
@click.option("--gone", default="", help='With --side, the cards already dealt: "AS AS 7H".')
def edge(table: Table, side: str | None, gone: str) -> Report:
    """The exact house edge at TABLE, with best play from a fresh shuffle."""
    if side is not None:
        return _side_edge(table, side_game_named(side, table.rules.side_games), gone)
    if gone:
        raise Refused("--gone is for a side bet. Name one with --side.")
    expected = expected_return(table.rules)
    lines = [
        f"{table.title}: {'; '.join(table.rules.placard())}.",
        f"Expected return {expected:+.4%} of each bet, with best play from a fresh shuffle.",
        f"{edge_in_figures(expected)}: it {edge_in_words(expected)}.",
    ]
    return Report(lines, {"table": table.name, "expected_return": expected})


def _side_edge(table: Table, game: SideGame, gone: str) -> Report:
    unseen = shoe_without_typed(table.rules, gone, game)
    odds = side_odds(game, unseen)
    lines = [f"{game.title} at {table.title}, with {unseen.total} cards unseen:"]
    lines += (
        f"  {each.words:<24}{each.pays:>3} to 1{p:>10.4%}" for each, p in odds.chances.items()
    )
    lines.append(f"{edge_in_figures(odds.expected)}: it {edge_in_words(odds.expected)}.")
    return Report(lines, {"table": table.name, "side": game.name, "expected_return": odds.expected})


@table_command
@click.option("--hand", required=True, help="Such as T,6, '6S 7S' or 'soft 18 v 9'.")
@click.option("--up", default="", help="The dealer's up card.")
@click.option(
    "--unseen",
    metavar="nA,n2,...,nT",
    help="Counts of the unseen cards, hole card included; at War, up to kings.",
)
def odds(table: Table, hand: str, up: str, unseen: str | None) -> Report:
    """The exact value of each move at TABLE, once any peek has found no blackjack."""
    question = read_question(table.rules, hand, up, unseen=unseen)
    decision = question.decision
    odds, insurance = exact_odds(decision), insurance_on_offer(decision)
    best = ExactCards(analysis_of(table.rules).chart).move(decision)
    is_as_printed = hand == ",".join(card.short[0] for card in decision.hand)
    lines = (
        [] if is_as_printed and not question.assumed else [question.assumed or question.understood]
    )
    lines.append(f"{table.title}, {situation_of(decision)}. Expected return per initial bet:")
    for move, value in odds.ranked.items():
        name = decision.label(move).lower() if decision.doubled else move
        lines.append(f"  {name:<10}{value:+.6f}" + ("  best" if move is best else ""))
    lines.append(reason_for(best, decision, odds))
    if insurance is not None:
        first = "peek" if odds.dealer_blackjack else "first move"
        lines.append(f"Insurance, before the {first}, returns {insurance:+.6f} by itself.")
    if odds.approximate:
        lines.append("The split is approximate: its hands could use up the cards.")
    data = {
        "hand": [card.short for card in decision.hand],
        "values": odds.values,
        "best": best,
        "approximate": odds.approximate,
    }
    return Report(lines, data | {"bust_chance": odds.bust_chance, "insurance": insurance})


@table_command
@count_option
def plays(table: Table, count: str | None) -> Report:
    """Where the count changes the right move at TABLE, the most valuable first."""
    system = system_named(count or "hi-lo")
    if not table.rules.countable:
        raise Refused(table.why_not_counted)
    found = analysis_of(table.rules).count_plays(system)
    by = f"{system.name} plays by {system.count_name}"
    lines = [f"{table.title}: {by}, best first. Decide on surrender first."]
    for play in found:
        also = f" Also {play.covers}." if play.covers else ""
        lines.append(f"  {play.cards:<12} {play.rule}{also} {play.against_the_books}".rstrip())
    if any(play.against_the_books for play in found):
        lines.append(CREDIT)
    rows = [
        {
            "hand": [RANKS[points - 1] for points in play.hand],
            "up": RANKS[play.up - 1],
            "high": play.high,
            "low": play.low,
            "threshold": play.threshold,
            "covers": play.covers,
            "published": play.published,
        }
        for play in found
    ]
    return Report(lines, {"plays": rows})
