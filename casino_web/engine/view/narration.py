"""This module tells a round in sentences, for the table, the history and the command line alike."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from casino_web.engine.blackjack.round import INSURANCE, BlackjackRound
from casino_web.engine.blackjack.rules import DEALER_BLACKJACK
from casino_web.engine.blackjack.score import BLACKJACK, hand_score
from casino_web.engine.cards import suit_of
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import Layout
from casino_web.engine.play.outcome import CALLED_OFF, Moment
from casino_web.engine.play.round import Round
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.play.spot import Hand
from casino_web.engine.words import listed

#: More plain hands than this are counted, and not told one by one.
_MOST_TOLD = 4


def narrate(round_: Round) -> str:
    """Say what the result is and why; or, while the round is open, what the player must decide."""
    if round_.net is None:
        if isinstance(round_, BlackjackRound):
            return _prompt(round_)
        return f"A tie. Go to war for another {dollars(round_.price(Move.WAR))}, or surrender half?"
    if round_.called_off:
        return f"{CALLED_OFF.why} Every stake is returned."
    if isinstance(round_, BlackjackRound):
        if len(round_.hands) > 1:
            why = list(_of_several_hands(round_))
        else:
            why = [_of_one_hand(round_, dealers_play(round_)), _note(round_, round_.hands[0])]
        sentences = [*why, *_late_blackjack(round_), _insurance(round_), *side_results(round_)]
    else:
        sentences = [_of_one_hand(round_), *side_results(round_)]
    return " ".join(filter(None, [*sentences, _money(round_.net, round_)]))


def bets_in_words(bet: int, layout: Layout) -> str:
    """Write the bets, as in `$10` or `$10 on the hand and $5 on 21+3, on each of 2 spots`."""
    sides = [f"{dollars(stake)} on {SIDE_GAMES[name].title}" for name, stake in layout.side_bets]
    bets = listed([f"{dollars(bet)} on the hand", *sides]) if sides else dollars(bet)
    if layout.spots == 1:
        return bets
    return f"{bets}{',' if sides else ''} on each of {layout.spots} spots"


def side_results(round_: Round) -> Iterator[str]:
    for name, _ in round_.layout.side_bets:
        net = round_.side_bet(name).net
        fate = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "breaks even"
        if len(round_.spots) > 1:
            fate += " in all"
        lines = dict.fromkeys(spot.side_bets[name].line.lower() for spot in round_.spots)
        with_lines = ", ".join(line for line in lines if line and line != name)
        yield f"{SIDE_GAMES[name].title} {fate}{f' ({with_lines})' if with_lines else ''}."


def _prompt(round_: BlackjackRound) -> str:
    if Move.INSURE in round_.offered:
        return _insurance_offer(round_)
    hands, held = round_.hands, round_.describe(round_.hand_in_play.cards)
    has = f"You have {held}."
    if len(hands) > 1:
        has = f"Hand {hands.index(round_.hand_in_play) + 1} of {len(hands)} has {held}."
    if round_.moves in ([Move.INSURE], [Move.DECLINE]) and round_.face_down:
        lost = ", so the insurance is lost" if round_.side_bet(INSURANCE).stake else ""
        return f"No dealer blackjack{lost}. {has}"
    if round_.hand_in_play.doubled:
        lost, staked = dollars(round_.spot.bet), dollars(round_.hand_in_play.stake)
        return f"{has} Stand, or Rescue: give up, and lose just {lost} of your {staked}."
    if free := round_.free_moves:
        return f"{has} {listed(free).capitalize()} {'are' if free[1:] else 'is'} free."
    return f"{has} Your move."


def _insurance_offer(round_: BlackjackRound) -> str:
    price, spots = dollars(round_.price(Move.INSURE)), len(round_.spots)
    if round_.insurance_is_even_money():
        sure = dollars(round_.bet * spots)
        return f"Blackjack! Insurance for {price} is even money: a sure {sure}."
    covers = f" for your {spots} spots" if spots > 1 else ""
    return f"The dealer shows an ace. Insurance costs {price}{covers}."


def dealers_play(round_: BlackjackRound) -> str:
    """Say how the dealer's hand came to be, if there is anything to tell."""
    dealer = hand_score(round_.dealer.cards)
    if round_.is_blackjack(round_.dealer):
        return "Dealer has blackjack."
    if not round_.dealer_played:
        return ""
    if dealer.cards == 2:
        return f"Dealer stands on {dealer}."
    drew_on = hand_score(round_.dealer.cards[:-1])
    ending = "busts with" if round_.rules.dealer_busts(dealer.total) else "makes"
    return f"Dealer must draw on {drew_on}, and {ending} {dealer.total}."


