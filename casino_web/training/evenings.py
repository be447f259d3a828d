"""An evening lasts from a start to cashing out or going broke, and may set personal bests."""

from typing import NamedTuple

# A record that falls at every other round is no news.
_FEWEST_RIGHT_MOVES = 10
_FEWEST_WINS = 3
#: Fewer moves than this say little about accuracy.
FEWEST_CHOICES = 20


class Played(NamedTuple):
    number: int
    net: int
    bankroll: int
    #: What the hands won for each unit bet on them.
    multiple: float
    choices: int
    mistakes: int


class Evening(NamedTuple):
    start: int
    first_round: int
    rounds: int
    #: The bankroll at first, and at its highest.
    opening: int
    peak: int
    #: The round with no mistake that won the most for its bet.
    best_round: int | None = None
    best_multiple: float = 0
    choices: int = 0
    mistakes: int = 0
    #: Right moves in a row: now, and in the longest run that has ended.
    right_run: int = 0
    best_ended_right_run: int = 0
    #: Wins since the last loss, so ties are passed over: now, and at the most.
    winning_run: int = 0
    best_winning_run: int = 0
    #: The personal best that the latest round set, in words.
    latest_best: str = ""

    @property
    def round_that_stands_out(self) -> int | None:
        """This is the best round, unless that was a plain win of one bet like any other."""
        return self.best_round if self.best_multiple > 1 else None

    @property
    def best_right_run(self) -> int:
        return max(self.right_run, self.best_ended_right_run)

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / self.choices if self.choices else 0

    @property
    def accuracy_that_counts(self) -> float:
        return self.accuracy if self.choices >= FEWEST_CHOICES else 0

    def after(self, new: Played, others: list["Evening"]) -> "Evening":
        """Return the evening with one more round. The other evenings say if it sets a best."""
        multiple = 0 if new.mistakes else new.multiple
        winning_run = 0 if new.net < 0 else self.winning_run + (new.net > 0)
        now = self._replace(
            rounds=self.rounds + 1,
            peak=max(self.peak, new.bankroll),
            best_round=new.number if multiple > self.best_multiple else self.best_round,
            best_multiple=max(multiple, self.best_multiple),
            choices=self.choices + new.choices,
            mistakes=self.mistakes + new.mistakes,
            right_run=0 if new.mistakes else self.right_run + new.choices,
            best_ended_right_run=self.best_right_run if new.mistakes else self.best_ended_right_run,
            winning_run=winning_run,
            best_winning_run=max(winning_run, self.best_winning_run),
        )
        return now._replace(latest_best=_record_broken(self, now, others))


def _record_broken(before: Evening, now: Evening, others: list[Evening]) -> str:
    longest = max([before.best_ended_right_run, *(each.best_right_run for each in others)])
    if before.right_run <= max(longest, _FEWEST_RIGHT_MOVES - 1) < now.right_run:
        return f"{now.right_run} right moves in a row"
    most_wins = max(_FEWEST_WINS - 1, *(each.best_winning_run for each in (before, *others)))
    return f"{now.winning_run} wins without a loss" if now.winning_run > most_wins else ""
