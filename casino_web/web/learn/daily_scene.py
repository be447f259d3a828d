"""One of a day's ten is on the felt: first its question, and then its verdict."""

from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.cards import ACE, Card
from casino_web.engine.view.view import CardView, HandView
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.judge import Verdict
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.training.daily import HANDS, Attempt
from casino_web.web.felt import antonella
from casino_web.web.felt.rounds import cloth, dealers_hand
from casino_web.web.felt.scene import Cue, LaidHand, LaidSpot, Scene, Speech, Stock
from casino_web.web.heavy import heavy


def daily_scene(attempt: Attempt) -> Scene:
    """The dealer's hole card is only ever a card's back."""
    question, rules = attempt.question, attempt.question.table.rules
    (first, second), up = question.hand, question.up
    assert up
    own = HandView((CardView(first, 0), CardView(second, 1)), _total(first, second))
    dealers = HandView((CardView(up, 2), CardView(None, 3)), _total(up))
    deal = [
        Cue("deal", card=place, total=total, face_down=not total, left=rules.size - place - 1)
        for place, total in enumerate([_total(first), own.total, dealers.total, None])
    ]
    speech, sentence = _asking(attempt) if attempt.asks else _telling(attempt.verdicts[-1])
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


def _asking(attempt: Attempt) -> tuple[Speech, str]:
    up = attempt.question.decision.up_points
    peeked = "I have looked, and have no blackjack. " if up in (ACE, 10) else ""
    sentence = f"{peeked}What is the best move?"
    if attempt.inputs:
        return Speech(f"Hand {len(attempt.inputs) // 2 + 1} of {HANDS}."), sentence
    return Speech("Ten hands, the same for everyone, and no money.", "glad"), sentence


def _telling(verdict: Verdict) -> tuple[Speech, str]:
    if not verdict.mistake:
        return Speech(f"✓ Right: {verdict.move.label}.", "glad"), reason(verdict)
    loss = Comment(verdict, QUOTED_BET).loss
    return Speech(f"✗ The best move is {verdict.right_move.label}."), f"{loss} {reason(verdict)}"