def _late_blackjack(round_: BlackjackRound) -> Iterator[str]:
    """Explain what is puzzling about a blackjack that came after the hands were played."""
    beaten = [hand for hand in round_.hands if hand.outcome is DEALER_BLACKJACK]
    if any(hand_score(hand.cards).total == BLACKJACK for hand in beaten):
        yield "Blackjack beats any other 21."
    if beaten and {Move.DOUBLE, Move.SPLIT} & set(round_.moves):
        yield "With no hole card, it takes doubles and splits too."


def _of_one_hand(round_: Round, dealer_play: str = "") -> str:
    hand = round_.hands[0]
    assert hand.outcome is not None
    you, dealer = round_.describe(hand.cards), round_.describe(round_.dealer.cards)
    return hand.outcome.why.format(you=you, dealer=dealer, dealer_play=dealer_play)


def _note(round_: BlackjackRound, hand: Hand) -> str:
    """Return a sentence on the rule behind what a hand is paid, if that needs one."""
    undoubled = round_.rules.finished(hand.points, suit_of(hand.cards), doubled=False)
    assert hand.outcome is not None
    if hand.doubled and undoubled and undoubled.pays > hand.outcome.pays:
        return "A doubled 21 gets no bonus."
    return hand.outcome.note


def _of_several_hands(round_: BlackjackRound) -> Iterator[str]:
    """Tell the plain results together, and then each unusual one with its amount and its reason."""
    hands = round_.hands
    if all(hand_score(hand.cards).bust for hand in hands):
        yield "Every hand is bust."
        return
    alike = defaultdict[tuple[int, str], list[int]](list)
    plain = []
    for number, hand in enumerate(hands, 1):
        if why := _why_unusual(round_, hand):
            alike[hand.net, why].append(number)
        else:
            plain.append(f"hand {number} {_fate(hand)}")
    yield dealers_play(round_)
    if len(plain) > _MOST_TOLD:
        signs = Counter(map(_sign, hands))
        yield f"Of {len(hands)} hands you win {signs[1]}, lose {signs[-1]} and tie {signs[0]}."
    elif plain:
        yield f"{', '.join(plain).capitalize()}."
    for (net, why), (*first, last) in alike.items():
        verb, amount = "win" if net > 0 else "lose" if net else "tie", f" {dollars(abs(net))}"
        who = f"Hands {listed([*first, last])} each {verb}" if first else f"Hand {last} {verb}s"
        yield f"{who}{amount if net else ''} ({why})."


def _why_unusual(round_: BlackjackRound, hand: Hand) -> str:
    """Return why a hand does not simply win, lose or keep its stake; or nothing, if it does."""
    assert hand.outcome is not None
    note = _note(round_, hand).rstrip(".")
    note = note[:1].lower() + note[1:]
    if hand.outcome.moment is Moment.BLACKJACK:
        pays = "a blackjack pays {}:{}".format(*hand.outcome.pays.as_integer_ratio())
        return f"{pays}, and {note}" if note else pays
    if hand.outcome.moment is Moment.SURRENDER:
        return "a rescue gives up one bet of two" if hand.doubled else "a surrender gives up half"
    if hand.free_stake and hand.doubled and hand.net:
        return "the house's bet wins too" if hand.net > 0 else "the rest was the house's bet"
    return note


def _fate(hand: Hand) -> str:
    if hand_score(hand.cards).bust:
        return "is bust"
    if _sign(hand) < 0 and not hand.stake:
        return "loses only the house's bet"
    return {1: "wins", 0: "ties", -1: "loses"}[_sign(hand)]


def _sign(hand: Hand) -> int:
    pays = hand.outcome.pays if hand.outcome else 0
    return (pays > 0) - (pays < 0)


def _insurance(round_: BlackjackRound) -> str:
    insurance = round_.side_bet(INSURANCE)
    if not insurance.stake:
        return ""
    if round_.insurance_is_even_money():
        return "You took even money."
    verb = "pays" if insurance.net > 0 else "loses"
    return f"Insurance {verb} {dollars(abs(insurance.net))}."


def _money(net: int, round_: Round) -> str:
    if net:
        return f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}."
    if round_.staked != round_.hands[0].stake or len(round_.hands) > 1:
        return "You break even."
    return f"Your {dollars(round_.staked)} is returned."
