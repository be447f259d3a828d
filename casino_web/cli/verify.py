"""`casino verify`: check a downloaded shuffle, offline."""

import json
from typing import BinaryIO

import click

from casino_web.engine.shuffle.proof import MAX_FILE_BYTES, read_proof


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def verify(file: BinaryIO, as_json: bool) -> int:
    """Check a shuffle FILE. Exits 0 if it holds, 1 if it fails and 2 if it cannot be read."""
    try:
        proof = read_proof(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"Cannot read {file.name}: {error.strerror}.") from None
    fault, dealt = proof.fault(), sum(len(run.cards) for run in proof.dealt)
    if as_json:
        click.echo(
            json.dumps({"verified": not fault, "fault": fault, "commitment": proof.commitment})
        )
    elif fault:
        click.echo(f"FAILED. {fault}")
    else:
        click.echo(
            f"Verified. The seed matches the commitment {proof.commitment}, and with the phrase "
            f"it gives all {len(proof.order)} cards in order, including the {dealt} dealt."
        )
    return 1 if fault else 0
