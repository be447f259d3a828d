"""A reason says why one move beats another, in a player's words and from the hand's own numbers."""

from collections import defaultdict
from typing import NamedTuple

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, Score, add_card, score_of
from casino_web.engine.cards import suit_of
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.engine.words import listed
from casino_web.odds.solver.hand import Odds

_ROUNDING = 1e-9
_DOING = {
    Move.HIT: "Hitting",
    Move.STAND: "Standing",
    Move.DOUBLE: "Doubling",
    Move.SPLIT: "Splitting",
    Move.WAR: "Going to war",
}


def reason_for(best: Move, decision: Decision, odds: Odds) -> str:
    """Say why the best move is best. Hitting and standing are each set against the other."""
    others = [move for move in odds.values if move is not best]
    if not others:
        if best is Move.SURRENDER:
            return "You cannot match the bet, so surrender is the only move."
        return f"This hand is complete, so there is nothing to choose. {_feat(decision)}".strip()
    if all(odds.values[best] - odds.values[move] < _ROUNDING for move in others):
        return "It makes no difference: with these cards every move comes to the same."
    if decision.doubled:
        return _Hand(decision, odds).after_a_double()
    opposite = {Move.HIT: Move.STAND, Move.STAND: Move.HIT}.get(best)
    if opposite in others:
        return reason_against(opposite, best, decision, odds)
    hand = _Hand(decision, odds)
    return hand.in_favour(best) + hand.table_note(best) + hand.blackjack_warning(best, best)


def reason_against(played: Move, better: Move, decision: Decision, odds: Odds) -> str:
    """Say why a move is worse than another, which has to be worth more."""
    hand = _Hand(decision, odds)
    if decision.doubled:
        return hand.after_a_double()
    if played is Move.SURRENDER:
        return f"Surrender loses half your bet for certain. {hand.on_average(better)}"
    if played in (Move.INSURE, Move.DECLINE):
        return hand.in_favour(better)
    if odds.shortfall(better):  # what speaks for a move holds only if it is the best
        instead = ""
    elif (played, better) == (Move.DOUBLE, Move.HIT):
        instead = " Hit for one bet, and you can draw again."
    else:
        instead = f" {hand.in_favour(better)}"
    notes = hand.table_note(better) + hand.blackjack_warning(played, better)
    return hand.against(played, better) + instead + notes


def _feat(decision: Decision) -> str:
    """Return the note on a finished hand's win, if that has a name."""
    rules, suit = decision.rules, suit_of(decision.hand)
    end = is_blackjack(rules) and rules.finished(decision.points, suit, doubled=decision.doubled)
    return end.note if end else ""


def share(chance: float) -> str:
    """Write a chance as a percentage, which reads 0% or 100% only when it is so."""
    if _ROUNDING < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - _ROUNDING else f"{abs(chance):.0%}"


