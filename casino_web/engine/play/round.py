"""A round of any game keeps its cards and its legal moves, and does all that moves money."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move, label_of, parse_move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.outcome import CALLED_OFF
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.play.spot import Hand, Purse, SideBet, Spot
from casino_web.engine.rules import Rules

NextCard = Callable[[], Card]
#: A chooser takes an open round, and returns the move for the hand in play.
Chooser = Callable[["Round"], Move]


class NoCardsAnywhere(Exception):
    """A source of cards raises this when it has none, to have the round called off."""


class Round(ABC):
    """A round runs from the bet to the result. Amounts are in cents."""

    def __init__(
        self,
        rules: Rules,
        next_card: NextCard,
        spots: list[Spot],
        layout: Layout = ALONE,
        others_choose: Chooser | None = None,
    ) -> None:
        """Stake and deal. At a table the spots share a purse; in a match each has its own."""
        self.rules, self.spots, self.layout = rules, spots, layout
        self._next_card, self._others_choose = next_card, others_choose
        for spot in spots:
            spot.purse.stake(spot.bet + layout.on_the_side)
        #: What the round won or lost in all, once it is over.
        self.net: int | None = None
        self.called_off = False
        self.cards: list[Card] = []
        self.moves: list[Move] = []
        self.others_moves: list[Move] = []
        self.others = [Spot(0, Purse()) for _ in range(self.layout.others)]
        #: The spot in play, and which of its hands is.
        self.spot, self.active = self.spots[0], 0
        self.dealer = Hand()
        #: The places in `cards` of the cards that the player has not seen.
        self.face_down: list[int] = []
        #: How many cards were out before the latest move, and the places that it turned over.
        self.drawn_before = 0
        self.turned: list[int] = []
        #: Moves that the rules allow now, and those of them that the player can pay for.
        self.offered: tuple[Move, ...] = ()
        self.legal_moves: tuple[Move, ...] = ()
        try:
            self._begin()
        except NoCardsAnywhere:
            self._call_off()

    @property
    def over(self) -> bool:
        return self.net is not None

    @property
    def bet(self) -> int:
        return self.spots[0].bet

    @property
    def bankroll(self) -> int:
        """Return the player's money, less whatever is at stake."""
        return self.spots[0].purse.left

    @property
    def staked(self) -> int:
        return self.spots[0].purse.staked

    @property
    def own_spots(self) -> list[Spot]:
        """Return the spot in play, and any others that its purse pays for."""
        return [spot for spot in self.spots if spot.purse is self.spot.purse]

    @property
    def hands(self) -> list[Hand]:
        """Return the player's hands, on every spot, in the order played."""
        return [hand for spot in self.spots for hand in spot.hands]

    @property
    def every_hand(self) -> list[Hand]:
        """Return the other players' hands and then the player's, but not the dealer's."""
        return [hand for spot in (*self.others, *self.spots) for hand in spot.hands]

    def side_bet(self, name: str) -> SideBet:
        """Return one side bet, summed over the spots. Its stake is 0 if it was not made."""
        bets = [spot.side_bets[name] for spot in self.spots if name in spot.side_bets]
        return SideBet(sum(bet.stake for bet in bets), sum(bet.net for bet in bets))

    @property
    def hand_in_play(self) -> Hand:
        return self.spot.hands[self.active]

    @property
    def up_card(self) -> Card | None:
        return self.dealer.cards[0] if self.dealer.cards else None

    @property
    def hidden_cards(self) -> list[Card]:
        return [self.cards[place] for place in self.face_down]

    @property
    def cards_as_seen(self) -> tuple[Card | None, ...]:
        """Return the round's cards in the order dealt, with None for each that is face down."""
        cards: list[Card | None] = [*self.cards]
        for place in self.face_down:
            cards[place] = None
        return tuple(cards)

    @abstractmethod
    def price(self, move: Move) -> int:
        """Return the further stake that a move takes."""

    def is_free(self, move: Move) -> bool:
        return False

    @property
    def free_moves(self) -> tuple[Move, ...]:
        return tuple([move for move in self.legal_moves if self.is_free(move)])

    def play(self, move: Move | str) -> None:
        """Make one of `legal_moves`, given as a `Move` or by name: `round.play("hit")`.

        Any other raises `Refused` and changes nothing. The dealer's cards, if they are due, are
        dealt before this returns.
        """
        if (move := parse_move(move)) not in self.legal_moves:
            raise Refused(self.why_not(move))
        self.offered = self.legal_moves = ()
        self.moves.append(move)
        self.drawn_before, self.turned = len(self.cards), []
        self.spot.purse.stake(self.price(move))
        try:
            self._apply(move)
        except NoCardsAnywhere:
            self._call_off()

    def why_not(self, move: Move) -> str:
        if self.over:
            return f"{move.label} is not possible: the round is over."
        if not self.offered:
            return "The round ran out of cards, and cannot go on."
        if move in self.offered:
            price, held = dollars(self.price(move)), dollars(self.spot.purse.left)
            return f"{move.label} takes another {price}, and you have {held}."
        doubled = self.hand_in_play.doubled
        choices = " or ".join(label_of(legal, doubled=doubled) for legal in self.legal_moves)
        return f"{move.label} is not allowed now. Choose {choices}."

    def remarks(self) -> Iterator[str]:
        """Yield sentences on what might puzzle the player, such as a move they cannot pay for."""
        return (self.why_not(move) for move in self.offered if move not in self.legal_moves)

    @abstractmethod
    def describe(self, cards: Sequence[Card]) -> str:
        """Return what some cards amount to in this game, such as "16" or "King"."""

    @abstractmethod
    def _begin(self) -> None:
        """Deal the first cards."""

    @abstractmethod
    def _apply(self, move: Move) -> None:
        """Carry out a legal move that has been paid for."""

    def _deal_to(self, hand: Hand) -> None:
        card = self._next_card()
        hand.take(card, len(self.cards))
        self.cards.append(card)

    def _burn(self) -> None:
        self.face_down.append(len(self.cards))
        self.cards.append(self._next_card())

    def _offer(self, moves: tuple[Move, ...]) -> None:
        self.offered, left = moves, self.spot.purse.left
        self.legal_moves = tuple([move for move in moves if self.price(move) <= left])

    def _decide_side_bets(self, spot: Spot, places: Sequence[int]) -> None:
        """Judge a spot's side bets by the cards at these places. They are paid with the round."""
        for name, stake in self.layout.side_bets:
            game = SIDE_GAMES[name]
            read = tuple(places[: game.cards])
            line = game.line_for([self.cards[place] for place in read])
            pays, words = (line.pays, line.words) if line else (-1, "")
            spot.side_bets[name] = SideBet(stake, stake * pays, words, read)

    def _call_off(self) -> None:
        self.called_off = True
        for spot in self.spots:
            spot.side_bets.clear()
        for hand in self.every_hand:
            hand.outcome = CALLED_OFF
        self._settle()

    def _settle(self) -> None:
        """Return the stakes, with what they won or lost. Nothing else pays the player."""
        self.net = 0
        for purse in {spot.purse for spot in self.spots}:
            net = sum([spot.net for spot in self.spots if spot.purse is purse])
            purse.left += purse.staked + net
            self.net += net
