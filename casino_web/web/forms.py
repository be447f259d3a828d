"""Forms are WTForms, whose fields hand their text to the engine's parsers.

WTForms' own number fields will not do: they misread `1.000`, and raise on `sNaN`.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field
from wtforms.widgets import TextInput

from casino_web.engine.errors import BadField, Refused

#: A field's `render_kw` chooses a phone's keyboard for it.
DIGITS, WORDS = {"inputmode": "decimal"}, {"autocapitalize": "none"}


class ParsedField(Field):
    """A field's `text` is what was typed or chosen, and its `data` what the parser makes of that.

    One that has `choices`, each a value with its label, is shown as radio buttons. If its parser
    depends on other fields, the form's `validate_<name>` gives that to `read`.
    """

    widget = TextInput()

    def __init__(
        self,
        label: str = "",
        parse: Callable[[str], Any] | None = None,
        *,
        hint: str = "",
        choices: Mapping[Any, str] | None = None,
        optional: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(label, description=hint, **options)
        self.choices, self._optional = choices, optional
        self._parse = parse or (self.choice if choices else str)

    def process_data(self, value: object) -> None:
        self.text, self.data = "" if value is None else str(value), None

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.text = valuelist[0] if valuelist else self.text

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        if form.errors:  # a form says one thing at a time, and its later fields need the earlier
            return False
        with form.showing_refusals(self.name):
            super().validate(form, extra_validators)
        return not form.errors

    def pre_validate(self, form: Any) -> None:
        self.read(self._parse)

    def read(self, parse: Callable[[str], Any]) -> None:
        self.data = None if self._optional and not self.text.strip() else parse(self.text)

    def choice(self, text: str) -> Any:
        for value in self.choices or ():
            if str(value).lower() == text.strip().lower():
                return value
        raise Refused(f"“{self.label.text}” needs one of the listed choices.")

    def _value(self) -> str:
        return self.text


class Form(FlaskForm):
    """A form is given what was sent, if anything, and by name what its fields show otherwise."""

    class Meta:
        csrf = False  # the app checks the token of every POST

    def __init__(self, sent: MultiDict[str, Any] | None = None, /, **shown: object) -> None:
        super().__init__(sent, data=shown)  # type: ignore[no-untyped-call]

    def check(self) -> Self:
        """Read all the fields, and raise `BadField` for the first that will not do."""
        if not self.validate():
            name, (message, *_) = next(iter(self.errors.items()))
            raise BadField(name, message)
        return self

    @contextmanager
    def showing_refusals(self, field: str | None = None) -> Iterator[None]:
        """Within this, a `BadField` ends the block and becomes the form's error.

        If a `field` is given, so does any other refusal. The name "" is the whole form's.
        """
        try:
            yield
        except Refused as refusal:
            if (name := refusal.field if isinstance(refusal, BadField) else field) is None:
                raise
            if not self.errors:
                self.refuse(name, refusal)

    def refuse(self, name: str, refusal: Refused) -> None:
        if name in self:
            self[name].errors = [str(refusal)]
        else:
            self.form_errors.append(str(refusal))


class AnswerForm(Form):
    """An answer is read by its question. A count may come with the true count or the decks left."""

    answer = ParsedField()
    true = ParsedField()
    decks = ParsedField()
