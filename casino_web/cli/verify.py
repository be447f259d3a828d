"""`casino verify` checks a downloaded shuffle, offline."""

import json
from typing import BinaryIO

import click

from casino_web.cli.options import json_option
from casino_web.cli.output import say
from casino_web.engine.shuffle.proof import MAX_FILE_BYTES, read_proof


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
def verify(file: BinaryIO, as_json: bool) -> int:
    """Check a shuffle FILE. Exits 0 if it holds, 1 if it fails and 2 if it cannot be read."""
    try:
        proof = read_proof(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"Cannot read {file.name}: {error.strerror}.") from None
    fault, phrase = proof.fault(), proof.shuffle.phrase
    if as_json:
        found = {"verified": not fault, "fault": fault, "commitment": proof.commitment}
        covered = {"dealt": len(proof.places_dealt), "gaps": proof.gaps()}
        say(json.dumps(found | {"phrase": phrase} | covered))
    elif fault:
        say(f"FAILED. {fault}")
    else:
        # As a literal, so that spaces show and control characters cannot act on the terminal.
        with_phrase = f"with the phrase {phrase!r}" if phrase else "with no phrase"
        say(
            f"Verified. The seed matches the commitment {proof.commitment}, and {with_phrase} "
            f"it gives all {len(proof.order)} cards in order. {proof.coverage()}"
        )
    return 1 if fault else 0
