"""An account is a player's saved game: their money, scoreboards, shoe and latest round."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from casino_web.engine.account.record import Record
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, MIN_BET, STARTING_BANKROLL, dollars
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.round import Chooser, Round
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.fair import MAX_PHRASE, Shuffle, new_seed
from casino_web.engine.shuffle.shoe import FairShoe
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES, Table, start_round, table_with
from casino_web.engine.unseen import Unseen


class Scoreboard(NamedTuple):
    player: int = 0
    dealer: int = 0
    ties: int = 0

    def after(self, net: int) -> "Scoreboard":
        return Scoreboard(self.player + (net > 0), self.dealer + (net < 0), self.ties + (net == 0))


@dataclass
class Account:
    """Each method either does all that it says, or raises `Refused` and changes nothing."""

    shoe: FairShoe = field(default_factory=lambda: FairShoe(new_seed()), repr=False)
    bankroll: int = STARTING_BANKROLL
    #: Which start this is: 1 at first, and one more each time the player starts again.
    start: int = 1
    cashed_out: bool = False
    last_bet: int = 10 * DOLLAR
    custom_rules: Rules = STRIP_RULES
    rules_chosen: bool = False
    #: The layout at each table where the player has asked for more than one plain spot.
    layouts: dict[str, Layout] = field(default_factory=dict)
    #: The function that plays the other players' hands.
    others_choose: Chooser | None = field(default=None, repr=False)
    scores: dict[str, Scoreboard] = field(default_factory=dict)
    #: The round on the table, open or just finished, and its inputs.
    round: Round | None = field(default=None, repr=False)
    record: Record | None = field(default=None, repr=False)
    #: Whether a round has ended since the account was loaded, and so is not in the history yet.
    just_finished: bool = False

    @property
    def open_table(self) -> str | None:
        """Return the table at which a round waits to be finished, if there is one."""
        return self.record.table if self.record and self.round and not self.round.over else None

    @property
    def broke(self) -> bool:
        return self.bankroll < MIN_BET and not self.open_table

    def rules_at(self, table: str) -> Rules:
        return self.custom_rules if table == CUSTOM else TABLES[table].rules

    def table(self, name: str) -> Table:
        return table_with(name, self.rules_at(name))

    @property
    def latest_table(self) -> str:
        """This is where the player last dealt, or "" if they have not."""
        return self.record.table if self.record else self.shoe.table

    def layout_at(self, table: str) -> Layout:
        return self.layouts.get(table, ALONE)

    def record_at(self, table: str) -> Record | None:
        return self.record if self.record and self.record.table == table else None

    def cards_left(self, table: str) -> int:
        """Return the length of the deck that the next card at this table would come from."""
        if self.shoe.deck is not None and self.shoe.is_open_at(table):
            return len(self.shoe.deck)
        # A deck that was dealt to its last card is not shuffled until a card is needed.
        rules, record = self.rules_at(table), self.record_at(table)
        return 0 if record and record.ends_the_deck and not rules.has_cut_card else rules.size

    def shuffle_note(self, table: str) -> str:
        """Return what there is to say about shuffling, given the round that lies on this table."""
        if not (record := self.record_at(table)):
            return ""
        if not self.shoe.is_open_at(table):
            if not record.ends_the_deck:
                return "New shuffle next"
            if record.rules.cut_at == 0:
                return ""
            return "Cut card: reshuffled" if record.rules.has_cut_card else "Last card dealt"
        if record.recycled:
            return "Discards reshuffled"
        return "" if record.dealt or record.moves else "Freshly shuffled"

    def unseen(self, table: str) -> Unseen:
        if not self.shoe.is_open_at(table):
            return self.rules_at(table).full_shoe
        face_down = self.round.hidden_cards if self.round and self.open_table else []
        return self.shoe.unseen(self.rules_at(table)) + Unseen.of(face_down)

    def deal(self, table: str, bet: int) -> None:
        self.check_can_deal()
        rules, layout = self.rules_at(table), self.layout_at(table)
        layout.check_deal(rules, bet, self.bankroll)
        deck, shuffle = self.shoe.deck_for(table, rules)
        record = Record(
            table,
            rules,
            bet,
            self.bankroll,
            unseen=self.unseen(table),
            shuffle=shuffle.number,
            dealt=shuffle.size - len(deck),
            left=len(deck),
            layout=layout,
        )
        self.round = start_round(
            rules, self.shoe.next_card, bet, self.bankroll, layout, self.others_choose
        )
        self.last_bet = bet
        self._follow(record, self.round)

    def resume(self, record: Record, *, is_open: bool) -> None:
        """Put a saved round back. If today's rules cannot replay an open one, it is called off."""
        round_ = record.replay(self.shoe.next_card if is_open else None, self.others_choose)
        if round_ and round_.over != is_open:
            self.record, self.round = record, round_
        elif is_open:
            self.bankroll = record.bankroll
            self.shoe.put_away()

    def check_can_deal(self) -> None:
        self._check_between_rounds("deal again")
        if self.cashed_out:
            raise Refused("You have cashed out. Start again to keep playing.")
        if self.broke:
            raise Refused(f"You have less than {dollars(MIN_BET)}. Start again to keep playing.")

    def play(self, table: str, move: Move) -> None:
        if not self.record or not self.round or self.open_table != table:
            raise Refused(f"{move.label} is not possible: no round is open at this table.")
        self.round.play(move)
        self._follow(self.record, self.round)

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
        if self.shoe.deck is None:
            raise Refused("No deck is in use, so your next deal takes a new shuffle as it is.")
        self.shoe.put_away()

    def set_rules(self, rules: Rules) -> None:
        """Change the placard at Your Rules, which takes a new shoe."""
        self._check_between_rounds("change the rules")
        self.rules_chosen = True
        if rules != self.custom_rules:
            self.custom_rules, layout = rules, self.layout_at(CUSTOM)
            others = min(layout.others, rules.most_spots - layout.spots)
            self.set_layout(CUSTOM, replace(layout, others=others))
            if self.shoe.is_open_at(CUSTOM):
                self.shoe.put_away()

    def set_layout(self, table: str, layout: Layout) -> None:
        """Choose the spots and side bets for the rounds to come. The shoe goes on."""
        self._check_between_rounds("change your spots or side bets")
        layout.check_fits(self.rules_at(table))
        self._clear_cards(table)
        self.layouts[table] = layout
        if layout == ALONE:
            del self.layouts[table]

    def cash_out(self) -> None:
        self._check_between_rounds("cash out")
        self.cashed_out = True
        self.shoe.put_away()

    def start_again(self) -> None:
        self._check_between_rounds("start again")
        if not (self.cashed_out or self.broke):
            raise Refused("You still have money to play with. Cash out before you start again.")
        self.bankroll, self.last_bet, self.cashed_out = STARTING_BANKROLL, Account.last_bet, False
        self.start += 1
        self.layouts.clear()
        self._clear_the_tables()

    def forget_history(self) -> None:
        """Clear all that counts or holds past rounds, for a player who erases their history."""
        self._check_between_rounds("erase your history")
        self.start = 1
        self._clear_the_tables()

    def reveal(self) -> list[Shuffle]:
        """Hand over the retired shuffles, but for one whose cards an open round still holds."""
        in_play = self.record.shuffle if self.record and self.open_table else None
        retired = self.shoe.retired
        self.shoe.retired = [shuffle for shuffle in retired if shuffle.number == in_play]
        return [shuffle for shuffle in retired if shuffle.number != in_play]

    def _follow(self, record: Record, round_: Round) -> None:
        self.bankroll = round_.bankroll
        self.record = replace(
            record,
            cards=tuple(round_.cards),
            moves=tuple(round_.moves),
            others_moves=tuple(round_.others_moves),
            called_off=round_.called_off,
        )
        if round_.net is not None:
            self.shoe.clear_away(round_, record.left)
            score = self.scores.get(record.table, Scoreboard())
            self.scores[record.table], self.just_finished = score.after(round_.net), True

    def _clear_the_tables(self) -> None:
        self.scores.clear()
        self.round = self.record = None
        self.shoe.put_away()

    def _clear_cards(self, table: str) -> None:
        if self.record_at(table):
            self.round = self.record = None

    def _check_between_rounds(self, action: str) -> None:
        if table := self.open_table:
            raise Refused(f"Finish your round at {TABLES[table].title} before you {action}.")
