"""A visitor who takes sets of practice, and reads each question off the felt."""

from datetime import timedelta

from casino_web.engine.moves import parse_move
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.view.decision import Decision
from casino_web.odds.analysis import analysis_of

A_DAY = timedelta(1)


def decision_on(page, rules=STRIP_RULES):
    def cards(label):
        return parse_cards(", ".join(name for name in page.hand(label) if " of " in name))

    (up,), moves = cards("Dealer's hand"), tuple(map(parse_move, sorted(page.enabled)))
    return Decision(rules, tuple(cards("Your hand")), up, moves)


def by_the_chart(decision):
    return analysis_of(decision.rules).chart.move(decision)


def wrongly(decision):
    """The worst of the moves, so that no hand's very cards can excuse it."""
    chart = analysis_of(decision.rules).chart
    if "insure" in decision.legal_moves:
        return "insure"
    return [m for m in chart.ranking(chart.situation_of(decision)) if m in decision.legal_moves][-1]


def start(visitor, **query):
    page = visitor.get("/practice", **query)
    return visitor.press("Practise more" if "Practise more" in page.text else "Start")


def answer(visitor, choose=by_the_chart, rules=STRIP_RULES):
    """Answer the question on the felt, go on, and return its decision."""
    decision = decision_on(visitor.page, rules)
    visitor.press(parse_move(choose(decision)).label)
    visitor.press("Next")
    return decision


def take_a_set(visitor, choose=by_the_chart):
    start(visitor)
    return [answer(visitor, choose) for _ in range(20)]
