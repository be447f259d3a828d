"""A round in sentences, for the table, the history and the command line alike."""

from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.round import Round
from casino_web.engine.spot import Hand


def narrate(round_: Round) -> str:
    """The result and why; or, while the round is open, what the player has to decide."""
    if round_.net is None:
        return _prompt(round_)
    sentences = [_why(round_), _insurance(round_), _money(round_.net, round_)]
    return " ".join(filter(None, sentences))


def _prompt(round_: Round) -> str:
    if Move.INSURE in round_.offered:
        return _insurance_offer(round_)
    if Move.WAR in round_.offered:
        return f"A tie. Go to war for another {dollars(round_.price(Move.WAR))}, or surrender half?"
    held = round_.describe(round_.hand_in_play)
    if round_.spot.was_split:
        return f"Hand {round_.active + 1} of {len(round_.hands)} has {held}. Your move."
    if round_.moves in ([Move.INSURE], [Move.DECLINE]):
        lost = ", so the insurance is lost" if round_.spot.insurance.stake else ""
        return f"No dealer blackjack{lost}. You have {held}."
    return f"You have {held}. Your move."


def _insurance_offer(round_: Round) -> str:
    price = dollars(round_.price(Move.INSURE))
    if round_.insurance_is_even_money():
        return f"Blackjack! Insurance for {price} is even money: a sure {dollars(round_.bet)}."
    return f"The dealer shows an ace. Insurance costs {price}."


def _why(round_: Round) -> str:
    if not round_.spot.was_split:
        hand = round_.hands[0]
        assert hand.outcome is not None
        you, dealer = round_.describe(hand), round_.describe(round_.dealer)
        return hand.outcome.why.format(you=you, dealer=dealer, dealer_play=round_.dealer_play())
    if all(hand.score.bust for hand in round_.hands):
        return "Every hand is bust."
    fates = (f"hand {number} {_fate(hand)}" for number, hand in enumerate(round_.hands, 1))
    return f"{round_.dealer_play()} {', '.join(fates).capitalize()}.".strip()


def _fate(hand: Hand) -> str:
    if hand.score.bust:
        return "is bust"
    return "wins" if hand.net > 0 else "loses" if hand.net < 0 else "ties"


def _insurance(round_: Round) -> str:
    insurance = round_.spot.insurance
    if not insurance.stake:
        return ""
    if round_.insurance_is_even_money():
        return "You took even money."
    verb = "pays" if insurance.net > 0 else "loses"
    return f"Insurance {verb} {dollars(abs(insurance.net))}."


def _money(net: int, round_: Round) -> str:
    if net:
        return f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}."
    if round_.spot.insurance.stake or round_.spot.was_split:
        return "You break even."
    return f"Your {dollars(round_.hands[0].stake)} is returned."
