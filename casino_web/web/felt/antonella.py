"""This is what Antonella says as she deals. She never urges anyone to bet or to play on."""

from casino_web.engine.account.record import Record
from casino_web.engine.money import MIN_BET
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment
from casino_web.engine.view.view import RoundView
from casino_web.web.felt.scene import Speech

LINES = {
    Moment.WIN: ("You win.", "You win. Nicely done.", "That one is yours.", "You beat me."),
    Moment.LOSS: ("I win.", "I win this one.", "I win, I'm afraid.", "Sorry, I win."),
    Moment.TIE: ("Nobody wins.", "All square.", "We are even."),
    Moment.BLACKJACK: (
        "The perfect hand. You win.",
        "Oh, beautiful. You win.",
        "There it is! You win.",
    ),
    Moment.TWENTY_ONE: ("Bullseye! You win.", "On the nose. You win."),
    Moment.BUST: ("Too many. I win.", "One too many. I win.", "Ouch. I win."),
    Moment.DEALER_BUST: ("I bust! You win.", "Too many for me. You win.", "Over I go. You win."),
    Moment.DEALER_BLACKJACK: ("Blackjack for me. I win.", "Blackjack, I'm afraid. I win."),
    Moment.DOUBLE_WON: ("Your double comes home!", "One card was enough. You win."),
    Moment.SURRENDER: ("Half to me, half to you.", "As you wish. I take half."),
    Moment.WAR: ("This means war!", "Snap! Shall we fight for it?"),
    Moment.WAR_WON: ("The war is yours!", "I lay down my arms. You win."),
    Moment.WAR_LOST: ("Well fought, but I win.", "A hard battle. I win."),
}
#: These go by the sign of the net, when the hands, or a hand and a side bet, went different ways.
MIXED = {
    1: "Mixed fortunes. You win overall.",
    0: "Mixed fortunes. We are even.",
    -1: "Mixed fortunes. I win overall.",
}
LAST_CHIP = "I win, and that was your last chip."
#: The sentence that follows these says whose move it is.
WAITING = ("Take your time.", "No hurry.", "There you are.", "Have a good look.")
MY_TURN = ("My turn.", "My turn. Let's see.", "Now it's my turn.")
DEALING = ("Here we go.", "Good luck.", "Cards coming out.")
AFTER_A_MOVE = {
    Move.HIT: ("One more.", "Here it comes.", "A card for you."),
    Move.STAND: ("You stand.",),
    Move.DOUBLE: ("Doubled. Just one card.",),
    Move.SPLIT: ("Splitting them.",),
    Move.SURRENDER: ("You give it up.",),
    Move.INSURE: ("Insured.",),
    Move.DECLINE: ("No insurance.",),
    Move.WAR: ("To war! I burn three cards.",),
}
SHUFFLING = "I'm shuffling."

_A_STREAK = 3
_GLAD = {Moment.WIN, Moment.BLACKJACK, Moment.TWENTY_ONE, Moment.DOUBLE_WON, Moment.WAR_WON}
_STARTLED = {Moment.BUST, Moment.DEALER_BUST, Moment.WAR}


def greeting(has_played: bool) -> Speech:
    return Speech("Good to see you." if has_played else "Hello, I'm Antonella.", "glad")


def pick(lines: tuple[str, ...], record: Record) -> str:
    """Return the line for this point of the shoe: it varies, and a reload gets the same one."""
    return lines[hash((record.shuffle, record.dealt, len(record.moves))) % len(lines)]


def speech(view: RoundView, record: Record, winning_run: int = 0) -> Speech:
    if view.net is not None and view.bankroll < MIN_BET:
        return Speech(LAST_CHIP)
    on_the_side = (bet for spot in view.spots for _, bet in spot.side_bets)
    nets = [*(hand.net for hand in view.hands), *(bet.net for bet in on_the_side)]
    if view.net is not None and max(nets) > 0 > min(nets):
        return Speech(MIXED[(view.net > 0) - (view.net < 0)])
    if view.moment in (Moment.WIN, Moment.DEALER_BUST) and winning_run >= _A_STREAK:
        return Speech(f"You win. That's {winning_run} without a loss!", "glad")
    if moment := view.moment:
        face = "glad" if moment in _GLAD else "startled" if moment in _STARTLED else "calm"
        return Speech(pick(LINES[moment], record), face)
    return Speech("Insurance?" if Move.INSURE in view.legal_moves else pick(WAITING, record))
