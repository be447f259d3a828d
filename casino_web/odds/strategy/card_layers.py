"""This module says what a card file's entries mean at a table, and which code they give a hand."""

from enum import Enum, auto

from casino_web.engine.blackjack.rules import Position, is_blackjack
from casino_web.engine.blackjack.score import Score, score_of
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy import card_words as words
from casino_web.odds.strategy.card_sheet import Entry, SheetCell
from casino_web.odds.strategy.card_words import YesOrNo, read_code
from casino_web.odds.strategy.chart import FIRST_MOVES_ONLY, Chart, Code
from casino_web.odds.strategy.situations import TIE, Kind, Row, Situation, row_of

_AFTER_A_SPLIT = Position(Score(11, soft=False, cards=2), hands=2, first_card=5)


class Layer(Enum):
    """Tables that say whether to split, and then whether to surrender, lie over the plain moves."""

    MOVES = auto()
    SPLITS = auto()
    SURRENDERS = auto()


Layers = dict[tuple[Layer, Situation], Code | YesOrNo]


def layers_of(entries: list[Entry], rules: Rules) -> Layers:
    """Return what the entries say, and refuse any that is unclear or contradicts another."""
    layers, first_given = Layers(), dict[tuple[Layer, Situation], SheetCell]()
    may_double = is_blackjack(rules) and Move.DOUBLE in rules.moves(_AFTER_A_SPLIT)
    # Beside a Ds, a plain D can only mean Dh. So it is with R.
    written = {read_code(entry.move.text) for entry in entries}
    in_full = {code.move for code in written if isinstance(code, Code) and code.fallback}
    for entry in _once_each(entries):
        for situation in _situations(entry, rules):
            layer, code = _meaning(entry, situation, may_double)
            if isinstance(code, Code) and code.move in in_full & {*FIRST_MOVES_ONLY}:
                code = Code(code.move, code.fallback or Move.HIT)
            first = first_given.setdefault((layer, situation), entry.move)
            if layers.setdefault((layer, situation), code) != code:
                raise Refused(
                    f"{entry.move} ({situation}) says {entry.move.text}, but {str(first).lower()} "
                    f"says {first.text}. Keep one, or say which hands are hard, soft or pairs."
                )
    return layers


def code_in(layers: Layers, situation: Situation, chart: Chart) -> Code:
    """Return the code of the topmost layer. The chart decides whatever the layers leave open."""
    code, split = layers.get((Layer.MOVES, situation)), layers.get((Layer.SPLITS, situation))
    if split is YesOrNo.YES:
        code = Code(Move.SPLIT)
    elif split is YesOrNo.NO and code in (None, Code(Move.SPLIT)):
        total = row_of(score_of([situation.row.number] * 2))
        code = code_in(layers, Situation(total, situation.up), chart)
    if not isinstance(code, Code):
        code = chart.code(situation)
    elif code.move in FIRST_MOVES_ONLY and not code.fallback and situation != TIE:
        code = Code(code.move, chart.code(situation).moves[-1])
    surrender = layers.get((Layer.SURRENDERS, situation))
    if surrender is YesOrNo.NO and code.move is Move.SURRENDER:
        return Code(code.moves[-1])
    if surrender is YesOrNo.YES:
        return Code(Move.SURRENDER, code.moves[-1])
    return surrender if isinstance(surrender, Code) else code


def check_bare_totals(entries: list[Entry]) -> None:
    """Refuse totals that nothing calls hard, where they are played as only soft ones would be."""
    if any(row.kind is Kind.SOFT for entry in entries for row in entry.rows):
        return
    bare = [e for e in entries if e.rows != words.read_rows(e.hand.text, Kind.SOFT)]
    totals = [(row.number, e) for e in bare if not e.heading.kind for row in e.rows]
    if any(Row(Kind.SOFT, total) not in words.ROWS[Kind.SOFT] for total, _ in totals):
        return
    for total, entry in totals:
        move = code.move if isinstance(code := read_code(entry.move.text), Code) else None
        if (move is Move.DOUBLE and total > 12) or (move is Move.HIT and total > 17):
            raise Refused(
                f"{entry.hand}: the card does not say whether its totals are hard or soft, and "
                f"this one plays like a soft one. Write “soft {total}” or “hard {total}”."
            )


def _once_each(entries: list[Entry]) -> list[Entry]:
    """Drop repeats, of which a file can hold thousands, each for a whole range of hands."""
    firsts = dict[tuple[object, ...], Entry]()
    for entry in entries:
        firsts.setdefault((entry.move.text, entry.hand.text, entry.ups, entry.heading), entry)
    return [*firsts.values()]


def _situations(entry: Entry, rules: Rules) -> list[Situation]:
    if not entry.ups:
        raise Refused(
            f"{entry.move} has the code {quote(entry.move.text)}, but no dealer's card above it. "
            "Head the columns 2 to 10 and A."
        )
    if not entry.rows:
        among = f" under the heading “{entry.heading.kind}”" if entry.heading.kind else ""
        raise Refused(
            f"{entry.hand}: {quote(entry.hand.text)} is not a hand{among}. Write one such as "
            "hard 16, 13-16, soft 18, A7 or 8,8, as text that no spreadsheet takes for a date."
        )
    ups = up_cards(rules) if None in entry.ups else entry.ups
    if not {*ups} <= {*up_cards(rules)}:
        raise Refused(
            "That card has the dealer's cards, but at this table none is face up when you choose. "
            "Give it one column, headed “any”."
        )
    return [Situation(row, up) for row in entry.rows if row not in words.UNREACHED for up in ups]


def _meaning(entry: Entry, at: Situation, may_double: bool) -> tuple[Layer, Code | YesOrNo]:
    """Return the layer that a cell belongs to, and what it says there."""

    def refuse(why: str) -> Refused:
        return Refused(f"{entry.move} ({at}): {quote(entry.move.text)} {why}")

    code = read_code(entry.move.text)
    if at.row == TIE.row:
        if isinstance(code, Code) and code.move in (Move.WAR, Move.SURRENDER):
            return Layer.MOVES, Code(code.move)
        raise refuse("is not a code for a tie. Write W or R.")
    if words.is_a_number(entry.move.text):
        raise refuse(f"is a number, and numbers are no moves. {words.THE_CODES}")
    if not code or code == Code(Move.WAR):
        raise refuse(f"is not a code. {words.THE_CODES}")
    asks_surrender = entry.heading.surrender or words.read_heading([entry.hand.text]).surrender
    if asks_surrender and code in (YesOrNo.YES, YesOrNo.NO, Code(Move.SURRENDER)):
        return Layer.SURRENDERS, YesOrNo.NO if code is YesOrNo.NO else YesOrNo.YES
    if at.row.kind is not Kind.PAIR and isinstance(code, YesOrNo):
        raise refuse("is a yes or a no, but only pairs and a table headed “Surrender” ask for one.")
    if isinstance(code, YesOrNo):
        splits = may_double if code is YesOrNo.DEPENDS else code is YesOrNo.YES
        return Layer.SPLITS, YesOrNo.YES if splits else YesOrNo.NO
    if at.row.kind is not Kind.PAIR and Move.SPLIT in code.moves:
        raise refuse("splits, and only a pair can be split.")
    if code.move is Move.SPLIT:  # Ph is to split if a double may follow, and else to hit
        return Layer.MOVES, Code(code.move if may_double else code.moves[-1])
    is_laid_over = asks_surrender and code.move is Move.SURRENDER
    return Layer.SURRENDERS if is_laid_over else Layer.MOVES, code
