"""A player's one seat in the casino: money, scoreboards, the shoe and the round on the table."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from casino_web.engine.cards import count_values
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, MIN_BET, STARTING_BANKROLL, check_bet, dollars
from casino_web.engine.round import Move, Round
from casino_web.engine.rules import Rules
from casino_web.engine.seat.record import RoundLog
from casino_web.engine.shuffle.fair import MAX_PHRASE, Shuffle, new_seed
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES


class Scoreboard(NamedTuple):
    player: int = 0
    dealer: int = 0
    ties: int = 0

    def after(self, net: int) -> "Scoreboard":
        return Scoreboard(self.player + (net > 0), self.dealer + (net < 0), self.ties + (net == 0))


@dataclass
class Seat:
    """Each method either does all that it says, or raises `Refused` and changes nothing."""

    shoe: Shoe = field(default_factory=lambda: Shoe(new_seed()), repr=False)
    bankroll: int = STARTING_BANKROLL
    #: 1 at first, and one more each time the player starts again.
    start: int = 1
    cashed_out: bool = False
    last_bet: int = 10 * DOLLAR
    custom_rules: Rules = STRIP_RULES
    scores: dict[str, Scoreboard] = field(default_factory=dict)
    #: The round on the table, open or just finished, and its inputs.
    round: Round | None = field(default=None, repr=False)
    log: RoundLog | None = field(default=None, repr=False)

    @property
    def open_table(self) -> str | None:
        """Where a round is waiting to be finished, if anywhere."""
        return self.log.table if self.log and self.round and not self.round.over else None

    @property
    def broke(self) -> bool:
        return self.bankroll < MIN_BET and not self.open_table

    def rules_at(self, table: str) -> Rules:
        return self.custom_rules if table == CUSTOM else TABLES[table].rules

    def log_at(self, table: str) -> RoundLog | None:
        """The round that lies on this table, open or finished, if there is one."""
        return self.log if self.log and self.log.table == table else None

    def cards_left(self, table: str) -> int:
        """In the deck that the next card at this table would come from."""
        deck = self.shoe.deck if self.shoe.is_open_at(table) else None
        return sum(self.rules_at(table).full_shoe) if deck is None else len(deck)

    def shuffle_note(self, table: str) -> str:
        """What there is to say about shuffling, given the round that lies on this table."""
        if not (log := self.log_at(table)):
            return ""
        if not self.shoe.is_open_at(table):
            return "Cut card: reshuffled" if log.reached_cut_card else "New shuffle next"
        if log.recycled:
            return "Discards reshuffled"
        return "" if log.dealt else "Freshly shuffled"

    def unseen(self, table: str) -> tuple[int, ...]:
        """Counts by value of the cards that the player has not seen since the shuffle."""
        if self.shoe.deck is None or not self.shoe.is_open_at(table):
            return self.rules_at(table).full_shoe
        round_ = self.round if self.open_table else None
        face_down = round_.hidden_cards if round_ else []
        return count_values([*self.shoe.deck, *self.shoe.burned, *face_down])

    def deal(self, table: str, bet: int) -> None:
        self.check_can_deal()
        check_bet(bet, self.bankroll)
        rules = self.rules_at(table)
        deck, shuffle = self.shoe.deck_for(table, rules.decks)
        log = RoundLog(
            table,
            rules,
            bet,
            self.bankroll,
            unseen=self.unseen(table),
            shuffle=shuffle.number,
            dealt=shuffle.size - len(deck),
            left=len(deck),
        )
        self.last_bet = bet
        self._follow(log, rules.deal(deck.draw_next_card, bet, self.bankroll))

    def check_can_deal(self) -> None:
        self._check_between_rounds("deal again")
        if self.cashed_out:
            raise Refused("You have cashed out. Start again to keep playing.")
        if self.broke:
            raise Refused(f"You have less than {dollars(MIN_BET)}. Start again to keep playing.")

    def play(self, table: str, move: Move) -> None:
        if not self.log or not self.round or self.open_table != table:
            raise Refused(f"{move.label} is not possible: no round is open at this table.")
        self.round.play(move)
        self._follow(self.log, self.round)

    def reset(self, table: str) -> None:
        """Clear a table's cards and scoreboard."""
        self._check_between_rounds("reset the table")
        self.scores.pop(table, None)
        self._clear_cards(table)

    def set_phrase(self, phrase: str) -> None:
        self._check_between_rounds("change your phrase")
        if len(phrase) > MAX_PHRASE:
            raise Refused(f"That phrase is too long: {len(phrase)} characters, of {MAX_PHRASE}.")
        self.shoe.phrase = phrase

    def new_shuffle(self) -> None:
        self._check_between_rounds("ask for a new shuffle")
        self.shoe.put_away()

    def set_rules(self, rules: Rules) -> None:
        """Change the placard at Your Rules, which takes a new shoe."""
        self._check_between_rounds("change the rules")
        if rules != self.custom_rules:
            self.custom_rules = rules
            self._clear_cards(CUSTOM)
            if self.shoe.is_open_at(CUSTOM):
                self.shoe.put_away()

    def cash_out(self) -> None:
        self._check_between_rounds("cash out")
        self.cashed_out = True
        self.shoe.put_away()

    def start_again(self) -> None:
        self._check_between_rounds("start again")
        if not (self.cashed_out or self.broke):
            raise Refused("You still have money to play with. Cash out before you start again.")
        self.bankroll, self.last_bet, self.cashed_out = STARTING_BANKROLL, Seat.last_bet, False
        self.start += 1
        self.scores.clear()
        self.round = self.log = None
        self.shoe.put_away()

    def forget_history(self) -> None:
        """The seat's part in erasing the history: the last round goes, and starts count from 1."""
        self._check_between_rounds("erase your history")
        self.round = self.log = None
        self.start = 1

    def reveal(self) -> list[Shuffle]:
        """Hand over the retired shuffles, but for one whose cards an open round still holds."""
        in_play = self.log.shuffle if self.log and self.open_table else None
        retired = self.shoe.retired
        self.shoe.retired = [shuffle for shuffle in retired if shuffle.number == in_play]
        return [shuffle for shuffle in retired if shuffle.number != in_play]

    def _follow(self, log: RoundLog, round_: Round) -> None:
        """Bring the seat up to date with what has just happened in the round."""
        self.round, self.bankroll = round_, round_.bankroll
        self.log = replace(log, cards=tuple(round_.cards), moves=tuple(round_.moves))
        if round_.net is None:
            return
        self.scores[log.table] = self.scores.get(log.table, Scoreboard()).after(round_.net)
        deck = self.shoe.deck
        assert deck is not None
        deck.discard_all(round_.cards)
        self.shoe.burned += round_.hidden_cards
        if self.log.reached_cut_card:
            self.shoe.put_away()

    def _clear_cards(self, table: str) -> None:
        if self.log_at(table):
            self.round = self.log = None

    def _check_between_rounds(self, wish: str) -> None:
        if table := self.open_table:
            raise Refused(f"Finish your round at {TABLES[table].title} before you {wish}.")
