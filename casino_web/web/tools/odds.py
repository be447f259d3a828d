"""These are the pages of the strategy chart and the calculator."""

from flask import Blueprint, request, url_for

from casino_web.engine.blackjack.rules import is_blackjack, position_of
from casino_web.engine.errors import reading
from casino_web.engine.moves import Move, label_of
from casino_web.engine.parsing.hands import split_at_versus
from casino_web.engine.rules import Rules
from casino_web.engine.words import listed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.calculator import MAX_TEXT, insurance_on_offer, read_question
from casino_web.odds.solver.openings import SUITED
from casino_web.odds.strategy.chart import Cell
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import hint
from casino_web.odds.strategy.situations import Kind, points_name
from casino_web.odds.values import exact_odds
from casino_web.web.forms import WORDS, Form, ParsedField
from casino_web.web.heavy import whole_chart
from casino_web.web.pages import page
from casino_web.web.parts import choices
from casino_web.web.parts.grids import Mark, grids
from casino_web.web.parts.table_in_mind import chosen_table

#: This sign marks a move that the house pays for.
_FREE = "F"

blueprint = Blueprint("odds", __name__)


class OddsForm(Form):
    """The calculator reads the three together."""

    hand = ParsedField("Your cards", render_kw=WORDS)
    up = ParsedField("Dealer's up card", render_kw=WORDS)
    removed = ParsedField("Cards already gone", hint="such as 5 5 A, or four aces", render_kw=WORDS)

    def move_the_up_card(self) -> str:
        """Move the up card of "A7 vs 9" to its own field, and return any other that was there."""
        hand, up = split_at_versus(self.hand.text)
        if not (up := up.strip()) or len(self.hand.text) > MAX_TEXT:
            return ""
        left_there, self.hand.text, self.up.text = self.up.text.strip(), hand, up
        return "" if left_there.lower() == up.lower() else left_there

    def take_the_tap(self) -> bool:
        """Put a card that was tapped in its field, and return whether one was."""
        self.hand.text = f"{self.hand.text} {request.args.get('add', '')}".strip()
        self.up.text = request.args.get("shows", self.up.text)
        return bool(request.args.keys() & {"add", "shows"})


@blueprint.get("/strategy")
def strategy() -> str:
    table = chosen_table(choices.AT_BLACKJACK)
    address = choices.address_of(table)
    chart = whole_chart(table.rules)
    rows = chart.rows()
    cells = [cell for its in rows.values() for cell in its]

    def mark(cell: Cell) -> Mark:
        row, up = cell.situation
        up_card = points_name(up) if up else None
        numbers = url_for("odds.calculator", hand=_as_typed(cell), up=up_card, **address)
        move = label_of(cell.move, doubled=row.kind is Kind.DOUBLED).lower()
        words = f"{cell.code}: {move} on {cell.situation}"
        exceptions = chart.exceptions_to(cell.situation)
        cards = min((each.cards for each in exceptions if each.cards), default="")
        sign = f"{cards}{'*' if any(each.dealt for each in exceptions) else ''}"
        but = f", but for {listed(exceptions)}" if exceptions else ""
        if _is_free(table.rules, cell):
            return Mark(str(cell.code), cell.move, f"{words}, for free", numbers, _FREE)
        return Mark(str(cell.code), cell.move, words + but, numbers, sign)

    key = sorted(set(map(_in_the_key, cells)))
    if any(_is_free(table.rules, cell) for cell in cells):
        key.append(Mark(_FREE, "", "Free: the house puts up the bet"))
    return page(
        "tools/strategy.html",
        table=table,
        address=address,
        rows=rows,
        grids=grids({cell.situation: mark(cell) for cell in cells}),
        key=key,
        all_hit=all(c.move is Move.HIT for c in cells if c.situation.row.is_exception),
        expected=analysis_of(table.rules).expected_return(),
    )


def _is_free(rules: Rules, cell: Cell) -> bool:
    return is_blackjack(rules) and rules.is_free(cell.move, position_of(cell.hands[0]))


def _in_the_key(cell: Cell) -> Mark:
    is_rescue = cell.situation.row.kind is Kind.DOUBLED and cell.move is Move.SURRENDER
    words = "Rescue, after a double" if is_rescue else cell.code.in_words
    return Mark(str(cell.code), cell.move, words)


def _as_typed(cell: Cell) -> str:
    """Return a cell's most typical hand, for the calculator."""
    row = cell.situation.row
    suit = "" if row.suit == SUITED else row.suit[:1]
    words = {"free": row.free, "doubled": row.kind is Kind.DOUBLED, "suited": row.suit == SUITED}
    cards = (points_name(points) + suit for points in cell.hands[0])
    return " ".join([*(word for word, is_said in words.items() if is_said), *cards])


@blueprint.get("/odds")
def calculator() -> str:
    table = chosen_table(choices.WITH_MOVES)
    form, comment, question = OddsForm(request.args), None, None
    unused_up, is_tapped = form.move_the_up_card(), form.take_the_tap()
    if any(typed := (form.hand.text, form.up.text, form.removed.text)):
        with form.showing_refusals():
            question = read_question(table.rules, *typed)
            with reading("removed"):
                odds = exact_odds(question.decision)
            policy = ExactCards(analysis_of(table.rules).chart)
            comment = Comment(hint(question.decision, policy, odds), QUOTED_BET, is_hint=True)
    insurance = insurance_on_offer(comment.verdict.decision) if comment else None
    return page(
        "tools/odds.html",
        table=table,
        form=form,
        comment=comment,
        insurance=None if insurance is None else insurance * QUOTED_BET,
        question=question,
        unused_up=unused_up,
        is_tapped=is_tapped,
    )
