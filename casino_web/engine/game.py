"""A program plays at a `Game`, which shows it what a player would see and nothing else."""

import random
from dataclasses import dataclass, field
from functools import cached_property

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.cards import Card
from casino_web.engine.deck import shuffle_securely
from casino_web.engine.errors import Refused
from casino_web.engine.money import STARTING_BANKROLL, check_bet
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.play.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import start_round
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision, unseen_and_discards


@dataclass(frozen=True)
class View:
    """A view is a round as its player sees it, from `Game.deal` or `Game.play`. Money is in cents.

    `hands` are the player's, several after a split, and `active` says which is in play. `hand`,
    `total` and `soft` are about that one; at War `total` is the value of its last card. `dealer`
    has her face-up cards alone. `legal_moves` is empty, and `net` is set, once it is `over`.

    `unseen` counts the cards that have not been seen since the shuffle, by value from Ace to King,
    the hole card among them; once the round is over, they are those of the next deal.
    `discards` counts those that would be shuffled and dealt if these ran out.

    `doubled` says whether the hand in play has been, and `free` whether it began with the house's
    stake. `free_moves` are those of `legal_moves` that the house would pay for.
    """

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    active: int
    dealer: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    bet: int
    #: The player's money, less whatever is at stake.
    bankroll: int
    net: int | None
    doubled: bool
    free: bool
    free_moves: tuple[Move, ...]
    #: These are the arguments of `unseen_and_discards`, which is slow and is called only on demand.
    _seen: tuple[Unseen, int, tuple[Card | None, ...]] = field(repr=False)

    @cached_property
    def _counts(self) -> tuple[Unseen, Unseen]:
        return unseen_and_discards(self.rules, *self._seen)

    @property
    def unseen(self) -> tuple[int, ...]:
        return self._counts[0].by_value

    @property
    def discards(self) -> tuple[int, ...]:
        return self._counts[1].by_value

    @property
    def over(self) -> bool:
        return self.net is not None

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.hands[self.active]

    @property
    def total(self) -> int:
        return self._total_of(self.hand)

    @property
    def dealer_total(self) -> int:
        """Return the total of the dealer's face-up cards, with an ace as 11 if it fits, or 0."""
        return self._total_of(self.dealer)

    @property
    def soft(self) -> bool:
        return is_blackjack(self.rules) and hand_score(self.hand).soft

    def _total_of(self, cards: tuple[Card, ...]) -> int:
        if is_blackjack(self.rules):
            return hand_score(cards).total
        return cards[-1].value


def decision_of(view: View) -> Decision:
    return Decision(
        view.rules,
        view.hand,
        view.dealer[0] if view.dealer else None,
        view.legal_moves,
        Unseen.of_values(view.unseen),
        Unseen.of_values(view.discards),
        hands=len(view.hands),
        waiting=len(view.hands) - view.active - 1,
        free=view.free,
        doubled=view.doubled,
        drawn_from=view._counts[0],
        spare=view.bankroll / view.bet,
    )


class Game:
    """A game deals one player's rounds. It shuffles, discards, minds the cut card and pays.

    `rules` come from `table_rules`. `bankroll` is in cents, and can be read or set between rounds.
    The same `seed` deals the same cards; with none, the shuffles are secure.

    >>> game = Game(table_rules("blackjack/strip"), bankroll=100_000, seed=7)
    >>> view = game.deal(1000)
    >>> while not view.over:
    ...     view = game.play(view.legal_moves[-1])
    >>> game.bankroll == 100_000 + view.net
    True
    """

    def __init__(
        self, rules: Rules, bankroll: int = STARTING_BANKROLL, seed: int | str | None = None
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"A game takes rules from table_rules(), not {rules!r}.")
        if bankroll < 0 or bankroll % 1:
            raise Refused(f"A bankroll is a whole number of cents, not {bankroll!r}.")
        self.rules, self.bankroll = rules, int(bankroll)
        self._shoe = Shoe(shuffle_securely if seed is None else random.Random(seed).shuffle)
        self._round: Round | None = None
        #: The unseen cards and the length of the deck, as they were before the deal.
        self._unseen, self._left = rules.full_shoe, rules.size

    def deal(self, bet: int) -> View:
        """Stake a bet, in cents but whole dollars, and start a round, which may be over at once.

        Raises `Refused` if a round is open, or the bet cannot be made.
        """
        if self._round and not self._round.over:
            raise Refused("Finish the round before you deal again.")
        check_bet(bet, self.bankroll)
        self._shoe.open(self.rules)
        return self._view_of(start_round(self.rules, self._shoe.next_card, bet, self.bankroll))

    def play(self, move: Move | str) -> View:
        """Make one of the view's `legal_moves`, as a `Move` or by name, and see what follows.

        Any other raises `Refused`, and changes nothing.
        """
        if not self._round or self._round.over:
            raise Refused(f"{parse_move(move).label} is not possible: no round is open.")
        self._round.play(move)
        return self._view_of(self._round)

    def _view_of(self, round_: Round) -> View:
        self.bankroll, self._round = round_.bankroll, round_
        cards, hand = round_.cards_as_seen, round_.hand_in_play
        dealer = tuple([card for place in round_.dealer.places if (card := cards[place])])
        if round_.over:
            self._clear_away(round_)
            cards = ()
        return View(
            self.rules,
            tuple([tuple(each.cards) for each in round_.spot.hands]),
            round_.active,
            dealer,
            round_.legal_moves,
            round_.bet,
            self.bankroll,
            round_.net,
            hand.doubled,
            hand.free,
            round_.free_moves,
            (self._unseen, self._left, cards),
        )

    def _clear_away(self, round_: Round) -> None:
        """Discard a finished round. The shoe is counted afresh only after a shuffle."""
        self._shoe.clear_away(round_, self._left)
        if self._shoe.deck is None or len(round_.cards) > self._left:
            self._unseen = self._shoe.unseen(self.rules)
        else:
            self._unseen = self._unseen.without(filter(None, round_.cards_as_seen))
        self._left = len(self._shoe.deck or ()) or self.rules.size
