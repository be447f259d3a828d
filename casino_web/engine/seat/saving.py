"""A seat as bytes, and back. The result gives away every hidden card, so seal it."""

import json
from typing import Any, NamedTuple

from casino_web.engine.cards import pack_cards, unpack_cards
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused
from casino_web.engine.seat.record import RoundLog, rules_from_dict
from casino_web.engine.seat.seat import Scoreboard, Seat
from casino_web.engine.shuffle.fair import Shuffle
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import CUSTOM

VERSION = 1

_encode = json.JSONEncoder(separators=(",", ":")).encode
# Phrases follow the JSON as they are, since escapes could triple them. UTF-8 never has this byte.
_DIVIDER = b"\xff"


class SavedByNewerRelease(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Your game was saved by a newer version of the casino. Upgrade to play on."
        )


class SavedSeat(NamedTuple):
    bankroll: int
    #: Empty when no deck is open.
    deck: bytes
    rest: bytes


def save_seat(seat: Seat) -> SavedSeat:
    shoe, log = seat.shoe, seat.log
    # Cards are written at a fixed width, so that the length says nothing about them.
    rest = {
        "v": VERSION,
        "key": shoe.key.hex(),
        "shuffles_made": shoe.shuffles_made,
        "shuffle": shoe.shuffle and _save_shuffle(shoe.shuffle),
        "retired": [_save_shuffle(shuffle) for shuffle in shoe.retired],
        "burned": pack_cards(shoe.burned).hex(),
        "start": seat.start,
        "cashed_out": seat.cashed_out,
        "last_bet": seat.last_bet,
        # A round at Your Rules holds them already, and with eight decks every byte counts.
        "custom": None if log and log.table == CUSTOM else vars(seat.custom_rules),
        "scores": seat.scores,
        "log": log and log.to_dict(),
        "open": bool(seat.open_table),
    }
    deck = b"" if shoe.deck is None else shoe.deck.to_bytes()
    phrases = [shoe.phrase, *(each.phrase for each in (shoe.shuffle, *shoe.retired) if each)]
    return SavedSeat(seat.bankroll, deck, _DIVIDER.join(map(str.encode, [_encode(rest), *phrases])))


def load_seat(saved: SavedSeat) -> Seat:
    texts = map(bytes.decode, saved.rest.split(_DIVIDER))
    rest = json.loads(next(texts))
    if rest["v"] > VERSION:
        raise SavedByNewerRelease
    shoe = Shoe(bytes.fromhex(rest["key"]))
    shoe.phrase, shoe.shuffles_made = next(texts), rest["shuffles_made"]
    shoe.shuffle = rest["shuffle"] and _load_shuffle(shoe, next(texts), *rest["shuffle"])
    shoe.retired = [_load_shuffle(shoe, next(texts), *fields) for fields in rest["retired"]]
    shoe.burned = unpack_cards(bytes.fromhex(rest["burned"]))
    shoe.deck = Deck.from_bytes(saved.deck, shuffler=shoe.recycle) if saved.deck else None
    seat = Seat(
        shoe,
        saved.bankroll,
        start=rest["start"],
        cashed_out=rest["cashed_out"],
        last_bet=rest["last_bet"],
        custom_rules=rules_from_dict(CUSTOM, rest["custom"] or rest["log"]["rules"]),
        scores={table: Scoreboard(*score) for table, score in rest["scores"].items()},
    )
    if rest["log"]:
        _lay_out(seat, RoundLog.from_dict(rest["log"]), rest["open"])
    return seat


def _lay_out(seat: Seat, log: RoundLog, is_open: bool) -> None:
    """Put the round back on the table. If today's rules cannot, an open one is called off."""
    round_, deck = log.replay(), seat.shoe.deck
    if round_ and round_.over != is_open:
        seat.log, seat.round = log, round_
        if deck is not None:
            round_.draw = deck.draw_next_card
    elif is_open:
        seat.bankroll = log.bankroll
        seat.shoe.put_away()


def _save_shuffle(shuffle: Shuffle) -> list[Any]:
    left_out = pack_cards(shuffle.left_out).hex()
    return [shuffle.number, shuffle.table, shuffle.packs, left_out]


def _load_shuffle(
    shoe: Shoe, phrase: str, number: int, table: str, packs: int, left_out: str
) -> Shuffle:
    cards = tuple(unpack_cards(bytes.fromhex(left_out)))
    return Shuffle(number, table, shoe.seed(number), phrase, packs, cards)
