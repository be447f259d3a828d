"""`casino replay` referees a round from its cards and moves."""

import click

from casino_web.cli.options import Report, read_option, table_command
from casino_web.engine.deck import Deck, OutOfCards
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL, dollars
from casino_web.engine.moves import label_of, parse_moves
from casino_web.engine.parsing.hands import Written, read_cards, with_suits
from casino_web.engine.parsing.numbers import (
    parse_bet,
    parse_integer,
    parse_money,
    parse_side_stake,
)
from casino_web.engine.play.layout import Layout
from casino_web.engine.play.round import Round
from casino_web.engine.play.side_bets import SIDE_GAMES, side_game_named
from casino_web.engine.play.spot import Hand
from casino_web.engine.tables import Table, start_round
from casino_web.engine.view.narration import bets_in_words, narrate
from casino_web.odds.bots import others_choose
from casino_web.odds.typed_cards import in_the_pack, is_unsure_of_its_suit


@table_command
@click.option("--cards", required=True, help='In the order drawn, such as "KH 6 9 7".')
@click.option("--bet", required=True, help="In dollars.")
@click.option("--bankroll", default=str(STARTING_BANKROLL // DOLLAR), show_default=True)
@click.option("--moves", default="", help="Such as hit,stand.")
@click.option("--spots", type=parse_integer, default="1", metavar="N", help="Your own, 1 to 3.")
@click.option("--others", type=parse_integer, default="0", metavar="N", help="Other players.")
@click.option("--side", multiple=True, metavar="NAME=DOLLARS", help="A side bet on each spot.")
def replay(
    table: Table,
    cards: str,
    bet: str,
    bankroll: str,
    moves: str,
    spots: int,
    others: int,
    side: tuple[str, ...],
) -> Report:
    """Referee a round at TABLE from its cards and moves."""
    written = in_the_pack(table.rules, read_cards(cards))
    held = read_option("bankroll", parse_money, bankroll)
    given = with_suits(written)
    layout = Layout(spots, others, tuple(_side_bet(table, text) for text in side))
    plays = parse_moves(moves)
    stake = parse_bet(bet, held)
    lines = [f"{table.title}: you bet {bets_in_words(stake, layout)}."]
    try:
        next_card = Deck.stacked(given).draw_next_card
        round_ = start_round(table.rules, next_card, stake, held, layout, others_choose)
        _check_suits(round_, written)
        lines.append(_step("Deal", round_))
        for move in plays:
            label = label_of(move, doubled=round_.hand_in_play.doubled)
            round_.play(move)
            lines.append(_step(label, round_))
        _check_bonuses(round_, written)
    except OutOfCards:
        raise Refused(f"Too few cards: the round needs more than the {len(given)} given.") from None
    legal = sorted(round_.legal_moves)
    lines.append(narrate(round_))
    lines.append(
        f"Legal moves: {', '.join(legal)}." if legal else f"Bankroll: {dollars(round_.bankroll)}."
    )
    data = {"net_cents": round_.net, "cards_used": len(round_.cards), "legal_moves": legal}
    return Report(lines, data | {"narration": narrate(round_)})


def _side_bet(table: Table, text: str) -> tuple[str, int]:
    name, has_stake, stake = text.partition("=")
    game = side_game_named(name, table.rules.side_games)
    if not has_stake:
        raise Refused(f"Give the side bet its stake, as in --side {game.name}=5.")
    return game.name, parse_side_stake(game, stake)


def _check_suits(round_: Round, written: list[Written]) -> None:
    for name, bet in (each for spot in round_.spots for each in spot.side_bets.items()):
        game = SIDE_GAMES[name]
        for place in bet.places if game.reads_suits else ():
            if not written[place].suit:
                rank = round_.cards[place].rank
                raise Refused(
                    f"{game.title} reads the suit of card {place + 1}: write {rank}H, say."
                )


def _check_bonuses(round_: Round, written: list[Written]) -> None:
    for hand in round_.hands:
        could_have_one = hand.outcome and len(hand.cards) > 2 and not hand.doubled
        if could_have_one and is_unsure_of_its_suit(
            round_.rules, [written[at] for at in hand.places]
        ):
            example = " ".join(card.short for card in hand.cards)
            raise Refused(f"The bonus for that hand goes by its suits: write {example}, say.")


def _step(name: str, round_: Round) -> str:
    def show(hand: Hand) -> str:
        hidden = [place in round_.face_down for place in hand.places]
        ranks = " ".join(
            "?" if down else c.rank for c, down in zip(hand.cards, hidden, strict=True)
        )
        return ranks if any(hidden) else f"{ranks} ({round_.describe(hand.cards)})"

    dealer = f"; dealer {show(round_.dealer)}" if round_.dealer.cards else ""
    others = "".join(f"other {' | '.join(map(show, spot.hands))}; " for spot in round_.others)
    return f"{name}: {others}you {' | '.join(map(show, round_.hands))}{dealer}"
