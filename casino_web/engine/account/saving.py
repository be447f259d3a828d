"""This module turns an account into bytes and back. The bytes show every hidden card, so seal them.

Beside the bankroll and the deck there are a version byte, all that the player has seen as
compressed JSON, and then the hidden things. Those stay at a byte a card, so that the length says
nothing about them.
"""

import json
import zlib
from io import BytesIO
from typing import Any, NamedTuple

from casino_web.engine.account.account import Account, Scoreboard
from casino_web.engine.account.codecs import (
    RECORD_VERSION,
    read_layout,
    read_record,
    read_rules,
    write_layout,
    write_record,
    write_rules,
)
from casino_web.engine.account.migrations import account_1_to_2
from casino_web.engine.cards import pack_cards, unpack_cards
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.play.round import Chooser
from casino_web.engine.shuffle.fair import Shuffle
from casino_web.engine.shuffle.shoe import FairShoe
from casino_web.engine.tables import CUSTOM, STRIP_RULES

ACCOUNT_VERSION = 2


class SavedAccount(NamedTuple):
    bankroll: int
    #: The deck's bytes, which are empty when no deck is open.
    deck: bytes
    rest: bytes


def save_account(account: Account) -> SavedAccount:
    shoe, record = account.shoe, account.record
    shuffles = [each for each in (shoe.shuffle, *shoe.retired) if each]
    seen = {
        "phrase": shoe.phrase,
        "shuffles_made": shoe.shuffles_made,
        "shuffles": [[each.number, each.table, each.packs, each.phrase] for each in shuffles],
        "start": account.start,
        "cashed_out": account.cashed_out,
        "last_bet": account.last_bet,
        "custom": write_rules(account.custom_rules),
        "rules_chosen": account.rules_chosen,
        "layouts": {table: write_layout(layout) for table, layout in account.layouts.items()},
        "scores": account.scores,
        "record": record and write_record(record) | {"cards": ""},
        "record_version": RECORD_VERSION,
        "open": bool(account.open_table),
    }
    cards = shoe.burned, record.cards if record else (), *(each.left_out for each in shuffles)
    deck = b"" if shoe.deck is None else shoe.deck.to_bytes()
    return SavedAccount(account.bankroll, deck, _pack(seen, [shoe.key, *map(pack_cards, cards)]))


def load_account(saved: SavedAccount, others_choose: Chooser | None = None) -> Account:
    seen, (key, burned, cards, *left_out) = _unpack(saved.rest)
    shoe = FairShoe(key)
    shoe.phrase, shoe.shuffles_made = seen["phrase"], seen["shuffles_made"]
    shoe.retired = [
        Shuffle(number, table, shoe.seed(number), phrase, packs, tuple(unpack_cards(its)))
        for (number, table, packs, phrase), its in zip(seen["shuffles"], left_out, strict=True)
    ]
    if saved.deck:
        shoe.take_up(shoe.retired.pop(0), saved.deck)
    shoe.burned = unpack_cards(burned)
    account = Account(
        shoe,
        saved.bankroll,
        start=seen["start"],
        cashed_out=seen["cashed_out"],
        last_bet=seen["last_bet"],
        custom_rules=read_rules(CUSTOM, seen["custom"]),
        scores={table: Scoreboard(*score) for table, score in seen["scores"].items()},
        layouts={table: read_layout(its) for table, its in seen.get("layouts", {}).items()},
        others_choose=others_choose,
    )
    has_played_there = account.custom_rules != STRIP_RULES or CUSTOM in account.scores
    account.rules_chosen = seen.get("rules_chosen", has_played_there)
    if seen["record"]:
        record = read_record(seen["record"] | {"cards": cards.hex()}, seen["record_version"])
        account.resume(record, is_open=seen["open"])
    return account


def _pack(seen: dict[str, Any], hidden: list[bytes]) -> bytes:
    text = json.dumps([seen, list(map(len, hidden))], ensure_ascii=False, separators=(",", ":"))
    return bytes([ACCOUNT_VERSION]) + zlib.compress(text.encode()) + b"".join(hidden)


def _unpack(data: bytes) -> tuple[dict[str, Any], list[bytes]]:
    if data.startswith(b"{"):
        return account_1_to_2(data)
    if data[0] > ACCOUNT_VERSION:
        raise SavedByNewerRelease
    stream = zlib.decompressobj()
    seen, sizes = json.loads(stream.decompress(data[1:]))
    return seen, list(map(BytesIO(stream.unused_data).read, sizes))
