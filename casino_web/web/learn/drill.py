"""How a drill runs on the web: a sealed question goes out in a form, and is marked once."""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import request, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused
from casino_web.training.codecs import load_question, store_question
from casino_web.training.drills.question import Question
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.state.sealing import BrokenSeal, sealer
from casino_web.web.store import progress
from casino_web.web.store.database import db
from casino_web.web.store.progress import Answer

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Drill(Generic[Q]):
    name: str
    kind: Callable[..., Q]
    template: str
    #: How long an answer took, at drills that are timed.
    timer: Callable[[Q], float | None] = lambda question: None

    def seal(self, question: Q) -> str:
        data = json.dumps([secrets.token_hex(8), store_question(question)]).encode()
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
        """Serve a drill's address: take an answer, show its feedback, or ask the next question.

        `options` are the query arguments that carry over from one question to the next. The tally
        is the drill's own, unless it is `filed_as` another.
        """
        assert request.endpoint is not None
        here, filed_as = url_for(request.endpoint, **options), filed_as or self.name
        player, query = current_player().id, request.args
        question: Q | None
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
            question = load_question(self.kind, answer.question)
            context |= {"feedback": question.grade(answer.typed[0]), "given": answer}
        elif sealed := query.get("question", ""):
            _, question = self.unseal(sealed)
            context["sealed"] = sealed
        elif question := ask():
            context["sealed"] = self.seal(question)
        tally = progress.tally(db(), player, filed_as)
        return page(
            self.template, question=question, here=here, options=options, tally=tally, **context
        )
