"""A match's scene shows its latest change: one person's choice, and the rivals' that follow it."""

from collections.abc import Iterator

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.match.match import NEXT, RULES, Match, leaders
from casino_web.engine.match.replay import Made, Replay
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment
from casino_web.engine.tables import STRIP, TABLES
from casino_web.engine.view.view import HandView, RoundView
from casino_web.engine.words import signed as with_sign
from casino_web.odds.rivals import RIVALS, STAND_IN
from casino_web.web.felt import antonella
from casino_web.web.felt.cues import card_cues, shuffle_cue
from casino_web.web.felt.rounds import cloth, dealers_hand, label_for
from casino_web.web.felt.scene import Cue, LaidHand, LaidSpot, Scene, Sitter, Speech, Stock
from casino_web.web.felt.stacks import Stake, stacks_for
from casino_web.web.match.words import Voice


def match_scene(replay: Replay, view: RoundView | None, made: list[Made], voice: Voice) -> Scene:
    match, needs = replay.match, voice.needs(replay)
    moment, cues = _moment(match, voice), list(_cues(match, view, made, voice))
    if made and moment:
        cues += Cue("result", moment=moment), Cue("settle")
    in_shoe = max(match.cards_before - (len(match.round.cards) if match.round else 0), 0)
    news = [f"{voice.name(seat)}: {its}" for seat, its in needs.items()]
    if match.turn is None:
        news = [
            voice.result(match, seat) for seat in match.order if seat != voice.you or match.over
        ]
    return Scene(
        cloth(TABLES[STRIP]),
        [_spot(match, view, made, voice, n, needs.get(n, "")) for n in range(len(match.chips))],
        dealers_hand(view.dealer if view else HandView(), moment),
        stock=Stock(RULES.decks, RULES.size, in_shoe, RULES.size - match.cards_before),
        printed=RULES.printed_on_the_felt(),
        speech=Speech(voice.line(match), "glad" if match.over else "calm"),
        sentence=voice.sentence(match),
        footnote=voice.footnote(match),
        moment=moment,
        cues=cues,
        money=lambda chips, signed=False: with_sign(chips) if signed else f"{chips:,}",
    ).announcing(*news)


def _spot(
    match: Match, view: RoundView | None, made: list[Made], voice: Voice, seat: int, needs: str
) -> LaidSpot:
    """Before the deal a bet is an empty hand. One who has not bet, or is out, has none."""
    name, _, rival, _, picture = voice.stored.seats[seat]
    hands, insurance = [HandView(stake=match.bets[seat])] if seat in match.bets else [], None
    if view and seat in match.order:
        spot = view.spots[match.order.index(seat)]
        hands, insurance = list(spot.hands), dict(spot.side_bets).get(INSURANCE)
    just_made = [each.choice for each in made if each.seat == seat]
    just_bet = any(isinstance(choice, int) for choice in just_made)
    paid = DOLLAR if match.turn is None else 0  # no chip is paid or swept before the end
    laid = [
        LaidHand(
            hand,
            label_for("Your" if seat == voice.you else f"{name}'s", number),
            voice.does([seat], "get"),
            stacks=stacks_for([Stake(hand.stake * DOLLAR, just_bet)], hand.net * paid),
            result_by_stake=True,
            undoubled=match.bets[seat] if Move.DOUBLE in just_made else 0,
        )
        for number, hand in enumerate(hands, 1)
    ]
    notes = [f"{RIVALS[STAND_IN].name} plays"] if rival and name != RIVALS[rival].name else []
    if not view and match.number > 1 and seat in match.order:
        net = match.chips[seat] - match.history[-2][seat]
        notes.append(f"{'Won' if net > 0 else 'Lost'} {abs(net):,}" if net else "Tied")
    idle = "Out" if seat not in match.still_in else "To bet" if seat == match.turn else ""
    sitter = Sitter(
        voice.name(seat), name, rival, picture, seat == match.turn, notes, insurance, idle, needs
    )
    roles = ["other"] * (seat not in voice.own) + ["split"] * (len(hands) > 1)
    return LaidSpot(laid, " ".join(roles), seat, sitter=sitter)


def _moment(match: Match, voice: Voice) -> Moment | None:
    if match.turn is not None or not match.round:
        return None
    own = [seat for seat in voice.own if seat in match.spots]
    if match.over:
        return Moment.GAME_WON if set(own) & set(leaders(match.chips)) else Moment.GAME_LOST
    if match.round.is_blackjack(match.round.dealer):
        return Moment.DEALER_BLACKJACK
    if not own or not (best := max(match.spots[seat].net for seat in own)):
        return Moment.TIE
    if best < 0:
        return Moment.LOSS
    if any(match.round.is_blackjack(match.spots[seat].hands[0]) for seat in own):
        return Moment.BLACKJACK
    return Moment.DEALER_BUST if hand_score(match.round.dealer.cards).bust else Moment.WIN


def _cues(match: Match, view: RoundView | None, made: list[Made], voice: Voice) -> Iterator[Cue]:
    """Put each choice before the first card that followed it."""
    waiting, her_turn = made.copy(), False
    for step in view.card_moves if view and made else ():
        her_turn = her_turn or step.turned
        while waiting and (her_turn or waiting[0].cards_out <= step.place):
            yield from _choice_cues(match, waiting.pop(0), voice)
        if step.turned or not step.place:
            yield Cue("say", (antonella.MY_TURN if step.turned else antonella.DEALING)[0])
        yield from card_cues(step, max(match.cards_before - step.place - 1, 0), slow=her_turn)
    for each in waiting:
        yield from _choice_cues(match, each, voice)


def _choice_cues(match: Match, made: Made, voice: Voice) -> Iterator[Cue]:
    if made.choice == NEXT:
        yield Cue("clear")
        if match.cards_before == RULES.size:
            yield shuffle_cue(match.number, RULES.size)
    elif made.seat is not None:
        line, doubles = voice.choice(made.seat, made.choice), made.choice == Move.DOUBLE
        yield Cue("say", line, made.seat, doubles, slow=made.seat != voice.you)
