"""The page of Full War shows the latest battle's cards, and what is said of it."""

from collections.abc import Iterator
from itertools import count, zip_longest
from typing import NamedTuple

from casino_web.engine.cards import PACK
from casino_web.engine.full_war import SIDES, Battle, FullWar
from casino_web.engine.play.outcome import Moment
from casino_web.engine.view.view import CardView, HandView
from casino_web.engine.words import counted
from casino_web.web.felt.scene import Cue, LaidHand, LaidSpot, Pile, Scene, Speech
from casino_web.web.pages import page
from casino_web.web.parts.plots import evenly, plot
from casino_web.web.state.household import handle_of
from casino_web.web.store import results
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredWar
from casino_web.web.store.results import Side

_POINTS_ON_THE_CURVE = 200


class LaidCard(NamedTuple):
    view: CardView
    side: int
    clash: int
    turned: bool


def war_page(stored: StoredWar, game: FullWar) -> str:
    is_solo = not stored.second_name
    names = ("You", "Antonella") if is_solo else (stored.first_name, stored.second_name)
    sides = sides_of(stored, game)
    return page(
        "war/war.html",
        scene=_scene(game, names, is_solo, is_news=stored.inputs[-1] == "flip"),
        bankroll=None,
        revision=stored.turn,
        held=game.piles[0],
        whose="Your" if is_solo else f"{names[0]}'s",
        cards_to_go=game.playable[0] if game.short else None,
        battles=len(game.battles),
        over=game.over,
        ending=Moment.GAME_LOST if is_solo and game.leader == 1 else Moment.GAME_WON,
        chosen=choices_of(stored),
        tallies=results.against(db(), stored.player, stored.kind, sides) if game.over else [],
        curve=plot(_curve(game), ticks=[len(PACK), len(PACK) // 2, 0]) if game.over else None,
    )


def _scene(game: FullWar, names: tuple[str, str], is_solo: bool, *, is_news: bool) -> Scene:
    battle = game.battles[-1] if game.battles else None
    laid = list(_laid_out(battle)) if battle else []
    moment = _moment(battle, is_solo) if battle else None
    spots = []
    for side in reversed(SIDES):  # the first sits at the bottom
        whose = ("Your", "Dealer's")[side] if is_solo else f"{names[side]}'s"
        cards = HandView(tuple(each.view for each in laid if each.side == side))
        roles = ["other"] * (not battle or battle.winner != side)
        roles += ["champion"] * (game.over and game.leader == side)
        pile = Pile(("your-pile", "their-pile")[side], names[side], game.piles[side])
        spots.append(LaidSpot([LaidHand(cards, f"{whose} hand")], " ".join(roles), side, pile=pile))
    speech, sentence = _speech(game, names, is_solo), _sentence(game)
    piles = ", ".join(f"{name} {pile}" for name, pile in zip(names, game.piles, strict=True))
    turned = [f"{names[each.side]}: {each.view.card}." for each in laid if each.turned]
    return Scene(
        "felt war",
        spots,
        speech=speech,
        sentence=sentence,
        moment=moment,
        cues=list(_cues(game, laid, moment)) if moment and is_news else [],
        announcement=" ".join([*turned, sentence, speech.line, f"Cards: {piles}."]),
    )


def choices_of(stored: StoredWar) -> dict[str, str]:
    """Return the fields of the form that would start another game like this one."""
    against, first, second = "friend", stored.first_name, stored.second_name
    if not second:
        against = "antonella"
    elif stored.second_player and not stored.is_lent:
        against, first, second = handle_of(stored.second_player), "", ""
    length = "short" if stored.short else "whole"
    return {"against": against, "length": length, "first": first, "second": second}


def sides_of(stored: StoredWar, game: FullWar) -> list[Side]:
    first = Side(stored.first_name, game.leader == 0, stored.player, not stored.is_lent)
    if not stored.second_name:
        return [first, Side("Antonella", game.leader == 1)]
    at_the_screen_of = stored.second_player or stored.player
    is_own = bool(stored.second_player)
    return [first, Side(stored.second_name, game.leader == 1, at_the_screen_of, is_own)]


def _laid_out(battle: Battle) -> Iterator[LaidCard]:
    places = count()
    for number, clash in enumerate(battle.clashes):
        face_down = zip_longest(*(cards[:-1] for cards in clash.cards))
        for pair in (*face_down, [cards[-1] for cards in clash.cards]):
            for side, card in enumerate(pair):
                if card:
                    turned = card is clash.cards[side][-1]
                    yield LaidCard(CardView(card, next(places)), side, number, turned)


def _cues(game: FullWar, laid: list[LaidCard], moment: Moment) -> Iterator[Cue]:
    yield Cue("say", "Flip!")
    if len(game.battles) > 1:
        yield Cue("clear", pile=game.battles[-2].winner)
    for before, each in zip([None, *laid], laid, strict=False):
        if before and before.clash != each.clash:
            yield from (Cue("say", "It's a war!"), Cue("war"))
        decides = each.turned and each.clash > 0
        yield Cue(
            "deal", card=each.view.place, face_down=not each.turned, slow=decides, pile=each.side
        )
    yield Cue("result", moment=moment)
    yield from (Cue("turn", card=each.view.place) for each in laid if not each.turned)
    if game.over:
        yield Cue("linger")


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
    battles = [0, *evenly(len(game.battles), _POINTS_ON_THE_CURVE)]
    return [(number, game.history[number][0]) for number in battles]
