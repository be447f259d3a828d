"""All that the page of a match in play shows."""

from dataclasses import replace
from typing import NamedTuple

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.match.match import NEXT, RULES, Match, leaders, nearest_bet
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment
from casino_web.engine.play.spot import SideBet
from casino_web.engine.tables import STRIP, TABLES
from casino_web.engine.view.view import HandView, RoundView, view_of
from casino_web.web.forms import Form
from casino_web.web.match.seating import has_waited_long
from casino_web.web.match.show import Made, aloud, cues_for, replay
from casino_web.web.match.words import Voice
from casino_web.web.pages import page
from casino_web.web.store.matches import StoredMatch
from casino_web.web.table.antonella import Speech
from casino_web.web.table.felt import LaidHand, Stake, Stock, piles_for

_FIRST_BET = 50
_AMOUNTS = (10, 50, 100, 200)


class LaidSeat(NamedTuple):
    number: int
    #: Before the deal a bet is an empty hand. There is none before the bet, or for one who is out.
    hands: list[LaidHand]
    insurance: SideBet | None
    needs: str
    #: The bet, if the latest change doubled it, for the show to begin with.
    undoubled: int
    #: Until the deal, what the round before won or lost, for a seat that is still in.
    last_net: int | None


def match_page(stored: StoredMatch, player: str, form: Form) -> str:
    (match, every), voice = replay(stored), Voice(stored.without_seed, player)
    made = every[stored.latest_from :]
    if any(each.choice == NEXT for each in made[1:]):
        made = []
    own, round_ = stored.seats_of(player), match.round
    view = None
    if round_:
        since = made[0].cards_out if made else len(round_.cards)
        view = replace(view_of(round_, since=since), moment=_moment(match, voice))
    cues = cues_for(match, view, made, voice)
    line, sentence = voice.line(match), voice.sentence(match)
    seats = [_laid(match, view, made, voice, seat) for seat in range(len(stored.seats))]
    my_turn = stored.is_played_by(match.turn, player)
    footnote = _footnote(stored, match, own, my_turn)
    told = [*aloud(match, view, cues, voice), line, sentence, footnote]
    has_company = any(seat.player not in ("", player) and not seat.rival for seat in stored.seats)
    in_shoe = max(match.cards_before - (len(round_.cards) if round_ else 0), 0)
    return page(
        "match/felt.html",
        bankroll=None,
        revision=stored.revision,
        stored=stored.without_seed,
        match_number=match.number,
        in_turn=match.turn,
        over=match.over,
        chips=match.chips,
        still_in=match.still_in,
        chips_left=round_.spot.purse.left if round_ else None,
        is_away=any(stored.seats[seat].rival for seat in own if seat in match.still_in),
        voice=voice,
        own=own,
        is_host=player == stored.player,
        has_waited_long=has_waited_long(stored),
        has_company=has_company,
        my_turn=my_turn,
        table=TABLES[STRIP],
        rules=RULES,
        view=view,
        seats=seats,
        stock=Stock(RULES.size, in_shoe, RULES.size - match.cards_before),
        speech=Speech(line, "glad" if match.over else "calm"),
        sentence=sentence,
        footnote=footnote,
        cues=cues,
        announcement=" ".join(filter(None, told)),
        usual_bet=_usual_bet(every, match.turn),
        amounts=_amounts(match) if my_turn and not round_ else [],
        form=form,
    )


def _laid(
    match: Match, view: RoundView | None, made: list[Made], voice: Voice, seat: int
) -> LaidSeat:
    needs, insurance = voice.needs(match, seat), None
    hands = [HandView(stake=match.bets[seat])] if seat in match.bets else []
    if view and seat in match.order:
        spot = view.spots[match.order.index(seat)]
        hands, insurance = list(spot.hands), dict(spot.side_bets).get(INSURANCE)
    just_bet = any(each.seat == seat and isinstance(each.choice, int) for each in made)
    paid = DOLLAR if match.turn is None else 0  # no chip is paid or swept before the end
    laid = [
        LaidHand(hand, number, piles_for([Stake(hand.stake * DOLLAR, just_bet)], hand.net * paid))
        for number, hand in enumerate(hands, 1)
    ]
    last_net = None
    if not view and match.number > 1 and seat in match.order:
        last_net = match.chips[seat] - match.history[-2][seat]
    doubled = any((each.seat, each.choice) == (seat, Move.DOUBLE) for each in made)
    return LaidSeat(seat, laid, insurance, needs, match.bets[seat] if doubled else 0, last_net)


def _moment(match: Match, voice: Voice) -> Moment | None:
    """How a finished round feels to this viewer."""
    if match.turn is not None or not match.round:
        return None
    own = [seat for seat in voice.stored.seats_of(voice.player) if seat in match.spots]
    if match.over:
        return Moment.WAR_WON if set(own) & set(leaders(match.chips)) else Moment.WAR_LOST
    if match.round.is_blackjack(match.round.dealer):
        return Moment.DEALER_BLACKJACK
    if not own or not (best := max(match.spots[seat].net for seat in own)):
        return Moment.TIE
    if best < 0:
        return Moment.LOSS
    if any(match.round.is_blackjack(match.spots[seat].hands[0]) for seat in own):
        return Moment.BLACKJACK
    return Moment.DEALER_BUST if hand_score(match.round.dealer.cards).bust else Moment.WIN


def _footnote(stored: StoredMatch, match: Match, own: list[int], my_turn: bool) -> str:
    if not own:
        return "This match has begun without you, so you are watching."
    if match.turn is None and not (match.over or stored.anyone_plays_on(match)):
        return "Only rivals are left, so Next plays the match to its end."
    if match.turn is not None and not set(own) & set(match.order):
        return "You are out, and can watch the rest."
    if my_turn and (round_ := match.round):
        too_dear = [move for move in round_.offered if move not in round_.legal_moves]
        return " ".join(map(match.too_dear, too_dear))
    return ""


def _usual_bet(made: list[Made], seat: int | None) -> int:
    """Return the last bet that the seat's holder made."""
    own = (each.choice for each in reversed(made) if each.seat == seat and not each.by_rival)
    return next((choice for choice in own if isinstance(choice, int)), _FIRST_BET)


def _amounts(match: Match) -> list[int]:
    """A few bets to pick from, up to the largest that the seat in turn can make."""
    chips = match.standings().own
    return sorted({nearest_bet(bet, chips) for bet in (*_AMOUNTS, chips)})
