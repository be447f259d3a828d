"""A table's scene is made from the player's account, with what a screen reader is told of it."""

from collections.abc import Iterator

from casino_web.engine.account.account import Account
from casino_web.engine.money import MIN_BET, dollars
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.view.view import RoundView
from casino_web.engine.words import signed
from casino_web.odds.strategy.comments import Comment
from casino_web.training.evenings import Evening
from casino_web.training.terms import gloss_on
from casino_web.web.felt import antonella
from casino_web.web.felt.cues import cues_for
from casino_web.web.felt.rounds import lay_out
from casino_web.web.felt.scene import Scene, Stock
from casino_web.web.state.saved_game import Player
from casino_web.web.table.counting import CountPanel

#: After so many moves, the felt stops explaining its words.
_NEWCOMER_FOR = 60


def table_scene(
    player: Player,
    table: str,
    view: RoundView | None,
    evening: Evening | None,
    comment: Comment | None,
    counting: CountPanel | None,
) -> Scene:
    """The `evening` is given once the round is over, for its runs and records."""
    account, tray_only = player.account, bool(counting and counting.mode == "ask")
    record, layout = account.record_at(table), account.layout_at(table)
    scene = lay_out(account.table(table), view, layout)._replace(
        stock=_stock(account, table, tray_only)
    )
    if not view or not record:
        return scene._replace(
            speech=antonella.greeting(has_played=account.shoe.shuffles_made > 0),
            sentence=_invitation(account),
            announcement="The table is clear. Place your bet.",
        )
    new_best, run = (evening.latest_best, evening.winning_run) if evening else ("", 0)
    scene = scene._replace(
        speech=antonella.speech(view, record, run),
        sentence=view.sentence,
        footnote=_footnote(view, layout, is_newcomer=player.revision < _NEWCOMER_FOR),
        cues=cues_for(view, record, new_best=bool(new_best), tray_only=tray_only),
    )
    told = [*scene.cards_aloud(), *view.side_news, view.sentence, *view.remarks]
    if view.net is not None:
        told.append(f"Bankroll {dollars(account.bankroll)}.")
    if new_best:
        told.append(f"New best: {new_best}.")
    if comment:
        told.append(f"Coach: {comment.headline}")
    # A fresh shuffle is news at the deal; one that this round brought about, at its end.
    ended_the_deck = view.net is not None and (record.recycled or record.ends_the_deck)
    if (not view.move or ended_the_deck) and (note := account.shuffle_note(table)):
        told.append(f"{note}.")
    return scene._replace(announcement=" ".join([*told, *_count_aloud(counting)]))


def _count_aloud(counting: CountPanel | None) -> Iterator[str]:
    if counting and (count := counting.shown):
        true = f", true {signed(count.true)}" if counting.system.balanced else ""
        yield f"Count {signed(count.running)}{true}."
    if counting and counting.asking:
        yield "What is the running count?"
    if counting and counting.bet_check:
        yield counting.bet_check


def _stock(account: Account, table: str, tray_only: bool) -> Stock:
    rules, in_shoe = account.rules_at(table), account.cards_left(table)
    record, shoe = account.record_at(table), account.shoe
    # For judging the decks left, a finished round's cards are as good as in the tray.
    on_felt = len(record.cards) if record and (account.open_table or not tray_only) else 0
    in_tray = max(rules.size - in_shoe - on_felt, 0)
    shuffle = shoe.shuffles_made if shoe.is_open_at(table) else None
    if record and not shuffle and record.ends_the_deck and record.rules.has_cut_card:
        shuffle = shoe.shuffles_made + 1
    note = account.shuffle_note(table)
    return Stock(rules.decks, rules.size, in_shoe, in_tray, shuffle, note, tray_only)


def _invitation(account: Account) -> str:
    if not account.broke:
        return "Place your bet, then deal."
    return f"You have {dollars(account.bankroll)}, and the smallest bet is {dollars(MIN_BET)}."


def _footnote(view: RoundView, layout: Layout, *, is_newcomer: bool) -> str:
    gloss = gloss_on(view.sentence) if is_newcomer and layout == ALONE else ""
    # While the round is open its remarks are about the moves, and stand beneath those.
    if view.net is None:
        return " ".join(view.side_news) or gloss
    return " ".join([gloss, *view.remarks]).strip()
