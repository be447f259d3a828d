"""Rules and records are stored as plain values, field by field, which stay readable for good.

To change a format, raise its version and add a step to `migrations.py`. A new rule needs
neither: a rule that was not stored takes its default.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from casino_web.engine.account.migrations import record_1_to_3
from casino_web.engine.account.record import Record
from casino_web.engine.cards import pack_cards, unpack_cards
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import Layout
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES
from casino_web.engine.unseen import Unseen

RECORD_VERSION = 3

#: A letter is never changed or used again. A new move cannot be stored until it has its own.
STORED_MOVES = {
    "H": Move.HIT,
    "S": Move.STAND,
    "D": Move.DOUBLE,
    "P": Move.SPLIT,
    "W": Move.WAR,
    "R": Move.SURRENDER,
    "I": Move.INSURE,
    "N": Move.DECLINE,
}
_LETTERS = {move: letter for letter, move in STORED_MOVES.items()}


def write_rules(rules: Rules) -> dict[str, Any]:
    return {field.name: getattr(rules, field.name) for field in fields(rules)}


def read_rules(table: str, stored: Mapping[str, Any]) -> Rules:
    """Read stored rules. One that is missing takes its class's default, not today's table's."""
    if table not in TABLES or stored.keys() - write_rules(TABLES[table].rules).keys():
        raise SavedByNewerRelease("A round")
    return type(TABLES[table].rules)(**stored)


def write_layout(layout: Layout) -> list[Any]:
    return [layout.spots, layout.others, dict(layout.side_bets)]


def read_layout(stored: list[Any]) -> Layout:
    spots, others, side_bets = stored
    if side_bets.keys() - SIDE_GAMES.keys():
        raise SavedByNewerRelease("A side bet")
    return Layout(spots, others, tuple(side_bets.items()))


def write_record(record: Record) -> dict[str, Any]:
    return {
        "table": record.table,
        "rules": write_rules(record.rules),
        "bet": record.bet,
        "bankroll": record.bankroll,
        "unseen": "".join(map(str, record.unseen.by_card)),  # eight packs at most: a digit each
        "shuffle": record.shuffle,
        "dealt": record.dealt,
        "left": record.left,
        "cards": pack_cards(record.cards).hex(),
        "moves": "".join(_LETTERS[move] for move in record.moves),
        "layout": write_layout(record.layout),
        "others_moves": "".join(_LETTERS[move] for move in record.others_moves),
        "called_off": record.called_off,
    }


def read_record(stored: dict[str, Any], version: int) -> Record:
    if version > RECORD_VERSION:
        raise SavedByNewerRelease("A round")
    if version == 1:  # no release wrote version 2
        stored = record_1_to_3(stored)
    return Record(
        table=stored["table"],
        rules=read_rules(stored["table"], stored["rules"]),
        bet=stored["bet"],
        bankroll=stored["bankroll"],
        unseen=Unseen(tuple(map(int, stored["unseen"]))),
        shuffle=stored["shuffle"],
        dealt=stored["dealt"],
        left=stored["left"],
        cards=tuple(unpack_cards(bytes.fromhex(stored["cards"]))),
        moves=tuple(STORED_MOVES[letter] for letter in stored["moves"]),
        layout=read_layout(stored["layout"]),
        others_moves=tuple(STORED_MOVES[letter] for letter in stored["others_moves"]),
        called_off=stored["called_off"],
    )
