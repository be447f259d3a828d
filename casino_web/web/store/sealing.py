"""A seal encrypts what the browser holds but must not read: the deck, seeds and questions."""

import os
from collections.abc import Iterable
from contextlib import suppress

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from flask import current_app
from itsdangerous import want_bytes

_NONCE_BYTES = 12


class BrokenSeal(Exception):
    """The bytes were altered, or were sealed for another purpose or under an unknown secret."""


class Sealer:
    def __init__(self, secrets: Iterable[str | bytes]) -> None:
        """The first secret seals; any of them opens."""
        self._ciphers = [
            AESGCM(HKDF(SHA256(), 32, None, b"casino seal").derive(want_bytes(secret)))
            for secret in secrets
        ]

    def seal(self, data: bytes, purpose: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._ciphers[0].encrypt(nonce, data, purpose.encode())

    def open(self, sealed: bytes, purpose: str) -> bytes:
        nonce, data = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
        for cipher in self._ciphers:
            with suppress(InvalidTag, ValueError):
                return cipher.decrypt(nonce, data, purpose.encode())
        raise BrokenSeal


def sealer() -> Sealer:
    found: Sealer = current_app.extensions["casino.sealer"]
    return found
