"""A drill's question goes out sealed in a form, and its answer is graded and logged once.

The form has no turn, so drilling leaves a hand in another tab alone.
"""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

from flask import request, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.training.codecs import load_question, store_question
from casino_web.training.drills.sets import SET_SIZE, SetScore
from casino_web.training.question import Question
from casino_web.web.forms import AnswerForm
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db, transaction
from casino_web.web.store.learning import answers, memory, progress
from casino_web.web.store.learning.answers import Answer
from casino_web.web.store.sealing import BrokenSeal, sealer

Q = TypeVar("Q", bound=Question)

#: These options say what is drilled. Another choice of these has sets of its own.
_SUBJECT_OPTIONS = ("table", "focus", "rule", "habit")


class Shown(NamedTuple, Generic[Q]):
    question: Q | None
    in_set: str
    #: An open question is `sealed` for its form, and one that is answered has what was `given`.
    sealed: str = ""
    given: Answer | None = None


@dataclass(frozen=True)
class Drill(Generic[Q]):
    name: str
    kind: Callable[..., Q]
    template: str
    #: This tells how long an answer took, at drills that are timed.
    timer: Callable[[Q], float | None] = lambda question: None
    #: This is false for one that goes on until it has nothing more to ask.
    has_sets: bool = True
    #: This is true for one whose page gives the answer away.
    tells: bool = False

    def run(
        self,
        ask: Callable[[], Q | None],
        options: dict[str, Any],
        tally: str = "",
        **context: Any,
    ) -> ResponseReturnValue:
        """Serve a drill's address: take an answer, and show what follows.

        `options` are the query arguments that carry over from one question to the next. Answers
        count towards the drill's own `tally`, unless another is named.
        """
        assert request.endpoint is not None
        player, tally, form = current_player().id, tally or self.name, AnswerForm(request.form)
        subject = [request.endpoint, tally, *map(options.get, _SUBJECT_OPTIONS)]
        series = sha256(json.dumps(subject).encode()).hexdigest()[:8]
        if request.method == "POST":
            ticket, asked = self._unseal(request.values.get("question", ""))
            with form.showing_refusals("answer"):
                self._mark(ticket, asked, form.answer.text, series, tally)
                return go_to(request.endpoint, **options, answered=ticket)

        question, in_set, sealed, given = self._to_show(ask, answers.open_set(db(), player, series))
        so_far = answers.in_set(db(), player, self.name, in_set) if self.has_sets else []
        return page(
            self.template,
            question=question,
            sealed=sealed,
            given=given,
            feedback=question.grade(*given.typed) if question and given else None,
            form=form,
            here=url_for(request.endpoint, **options),
            options=options,
            tally=progress.tally(db(), player, tally),
            in_set=in_set if self.has_sets else "",
            answered=len(so_far),
            set_size=SET_SIZE,
            score=self._score(so_far) if len(so_far) >= SET_SIZE else None,
            **context,
        )

    def _to_show(self, ask: Callable[[], Q | None], open_set: str) -> Shown[Q]:
        """The request names an answer, a full set or an open question. If not, ask a new one."""
        player, query = current_player().id, request.args
        if given := answers.get(db(), player, self.name, query.get("answered", "")):
            return Shown(self._question_of(given), given.in_set, given=given)
        if len(answers.in_set(db(), player, self.name, query.get("set", ""))) >= SET_SIZE:
            return Shown(None, query["set"])
        if sealed := request.values.get("question"):
            return Shown(self._unseal(sealed)[1], open_set, sealed)
        question = ask()
        return Shown(question, open_set, self._seal(question) if question else "")

    def _mark(self, ticket: str, question: Q, typed: str, series: str, tally: str) -> None:
        player, grade = current_player().id, question.grade(typed)
        stored, seconds = store_question(question), self.timer(question)
        with transaction(db()):
            # The set is chosen only now, since another tab may have filled the one that was open.
            in_set = answers.open_set(db(), player, series)
            answer = Answer(self.name, ticket, (typed.strip(),), stored, seconds, in_set)
            answers.add(db(), player, answer, grade, tally, told=self.tells)

    def _score(self, given: list[Answer]) -> SetScore:
        grades = [self._question_of(each).grade(*each.typed) for each in given]
        return SetScore.of(grades, partial(memory.skill, db(), current_player().id))

    def _question_of(self, answer: Answer) -> Q:
        return load_question(self.kind, answer.question or {})

    def _seal(self, question: Q) -> str:
        data = json.dumps([secrets.token_hex(8), store_question(question)]).encode()
        return urlsafe_b64encode(sealer().seal(data, self._purpose)).decode().rstrip("=")

    def _unseal(self, sealed: str) -> tuple[str, Q]:
        try:
            data = sealer().open(urlsafe_b64decode(sealed + "=="), self._purpose)
        except (BrokenSeal, ValueError):
            raise Refused("That question could not be read, so it was not marked.") from None
        ticket, fields = json.loads(data)
        return ticket, load_question(self.kind, fields)

    @property
    def _purpose(self) -> str:
        return f"{self.name} {current_player().id}"