class _Hand(NamedTuple):
    decision: Decision
    odds: Odds

    @property
    def score(self) -> Score:
        return score_of(self.decision.points)

    @property
    def dealer_busts(self) -> str:
        return share(self.odds.dealer_finishes[-1][1])

    @property
    def only_if_she_busts(self) -> str:
        """Say how often the dealer busts, and which totals over 21 do not count as a bust here."""
        *apart, _ = (total for total, _ in self.odds.dealer_finishes if total > BLACKJACK)
        but = f", and {listed(apart, 'or')} does not count" if apart else ""
        return f"only if the dealer busts: {self.dealer_busts} of the time{but}."

    @property
    def pair_card(self) -> str:
        card = self.decision.hand[0]
        return "ace" if card.rank == "A" else str(card.points)

    def makes_a_hand(self, score: Score) -> float:
        """Return the chance that one card takes a score to a total that a dealer would stand on."""
        cards = zip(POINTS, self.odds.next_card, strict=True)
        made = range(DEALER_STANDS_ON, BLACKJACK + 1)
        return sum(chance for card, chance in cards if add_card(score, card).total in made)

    def table_note(self, better: Move) -> str:
        """Say what speaks for a move here that would not at plain blackjack."""
        rules, hand = self.decision.rules, self.decision.points
        if self.decision.free and better in (Move.HIT, Move.DOUBLE):
            return " Your first bet here is the house's, so a loss on it is no worse than a tie."
        if better is not Move.HIT or not is_blackjack(rules):
            return ""
        # A win that is named has a note: a bonus, say, and not just a total of 21.
        named = defaultdict[str, float](float)
        for card, chance in zip(POINTS, self.odds.next_card, strict=True):
            if chance and (end := rules.finished((*hand, card), "", doubled=False)) and end.note:
                named[end.label] += chance
        return "".join(
            f" {share(p).capitalize()} of cards make a {name}." for name, p in named.items()
        )

    def after_a_double(self) -> str:
        kept = -self.odds.values[Move.STAND]
        standing = f"loses {kept:.2f} bets" if kept > 0 else "loses nothing"
        return f"A rescue loses one bet for certain. Standing with both {standing} on average."

    def blackjack_warning(self, played: Move, better: Move) -> str:
        """Say what a late dealer blackjack does to a second bet that is made or held back."""
        values, chance = self.odds.values, self.odds.blackjack_to_come
        # Where she peeks, the second bet is safe from it, and so is worth this much more.
        held_back = (m for m in values if m is not better and values[m] + chance > values[better])
        if not chance or not {played, *held_back} & {Move.DOUBLE, Move.SPLIT}:
            return ""
        return (
            f" With no hole card, the dealer still gets blackjack {share(chance)} of the time, "
            "and it takes a double or a split too."
        )

    def against(self, played: Move, better: Move) -> str:
        score, value, busts = self.score, self.odds.values[played], self.odds.bust_chance
        match played:
            case Move.STAND:
                return self._against_standing(better)
            case Move.HIT if better is Move.DOUBLE and self.decision.is_free(Move.DOUBLE):
                return f"Hitting {score} turns down a bet that is free."
            case Move.DOUBLE | Move.SPLIT if self.decision.is_free(played):
                return f"{_DOING[played]} is free, but is worth less here."
            case Move.HIT if better is Move.DOUBLE:
                return f"Hitting keeps only one bet on {score}, which is ahead."
            case Move.HIT if busts:
                return f"On {score}, one more card busts you {share(busts)} of the time."
            case Move.HIT if better is Move.SPLIT:
                return f"Hitting plays the pair as one hand of {score}."
            case Move.HIT:
                return f"Hitting {score} risks no bust, but it can leave a poor total."
            case Move.DOUBLE if busts and better is not Move.HIT:
                return f"Doubling stakes more on a card that busts you {share(busts)} of the time."
            case Move.DOUBLE if value < 0:
                return "Doubling stakes more on one card, and loses more often than it wins."
            case Move.DOUBLE:
                stuck = share(1 - self.makes_a_hand(score) - (busts or 0))
                return f"Doubling allows one card only, and {stuck} of cards leave you under 17."
            case Move.SPLIT if self.odds.values[better] > 0:
                return (
                    f"Splitting gives up your {score} for two hands that each start "
                    f"from {self.pair_card}."
                )
            case _:
                return "Splitting puts a second bet on cards that lose on average."

    def _against_standing(self, better: Move) -> str:
        score, wins = self.score, self.odds.standing_wins
        if wins < _ROUNDING:
            return f"Standing on {score} cannot win with the cards that are left."
        if score.total <= DEALER_STANDS_ON:
            return f"Standing on {score} wins {self.only_if_she_busts}"
        if better in (Move.DOUBLE, Move.SPLIT) and self.odds.values[Move.STAND] > 0:
            return f"Standing on {score} wins {share(wins)} of the time, but only one bet."
        often = f"only {share(wins)}" if wins < 0.5 else share(wins)
        return f"Standing on {score} wins {often} of the time."

    def in_favour(self, better: Move) -> str:
        score, odds = self.score, self.odds
        match better:
            case Move.STAND if odds.standing_wins < _ROUNDING:
                return "Standing cannot win either, but it loses less."
            case Move.STAND if score.total < DEALER_STANDS_ON:
                poor = " That is poor, but it loses less." if odds.values[better] < 0 else ""
                return f"Standing wins {self.only_if_she_busts}{poor}"
            case Move.STAND:
                return f"Standing on {score} wins {share(odds.standing_wins)} of the time."
            case Move.HIT if not odds.bust_chance:
                return f"Hitting {score} risks no bust, and may well help."
            case Move.HIT if (odds.bust_chance or 0) > 1 - _ROUNDING:
                return f"Any card busts {score}, but leaves the dealer other cards to bust with."
            case Move.HIT:
                safe = share(1 - (odds.bust_chance or 0))
                return f"Hitting {score} is the better risk: {safe} of cards improve it."
            case Move.DOUBLE if self.decision.is_free(Move.DOUBLE):
                return "The double is free: a win is paid twice, and a loss costs no more."
            case Move.SPLIT if self.decision.is_free(Move.SPLIT):
                return (
                    "The split is free: it adds a hand that can win, and cannot cost you anything."
                )
            case Move.DOUBLE if self.decision.free:
                return f"Doubling {score} adds a bet that is worth more than a further card."
            case Move.DOUBLE:
                return f"With one card, {score} wins more often than it loses, so double the bet."
            case Move.SPLIT:
                return self._for_splitting()
            case Move.SURRENDER:
                return "However you play on, you lose more than half your bet on average."
            case Move.WAR:
                return (
                    f"A war is an even fight, and {odds.second_tie:.1%} of wars tie and pay "
                    "double, so it loses less than surrender."
                )
            case Move.INSURE | Move.DECLINE:
                lead = odds.dealer_blackjack - 1 / 3
                side = "just" if abs(lead) < _ROUNDING else "more than" if lead > 0 else "less than"
                is_too_dear = better is Move.DECLINE and lead > _ROUNDING
                but = " But it would leave too little to double or split." if is_too_dear else ""
                return (
                    "Insurance is a bet that the dealer's second card counts ten. "
                    f"Tens are {odds.dealer_blackjack:.1%} of the unseen cards, "
                    f"{side} the third that it needs to break even.{but}"
                )

    def _for_splitting(self) -> str:
        afresh = f"Split, each {self.pair_card} starts afresh"
        made = self.makes_a_hand(score_of([self.decision.hand[0].points]))
        if made > self.odds.dealer_finishes[-1][1]:
            return f"{afresh}, and {share(made)} of cards take it straight to 17 or more."
        return f"{afresh}, against a dealer who busts {self.dealer_busts} of the time."

    def on_average(self, move: Move) -> str:
        value = self.odds.values[move]
        if value >= 0:
            return f"{_DOING[move]} loses nothing on average."
        return f"{_DOING[move]} loses less on average: {-value:.1%} of it."
