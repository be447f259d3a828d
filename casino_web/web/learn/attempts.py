"""Practice and a day's ten put each question on the felt, and then its verdict."""

from collections.abc import Callable

from flask import flash, request

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.cards import ACE, Card
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.view.view import CardView, HandView
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.judge import Verdict
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.training.attempt import NEXT, Attempt
from casino_web.training.question import Grade
from casino_web.web.felt import antonella
from casino_web.web.felt.rounds import cloth, dealers_hand
from casino_web.web.felt.scene import Cue, LaidHand, LaidSpot, Scene, Speech, Stock
from casino_web.web.heavy import heavy
from casino_web.web.state.stored_games import Changed, advance
from casino_web.web.store.games import G


def take_input(load: Callable[[], G], hands: int, answered: Callable[[G], Changed[G]]) -> None:
    """Play the posted move or Next. `answered` is given the game with a move, and marks that."""

    def play(stored: G, given: str) -> Changed[G]:
        asks = len(stored.inputs) % 2 == 0
        if len(stored.inputs) == 2 * hands or asks == (given == NEXT):
            raise Refused("That is not what was asked for, so nothing was done.")
        return answered(stored.with_input(given)) if asks else Changed(stored.with_input(given))

    try:
        advance(load, parse_move(request.form["move"]) if "move" in request.form else NEXT, play)
    except Refused as refusal:
        flash(str(refusal))


def scene_of(attempt: Attempt, opening: str) -> Scene:
    """Lay the question out. The dealer's hole card is only ever a card's back."""
    question, rules = attempt.question, attempt.question.table.rules
    hand, ups = question.hand, [question.up] if question.up else []
    assert is_blackjack(rules)
    backs = [None] * (rules.has_hole_card and bool(ups))
    cards = [CardView(card, place) for place, card in enumerate([*hand, *ups, *backs])]
    totals = [*(_total(*hand[:held]) for held in range(1, len(hand) + 1)), *map(_total, ups)]
    own = HandView(tuple(cards[: len(hand)]), _total(*hand))
    dealers = HandView(tuple(cards[len(hand) :]), _total(*ups) if ups else "")
    deal = [
        Cue("deal", card=place, total=total, face_down=not total, left=rules.size - place - 1)
        for place, total in enumerate([*totals, *backs])
    ]
    speech, sentence = (
        _asking(attempt, opening, bool(backs)) if attempt.asks else _telling(attempt.grade)
    )
    return Scene(
        cloth(question.table),
        [LaidSpot([LaidHand(own, "Your hand", "You get", "You")])],
        dealers_hand(dealers),
        stock=Stock(rules.decks, rules.size, rules.size - len(deal)),
        printed=rules.printed_on_the_felt(),
        speech=speech,
        sentence=sentence,
        cues=[Cue("say", antonella.DEALING[0]), Cue("clear"), *deal] if attempt.asks else (),
    ).announcing()


def reason(verdict: Verdict) -> str:
    if not verdict.mistake:
        return reason_for(verdict.move, verdict.decision, verdict.odds)
    why, analysis = Comment(verdict, QUOTED_BET).reason, analysis_of(verdict.decision.rules)
    wallet_card = ShortRules(analysis.chart, heavy().wait_for(analysis.short_rules))
    if verdict.move is wallet_card.move(verdict.decision):
        return f"The wallet card says {verdict.move.label}, but it leaves this hand out. {why}"
    return why


def _total(*cards: Card) -> str:
    return str(hand_score(cards))


def _asking(attempt: Attempt, opening: str, has_hole_card: bool) -> tuple[Speech, str]:
    question = attempt.question
    if Move.INSURE in question.choices:
        sentence = "Do you take insurance?"
    else:
        has_looked = has_hole_card and question.decision.up_points in (ACE, 10)
        peeked = "I have looked, and have no blackjack." if has_looked else ""
        sentence = " ".join(filter(None, [question.note or peeked, "What is the best move?"]))
    if attempt.inputs:
        return Speech(f"Hand {attempt.at + 1} of {len(attempt.questions)}."), sentence
    return Speech(opening, "glad"), sentence


def _telling(grade: Grade) -> tuple[Speech, str]:
    assert grade.verdict
    if grade.right:
        return Speech(f"✓ Right: {grade.answer}.", "glad"), reason(grade.verdict)
    return Speech(f"✗ The best move is {grade.answer}."), f"{grade.loss} {reason(grade.verdict)}"
