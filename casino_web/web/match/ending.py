"""A finished match shows its standings, its curves, and how well each person played."""

from collections import defaultdict

from casino_web.engine.match.match import RULES, Match
from casino_web.engine.moves import Move
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import Ruling, judge
from casino_web.web.match.words import Voice
from casino_web.web.pages import page
from casino_web.web.parts.plots import plots
from casino_web.web.store.matches import StoredMatch


def ending_page(stored: StoredMatch, player: str) -> str:
    marks, history = _marks(stored, match := stored.begin()), match.history
    return page(
        "match/ending.html",
        bankroll=None,
        revision=stored.revision,
        stored=stored.without_seed,
        voice=Voice(stored.without_seed, player),
        own=stored.seats_of(player),
        played=len(history) - 1,
        curves=plots([list(enumerate(chips)) for chips in zip(*history, strict=True)]),
        marks=marks,
    )


def _marks(stored: StoredMatch, match: Match) -> dict[int, list[bool]]:
    """Replay the match, and return by seat whether the coach finds each person's moves right."""
    policy, marks = ExactCards(analysis_of(RULES).chart), defaultdict(list)
    for choice, by_rival in stored.steps(match):
        if match.round and match.turn is not None and not by_rival:
            verdict = judge(match.decision(), Move(str(choice)), policy)
            if verdict.kind is not Ruling.NOT_JUDGED:
                marks[match.turn].append(not verdict.mistake)
    return dict(marks)
