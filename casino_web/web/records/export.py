"""The history is exported as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal

from casino_web.web.store.history.rounds import StoredRound

COLUMNS = (
    *("round", "played_at", "start", "table", "bet", "net", "bankroll"),
    *("hands", "dealer", "moves", "result", "commitment", "phrase"),
    *("spots", "side_bets", "side_net", "other_players", "other_hands"),
)


def csv_chunks(batches: Iterable[list[StoredRound]]) -> Iterator[str]:
    # The byte-order mark tells spreadsheets that a phrase is in UTF-8.
    yield "\ufeff" + _lines([COLUMNS])
    for batch in batches:
        yield _lines(map(_row, batch))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _row(stored: StoredRound) -> tuple[object, ...]:
    record, ending = stored.record, stored.ending
    return (
        stored.number,
        datetime.fromtimestamp(stored.played_at, UTC).isoformat(),
        stored.start,
        record.table,
        *map(_as_number, (record.bet, stored.net, stored.bankroll)),
        " | ".join(ending.hands),
        ending.dealer,
        " ".join(record.moves),
        ending.result,
        " ".join(commitment for commitment, _ in ending.shuffles),
        _as_text(ending.shuffles[-1][1]),
        record.layout.spots,
        " ".join(f"{name}={_as_number(stake)}" for name, stake in record.layout.side_bets),
        _as_number(sum(ending.side_bets.values())),
        record.layout.others,
        " | ".join(ending.others),
    )


def _as_number(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _as_text(phrase: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a phrase or making a number of it."""
    return phrase if not phrase or unicodedata.category(phrase[0])[0] == "L" else f"'{phrase}"
