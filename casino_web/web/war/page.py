"""The felt of Full War: the latest battle's cards, its cues, and what is said of it."""

from collections.abc import Iterator
from itertools import count, zip_longest
from typing import NamedTuple

from casino_web.engine.cards import PACK
from casino_web.engine.full_war import SIDES, Battle, FullWar
from casino_web.engine.play.outcome import Moment
from casino_web.engine.view.view import CardView
from casino_web.engine.words import counted
from casino_web.web.pages import page
from casino_web.web.parts.plots import evenly, plot
from casino_web.web.store.games import StoredWar
from casino_web.web.table.antonella import Speech
from casino_web.web.table.show import Cue

_POINTS_ON_THE_CURVE = 200


class Laid(NamedTuple):
    """A card of the battle: whose it is, its clash, and whether it was turned as it was laid."""

    view: CardView
    side: int
    clash: int
    turned: bool


def war_page(stored: StoredWar, game: FullWar) -> str:
    is_solo = not stored.second_name
    names = ("You", "Antonella") if is_solo else (stored.first_name, stored.second_name)
    battle = game.battles[-1] if game.battles else None
    laid = list(_laid_out(battle)) if battle else []
    moment = _moment(battle, is_solo) if battle else None
    speech, sentence = _speech(game, names, is_solo), _sentence(game)
    piles = ", ".join(f"{name} {pile}" for name, pile in zip(names, game.piles, strict=True))
    turned = [f"{names[each.side]}: {each.view.card}." for each in laid if each.turned]
    return page(
        "war/felt.html",
        bankroll=None,
        revision=stored.turn,
        piles=game.piles,
        cards_to_go=game.playable[0] if game.short else None,
        battles=len(game.battles),
        over=game.over,
        leader=game.leader,
        names=names,
        is_solo=is_solo,
        chosen=choices_of(stored),
        hands=[[each.view for each in laid if each.side == side] for side in SIDES],
        winner=battle and battle.winner,
        moment=moment,
        cues=list(_cues(game, laid, moment)) if moment and stored.inputs[-1] == "flip" else [],
        speech=speech,
        sentence=sentence,
        announcement=" ".join([*turned, sentence, speech.line, f"Cards: {piles}."]),
        curve=plot(_curve(game), ticks=[len(PACK), len(PACK) // 2, 0]) if game.over else None,
    )


def choices_of(stored: StoredWar) -> dict[str, str]:
    """The fields of the form that would start another game like this one."""
    return {
        "against": "friend" if stored.second_name else "antonella",
        "length": "short" if stored.short else "whole",
        "first": stored.first_name,
        "second": stored.second_name,
    }


def _laid_out(battle: Battle) -> Iterator[Laid]:
    """In the order in which the cards come: the sides take turns."""
    places = count()
    for number, clash in enumerate(battle.clashes):
        face_down = zip_longest(*(cards[:-1] for cards in clash.cards))
        for pair in (*face_down, [cards[-1] for cards in clash.cards]):
            for side, card in enumerate(pair):
                if card:
                    turned = card is clash.cards[side][-1]
                    yield Laid(CardView(card, next(places)), side, number, turned)


def _cues(game: FullWar, laid: list[Laid], moment: Moment) -> Iterator[Cue]:
    yield {"do": "say", "line": "Flip!"}
    if len(game.battles) > 1:
        yield {"do": "clear", "to": _pile(game.battles[-2].winner)}
    for before, each in zip([None, *laid], laid, strict=False):
        if before and before.clash != each.clash:
            yield from ({"do": "say", "line": "It's a war!"}, {"do": "war"})
        cue = {"do": "deal", "card": each.view.place, "from": _pile(each.side)}
        # Only a card with a total is turned, and a war's are waited for.
        yield cue | ({"total": " ", "slow": each.clash > 0} if each.turned else {})
    yield {"do": "result", "moment": moment}
    yield from ({"do": "turn", "card": each.view.place} for each in laid if not each.turned)
    if game.over:
        yield {"do": "linger"}


def _pile(side: int | None) -> str:
    return f"#pile-{side} .blank"


def _moment(battle: Battle, is_solo: bool) -> Moment:
    if battle.winner is None:
        return Moment.TIE
    is_lost = is_solo and battle.winner == 1
    if len(battle.clashes) > 1:
        return Moment.WAR_LOST if is_lost else Moment.WAR_WON
    return Moment.LOSS if is_lost else Moment.WIN


def _speech(game: FullWar, names: tuple[str, str], is_solo: bool) -> Speech:
    if not game.battles:
        return Speech("Flip a card!", "glad")
    winner = game.leader if game.over else game.battles[-1].winner
    if winner is None:
        return Speech("It's a draw!", "startled")
    if not is_solo:
        return Speech(f"{names[winner]} {'wins the game' if game.over else 'takes them'}!", "glad")
    lines = ("You win the game!", "I win. Well played!") if game.over else ("Yours!", "Mine!")
    return Speech(lines[winner], "glad" if winner == 0 or game.over else "calm")


def _sentence(game: FullWar) -> str:
    if game.over:
        wars = sum(len(battle.clashes) - 1 for battle in game.battles)
        took = f"It took {counted(len(game.battles), 'battle')}, with {counted(wars, 'war')}."
        if tied := len(PACK) - sum(game.piles):
            return f"It ended on a tie, so the last {tied} cards go to nobody. {took}"
        return took
    if not game.battles:
        return "The higher card takes both."
    battle = game.battles[-1]
    assert battle.winner is not None, "cards go to nobody only at the end"
    last = [cards[-1].name for cards in battle.clashes[-1].cards]
    beats = f"{last[battle.winner]} beats {last[1 - battle.winner]}"
    return f"{beats}." if len(battle.clashes) == 1 else f"War! {beats}: {len(battle.cards)} cards."


def _curve(game: FullWar) -> list[tuple[int, float]]:
    """The first side's cards, battle by battle."""
    battles = [0, *evenly(len(game.battles), _POINTS_ON_THE_CURVE)]
    return [(number, game.history[number][0]) for number in battles]
