"""`casino play` offers Simple War and Five-Card Blackjack from a menu in the terminal.

A `Game` shuffles, knows the rules and pays. This file only asks and prints. Money is in cents.
"""

import re
import signal
import unicodedata
from contextlib import suppress

import click

from casino_web.cli.output import say
from casino_web.engine import Card, Game, Refused, table_rules
from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.game import View
from casino_web.engine.money import MIN_BET, STARTING_BANKROLL, dollars, largest_bet
from casino_web.engine.parsing.numbers import parse_bet
from casino_web.engine.tables import TABLES

WAR, FIVE_CARD = "war/simple", "blackjack/five-card"
#: Each choice, and what may be typed for it.
MENU = {
    WAR: ("1", "w", "war", "1war", "simplewar"),
    FIVE_CARD: ("2", "b", "bj", "blackjack", "2blackjack", "fivecardblackjack"),
    "quit": ("3", "3quit"),
}
MOVES = {"hit": ("h", "hit", "hitme"), "stand": ("s", "stand", "stay", "stick")}
QUIT = ("q", "quit", "exit")


def read_seed(text: str) -> int | str:
    """Read digits as a number, so that `--seed 7` deals what `Game(rules, seed=7)` does."""
    return int(text) if text.isdecimal() else text


@click.command()
@click.option("--seed", type=read_seed, metavar="S", help="The same seed deals the same cards.")
def play(seed: int | str | None) -> None:
    """Play Simple War and Five-Card Blackjack in the terminal. Nothing is saved."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # so that Ctrl+C gets a goodbye too
    games = {table: Game(table_rules(table), seed=seed) for table in (WAR, FIVE_CARD)}
    bankroll = STARTING_BANKROLL
    with suppress(EOFError, KeyboardInterrupt):
        say("Welcome to Antonella's Cyber Casino. It is play money, and nothing is saved.")
        while bankroll >= MIN_BET and (table := choose_table(bankroll)) != "quit":
            game = games[table]
            game.bankroll = bankroll  # each table has its own deck, but they share the money
            say(f"\n{TABLES[table].title}\n{click.wrap_text(TABLES[table].blurb)}")
            try:
                play_round(game)
            finally:
                bankroll = game.bankroll
    broke = "You are broke. " if bankroll < MIN_BET else ""
    say(f"\n{broke}You leave with {dollars(bankroll)}. Thanks for playing.")


def choose_table(bankroll: int) -> str:
    say(f"\nYou have {dollars(bankroll)}.\n  1 War\n  2 Blackjack\n  3 Quit")
    return choose("Your choice: ", MENU, "Type 1, 2 or 3.")


def play_round(game: Game) -> None:
    view = game.deal(ask_for_bet(game.bankroll))
    try:
        while not view.over:
            show(view)
            view = game.play(choose("Hit or stand? ", MOVES, "Type hit or stand, or h or s."))
    except (EOFError, KeyboardInterrupt):
        say(f"\nLeaving in mid-hand gives up your bet of {dollars(view.bet)}.")
        raise
    show(view)
    if view.net:
        say(f"You {'win' if view.net > 0 else 'lose'} {dollars(abs(view.net))}.")
    else:
        say(f"A tie. Your {dollars(view.bet)} is returned.")


def show(view: View) -> None:
    def in_words(cards: tuple[Card, ...], total: int) -> str:
        names = ", ".join(map(str, cards))
        if view.rules.game == "war":
            return names
        return f"{names} ({total}{', bust' if total > BLACKJACK else ''})"

    say(f"\nYou:    {in_words(view.hand, view.total)}")
    if view.dealer:
        say(f"Dealer: {in_words(view.dealer, view.dealer_total)}")


def ask_for_bet(bankroll: int) -> int:
    while True:
        typed = ask(f"Your bet, {dollars(MIN_BET)} to {dollars(largest_bet(bankroll))}: ")
        try:
            return parse_bet(typed, bankroll)
        except Refused as reason:
            say(str(reason))


def choose(question: str, choices: dict[str, tuple[str, ...]], hint: str) -> str:
    while True:
        typed = plain(ask(question))
        for choice, spellings in choices.items():
            if typed in spellings:
                return choice
        say(hint)


def ask(question: str) -> str:
    """Return the typed line. "Quit" ends the game at any question, as the end of input does."""
    typed = input(question)
    if plain(typed) in QUIT:
        raise EOFError
    return typed


def plain(typed: str) -> str:
    """Lower a text and drop its spaces and punctuation: " Black-Jack! " is "blackjack"."""
    typed = unicodedata.normalize("NFKC", typed).lower()
    return re.sub(r"[\s!)'\"]|\b[.-]", "", typed)  # but -1 and .1 are not 1
