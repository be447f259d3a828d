"""How a drill runs on the web: a sealed question goes out in a form, and is marked once.

A question's ticket is `series.set.random`. The series stands for what is being drilled and the set
is counted within it, so the stored tickets tell how far a set has got.
"""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, Generic, TypeVar

from flask import request, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused
from casino_web.training.codecs import load_question, store_question
from casino_web.training.drills.question import Grade, Question
from casino_web.training.drills.sets import SET_SIZE, SetScore
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db
from casino_web.web.store.progress import Answer
from casino_web.web.store.sealing import BrokenSeal, sealer

Q = TypeVar("Q", bound=Question)

#: The options that say what is drilled. Another choice of these has sets of its own.
_SUBJECT_OPTIONS = ("table", "focus", "rule", "habit")


@dataclass(frozen=True)
class Drill(Generic[Q]):
    name: str
    kind: Callable[..., Q]
    template: str
    #: How long an answer took, at drills that are timed.
    timer: Callable[[Q], float | None] = lambda question: None
    #: False for one that goes on until it has nothing more to ask.
    has_sets: bool = True

    def seal(self, question: Q, in_set: str) -> str:
        data = json.dumps([f"{in_set}.{secrets.token_hex(8)}", store_question(question)]).encode()
        return urlsafe_b64encode(sealer().seal(data, self._purpose)).decode().rstrip("=")

    def unseal(self, sealed: str) -> tuple[str, Q]:
        """The ticket that tells this question from any other, and the question."""
        try:
            data = sealer().open(urlsafe_b64decode(sealed + "=="), self._purpose)
        except (BrokenSeal, ValueError):
            raise Refused("That question could not be read, so it was not marked.") from None
        ticket, fields = json.loads(data)
        return ticket, load_question(self.kind, fields)

    @property
    def _purpose(self) -> str:
        return f"{self.name} {current_player().id}"

    def run(
        self,
        ask: Callable[[], Q | None],
        options: dict[str, Any],
        filed_as: str = "",
        **context: Any,
    ) -> ResponseReturnValue:
        """Serve a drill's address: take an answer, show feedback or a set's score, or ask again.

        `options` are the query arguments that carry over from one question to the next. The tally
        is the drill's own, unless it is `filed_as` another.
        """
        assert request.endpoint is not None
        here, filed_as = url_for(request.endpoint, **options), filed_as or self.name
        player, query = current_player().id, request.args
        question: Q | None = None
        in_set = self._open_set([request.endpoint, filed_as, *map(options.get, _SUBJECT_OPTIONS)])
        if request.method == "POST":
            sealed, text = request.form.get("question", ""), request.form.get("answer", "")
            ticket, question = self.unseal(sealed)
            try:
                grade = question.grade(text)
            except Refused as refusal:
                context |= {"sealed": sealed, "error": BadField("answer", str(refusal))}
            else:
                given = Answer(store_question(question), (text.strip(),), self.timer(question))
                progress.mark(db(), player, self.name, ticket, given, grade, filed_as)
                return go_to(request.endpoint, **options, answered=ticket)
        elif answer := progress.answer_to(db(), player, self.name, query.get("answered", "")):
            question, in_set = load_question(self.kind, answer.question), _set_of(query["answered"])
            context |= {"feedback": self._grade(answer), "given": answer}
        elif len(self._answers_in(query.get("set", ""))) >= SET_SIZE:
            in_set = query["set"]
        elif sealed := query.get("question", ""):
            _, question = self.unseal(sealed)
            context["sealed"] = sealed
        elif question := ask():
            context["sealed"] = self.seal(question, in_set)
        in_set = in_set if self.has_sets else ""
        answers = self._answers_in(in_set)
        return page(
            self.template,
            question=question,
            here=here,
            options=options,
            tally=progress.tally(db(), player, filed_as),
            in_set=in_set,
            answered=len(answers),
            set_size=SET_SIZE,
            score=self._score(answers) if len(answers) >= SET_SIZE else None,
            **context,
        )

    def _open_set(self, subject: list[Any]) -> str:
        """The subject's latest set, or the next if that is full."""
        series = sha256(json.dumps(subject).encode()).hexdigest()[:8]
        last = progress.last_ticket_under(db(), current_player().id, self.name, f"{series}.")
        number = 0
        if last:
            number = int(last.split(".")[1]) + (len(self._answers_in(_set_of(last))) >= SET_SIZE)
        return f"{series}.{number:06}"

    def _answers_in(self, set_: str) -> list[Answer]:
        if set_.count(".") != 1:
            return []
        return progress.answers_under(db(), current_player().id, self.name, f"{set_}.")

    def _grade(self, answer: Answer) -> Grade:
        return load_question(self.kind, answer.question).grade(answer.typed[0])

    def _score(self, answers: list[Answer]) -> SetScore:
        skill_at = partial(progress.skill, db(), current_player().id)
        return SetScore.of(list(map(self._grade, answers)), skill_at)


def _set_of(ticket: str) -> str:
    """Nothing, for a ticket from before there were sets."""
    return ticket.rpartition(".")[0]
