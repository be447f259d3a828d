"""A scene is all that a felt shows: who is at it, their cards and chips, and what is said.

It is always the finished state. Its cues say how the latest move came to it, so that the script
can act that out and know no rule. A face-down card is `None` in it, so nothing hidden can leak.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from casino_web.engine.money import dollars
from casino_web.engine.play.outcome import Moment
from casino_web.engine.play.spot import SideBet
from casino_web.engine.view.view import CardView, HandView, SpotView

_Moves = Literal["clear", "shuffle", "stake", "deal", "turn", "settle", "count"]
Act = _Moves | Literal["say", "bust", "war", "result", "best", "linger"]


class Cue(NamedTuple):
    """A cue is one step of the show. `static/scripts/table/acts.js` has an act for each `do`."""

    do: Act
    #: Antonella says the `line`. In a match, it may be about the `spot` of that number.
    line: str | None = None
    spot: int | None = None
    doubles: bool = False
    #: The `card` at this place in the round moves, and its hand then shows the `total`.
    card: int | None = None
    total: str | None = None
    face_down: bool = False
    slow: bool = False
    #: Cards come from the `pile` of that number, or go to it. With none they use shoe and tray.
    pile: int | None = None
    #: The shoe then has so many cards `left`, of the shuffle with this `number`.
    left: int | None = None
    number: int | None = None
    #: The bankroll reads each of these in turn.
    amounts: Sequence[str] | None = None
    moment: Moment | None = None


class Speech(NamedTuple):
    line: str
    #: This names one of the faces in Antonella's portrait.
    face: str = "calm"


class Stack(NamedTuple):
    chips: list[int]
    #: Its classes say if it is the house's ("free"), and was just "staked", "swept" or "paid".
    role: str = ""


class LaidHand(NamedTuple):
    view: HandView
    #: A screen reader finds the hand by its `label`, and hears of a new card as "You get".
    label: str
    gets: str = ""
    #: This stands before the total, as "You" or "Hand 2:".
    tag: str = ""
    banner: str = ""
    #: A hand that is not played for money has no betting circle, and so None.
    stacks: tuple[Stack, ...] | None = None
    insurance: tuple[Stack, ...] = ()
    #: Where hands stand close, each has its result beside its stake and not its total.
    result_by_stake: bool = False
    #: If the latest change doubled the stake, the show begins with this one.
    undoubled: int = 0


class Sitter(NamedTuple):
    """In a match, a spot shows who sits at it."""

    name: str
    #: Their face is the `rival` who plays, their `picture`, or else the initial of `own_name`.
    own_name: str
    rival: str
    picture: str
    in_turn: bool
    notes: list[str]
    insurance: SideBet | None
    #: `idle` is shown where they have no cards, and `needs` says what would put them first.
    idle: str
    needs: str


class Pile(NamedTuple):
    """In Full War, a spot has a pile of cards."""

    id: str
    owner: str
    cards: int


class LaidSpot(NamedTuple):
    hands: list[LaidHand]
    #: Its classes may say that it is an "other" player's, or "packed" with split hands.
    role: str = ""
    number: int = 0
    #: This is given if the spot is to list its side bets, and what all its bets came to.
    ledger: SpotView | None = None
    sitter: Sitter | None = None
    pile: Pile | None = None


class Stock(NamedTuple):
    """The stock is the cards that are not on the felt."""

    decks: int
    size: int
    in_shoe: int
    in_tray: int = 0
    #: This is the number of the shuffle in the shoe, if the player has been shown it being made.
    shuffle: int | None = None
    note: str = ""
    #: A counter who is being tested has only the tray to go by.
    tray_only: bool = False


class Scene(NamedTuple):
    #: These are the felt's classes, which give it its colour.
    cloth: str
    spots: list[LaidSpot]
    dealer: LaidHand | None = None
    burned: tuple[CardView, ...] = ()
    #: Full War has no stock, and with it no shoe, tray or print.
    stock: Stock | None = None
    printed: Sequence[str] = ()
    speech: Speech = Speech("")
    sentence: str = ""
    footnote: str = ""
    moment: Moment | None = None
    cues: Sequence[Cue] = ()
    #: A screen reader is told this after a move.
    announcement: str = ""
    #: This writes an amount, which may be `signed`.
    money: Callable[..., str] = dollars

    @property
    def hands(self) -> list[LaidHand]:
        return [hand for spot in self.spots for hand in spot.hands]

    @property
    def is_crowded(self) -> bool:
        return "crowded" in self.cloth

    @property
    def script(self) -> list[dict[str, object]]:
        """These are the cues as the page carries them, without the fields that they leave unset."""
        fields = (cue._asdict().items() for cue in self.cues)
        return [{k: v for k, v in its if v is not None and v is not False} for its in fields]

    def cards_aloud(self) -> Iterator[str]:
        """Tell the cues' choices and cards. One that is dealt and turned in a move is told once."""
        hands = [*self.hands, *filter(None, [self.dealer])]
        held = {place: (hand.gets, card) for hand in hands for card, place in hand.view.cards}
        dealt = {cue.card for cue in self.cues if cue.do == "deal"}
        for cue in self.cues:
            if cue.line and cue.spot is not None:
                yield cue.line
            elif cue.do == "deal" and cue.card in held:
                gets, card = held[cue.card]
                yield f"{gets} {card or 'a face-down card'}."
            elif cue.do == "turn" and cue.card not in dealt:
                yield f"Dealer turns {held[cue.card][1]}."

    def announcing(self, *news: str) -> "Scene":
        """Return it with an announcement of its cards, of any other news, and of what is said."""
        told = *self.cards_aloud(), *news, self.speech.line, self.sentence, self.footnote
        return self._replace(announcement=" ".join(filter(None, told)))
