"""One state machine plays every blackjack round. It asks the rules whatever differs by table."""

from collections.abc import Iterator, Sequence

from casino_web.engine.blackjack.rules import BlackjackRules, Position, position_of
from casino_web.engine.blackjack.score import NATURAL, DealerResult, hand_score, score_of
from casino_web.engine.cards import ACE, Card, suit_of
from casino_web.engine.errors import Refused
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import RESCUED, SURRENDERED
from casino_web.engine.play.round import Round
from casino_web.engine.play.spot import Hand, SideBet, Spot

INSURANCE = "insurance"
_PAID_FOR = Move.DOUBLE, Move.SPLIT, Move.INSURE


class BlackjackRound(Round):
    rules: BlackjackRules
    #: Whether the dealer has played her hand, and not just shown it.
    dealer_played = False
    _no_insurance = ""

    def price(self, move: Move) -> int:
        if move not in _PAID_FOR:
            return 0
        if move is Move.INSURE:
            return int(self.spot.bet * self.rules.insurance_costs) * len(self.own_spots)
        return 0 if self.is_free(move) else self.spot.bet

    def is_free(self, move: Move) -> bool:
        return move in _PAID_FOR and self.rules.is_free(move, self._position)

    @property
    def _position(self) -> Position:
        hand, up = self.hand_in_play, self.dealer.points[0] if self.dealer.cards else None
        return position_of(hand.points, len(self.spot.hands), up, hand.free, hand.doubled)

    def describe(self, cards: Sequence[Card]) -> str:
        return str(hand_score(cards))

    def is_blackjack(self, hand: Hand) -> bool:
        """Return whether a hand is 21 in two cards, unsplit, at a table that has an up card."""
        split = any(spot.was_split and hand in spot.hands for spot in (*self.others, *self.spots))
        return score_of(hand.points).natural and not (split or self.rules.dealer_waits)

    def is_bust(self, hand: Hand, cards: Sequence[Card]) -> bool:
        """Return whether some cards of a hand are a bust. The dealer's may have its own limit."""
        score = hand_score(cards)
        return self.rules.dealer_busts(score.total) if hand is self.dealer else score.bust

    def is_to_play(self, spot: Spot) -> bool:
        return spot in self._to_play

    def remarks(self) -> Iterator[str]:
        if self._no_insurance and not self.moves:
            yield self._no_insurance
        may_raise = {Move.DOUBLE, Move.SPLIT} & set(self.legal_moves)
        if may_raise and len(self.dealer.cards) == 1 and self.dealer.cards[0].points in (ACE, 10):
            yield "No hole card: a dealer blackjack would take a double or split too."
        aces = any(spot.was_split and spot.hands[0].cards[0].points == ACE for spot in self.spots)
        may_hit = Move.HIT in self.rules.moves(position_of((ACE, 2), hands=2))
        if aces and not may_hit and self.moves[-1] is Move.SPLIT:
            yield "Split aces get one card each."
        stops_short = self.over and self.rules.dealer_draws(score_of(self.dealer.points))
        if stops_short and not self.called_off:
            yield "With no hand left to beat, the dealer does not draw."
        yield from super().remarks()

    def insurance_is_even_money(self) -> bool:
        """Return whether insuring wins exactly one bet, whatever the hole card is."""
        blackjacks = all(map(self.is_blackjack, self.hands))
        rules, both = self.rules, self.rules.settled_at_deal(NATURAL, NATURAL)
        is_a_tie = both is not None and not both.pays
        return blackjacks and is_a_tie and rules.blackjack().pays - rules.insurance_costs == 1

    def _begin(self) -> None:
        #: The spots that have not had their turn, the next one last.
        self._to_play = [*self.others, *self.spots][::-1]
        for hand in self.every_hand:
            self._deal_to(hand)
            self._deal_to(hand)
        if self.rules.dealer_waits:
            self._next_spot()
            return

        self._deal_to(self.dealer)
        for spot in self.spots if self.layout.side_bets else ():
            self._decide_side_bets(spot, spot.hands[0].places + self.dealer.places)
        if self.rules.has_hole_card:
            self._deal_to(self.dealer)
            self.face_down.append(self.dealer.places[-1])

        #: A spot of each purse that is still to be asked about insurance, the next one last.
        self._to_insure: list[Spot] = []
        if self.rules.offers_insurance(self.dealer.cards[0].points):
            self._to_insure += {spot.purse: spot for spot in reversed(self.spots)}.values()
        self._offer_insurance()

    def _offer_insurance(self) -> None:
        """Ask the next player who can pay for it, or start play if there is none."""
        while self._to_insure:
            self.spot = self._to_insure.pop()
            if (price := self.price(Move.INSURE)) <= self.spot.purse.left:
                self._offer((Move.INSURE, Move.DECLINE))
                return
            costs, held = dollars(price), dollars(self.spot.purse.left)
            self._no_insurance = f"No insurance: it takes {costs}, and you had {held}."
        self._start_play()

    def _apply(self, move: Move) -> None:
        hand = self.hand_in_play
        match move:
            case Move.HIT:
                self._deal_to(hand)
                self._play_on()
            case Move.STAND:
                self._next_hand()
            case Move.DOUBLE:
                hand.add_stake(self.spot.bet, free=self.is_free(move))
                hand.doubled = True
                self._deal_to(hand)
                self._play_on()
            case Move.SPLIT:
                self._split(hand)
                self._play_on()
            case Move.SURRENDER:
                hand.outcome = RESCUED if hand.doubled else SURRENDERED
                self._next_hand()
            case Move.INSURE:
                for spot in (insured := self.own_spots):
                    spot.side_bets[INSURANCE] = SideBet(self.price(move) // len(insured))
                self._offer_insurance()
            case Move.DECLINE:
                self._offer_insurance()

    def _start_play(self) -> None:
        if self.rules.has_hole_card:
            self._settle_blackjacks()
        self._next_spot()

    def _settle_blackjacks(self) -> None:
        """Settle what the dealer's second card decides: blackjacks, and insurance."""
        dealer = score_of(self.dealer.points)
        for spot in (*self.others, *self.spots):
            hand = spot.hands[0]
            if not (hand.outcome or spot.was_split):
                hand.outcome = self.rules.settled_at_deal(score_of(hand.points), dealer)
            if insurance := spot.side_bets.get(INSURANCE):
                net = insurance.stake * self.rules.insurance_pays(dealer)
                spot.side_bets[INSURANCE] = SideBet(insurance.stake, net)

    def _split(self, pair: Hand) -> None:
        halves = [Hand(free=pair.free), Hand(free=self.is_free(Move.SPLIT))]
        for half, card, place in zip(halves, pair.cards, pair.places, strict=True):
            half.add_stake(self.spot.bet, free=half.free)
            half.take(card, place)
        self.spot.hands[self.active : self.active + 1] = halves

    def _next_spot(self) -> None:
        while self._to_play:
            self.spot, self.active = self._to_play.pop(), 0
            if not self.hand_in_play.outcome:
                self._play_on()
                return
        self._finish()

    def _play_on(self) -> None:
        """Offer the hand in play its moves, or pass on if it has no choice."""
        hand = self.hand_in_play
        if len(hand.cards) == 1:
            self._deal_to(hand)
        moves = self.rules.moves(self._position)
        if moves and self.spot in self.others:
            self._play_for_another_player(moves)
            return
        self._offer(moves)
        if self.legal_moves in ((), (Move.STAND,)):
            self._offer(())
            self._next_hand()

    def _play_for_another_player(self, moves: tuple[Move, ...]) -> None:
        assert self._others_choose, "other players need something to choose for them"
        self.legal_moves = moves
        if (move := self._others_choose(self)) not in moves:
            raise Refused(f"Another player cannot {move} here.")
        self.legal_moves = ()
        self.others_moves.append(move)
        self._apply(move)

    def _next_hand(self) -> None:
        hand = self.hand_in_play
        if not hand.outcome:
            suit = suit_of(hand.cards)
            hand.outcome = self.rules.finished(hand.points, suit, doubled=hand.doubled)
        if hand is self.spot.hands[-1]:
            self._next_spot()
        else:
            self.active += 1
            self._play_on()

    def _finish(self) -> None:
        self.turned, self.face_down = self.face_down, []
        if len(self.dealer.cards) == 1:
            self._deal_to(self.dealer)
            self._settle_blackjacks()

        if waiting := [hand for hand in self.every_hand if hand.outcome is None]:
            self.dealer_played = True
            while self.rules.dealer_draws(dealer := score_of(self.dealer.points)):
                self._deal_to(self.dealer)
            for hand in waiting:
                hand.outcome = self.rules.showdown(score_of(hand.points), DealerResult.of(dealer))
        self._settle()
