"""`casino replay`: referee a round from its cards and moves."""

import click

from casino_web.cli.options import Report, table_command
from casino_web.engine.deck import Deck, OutOfCards
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL, dollars
from casino_web.engine.moves import parse_moves
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.parsing.numbers import parse_amount, parse_bet
from casino_web.engine.round import Round
from casino_web.engine.spot import Hand
from casino_web.engine.tables import Table
from casino_web.engine.view.narration import narrate


@table_command
@click.option("--cards", required=True, help='In the order drawn, such as "KH 6 9 7".')
@click.option("--bet", required=True, help="In dollars.")
@click.option("--bankroll", default=str(STARTING_BANKROLL // DOLLAR), show_default=True)
@click.option("--moves", default="", help="Such as hit,stand.")
def replay(table: Table, cards: str, bet: str, bankroll: str, moves: str) -> Report:
    """Referee a round at TABLE from its cards and moves."""
    given, held = parse_cards(cards), _bankroll(bankroll)
    plays = parse_moves(moves)
    stake = parse_bet(bet, held)
    lines = [f"{table.title}: you bet {dollars(stake)}."]
    try:
        round_ = table.rules.deal(Deck.stacked(given).draw_next_card, stake, held)
        lines.append(_step("Deal", round_))
        for move in plays:
            round_.play(move)
            lines.append(_step(move.label, round_))
    except OutOfCards:
        raise Refused(f"Too few cards: the round needs more than the {len(given)} given.") from None
    legal = sorted(round_.legal_moves)
    lines.append(narrate(round_))
    lines.append(
        f"Legal moves: {', '.join(legal)}." if legal else f"Bankroll: {dollars(round_.bankroll)}."
    )
    data = {"net_cents": round_.net, "cards_used": len(round_.cards), "legal_moves": legal}
    return Report(lines, data | {"narration": narrate(round_)})


def _bankroll(text: str) -> int:
    try:
        cents = parse_amount(text)
    except Refused as refusal:
        raise Refused(f"--bankroll: {refusal}") from None
    if cents < 0 or cents % 1:
        raise Refused("--bankroll must be dollars and cents, and not negative.")
    return int(cents)


def _step(name: str, round_: Round) -> str:
    def show(hand: Hand) -> str:
        hidden = [place in round_.face_down for place in hand.places]
        ranks = " ".join(
            "?" if down else c.rank for c, down in zip(hand.cards, hidden, strict=True)
        )
        return ranks if any(hidden) else f"{ranks} ({round_.describe(hand)})"

    dealer = f"; dealer {show(round_.dealer)}" if round_.dealer.cards else ""
    return f"{name}: you {' | '.join(map(show, round_.hands))}{dealer}"
