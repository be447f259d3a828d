"""What really comes out of WebKit when a Print button is pressed."""

import re
import subprocess
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from tests.browser.chromium import serving
from tests.browser.other_engines import on_a_screen
from tests.helpers import FREE_BET, SPANISH, STRIP, cannot_run, need, wait_for_edges

pytestmark = [pytest.mark.long, pytest.mark.parametrize("paper", ["iso_a4", "na_letter"])]

PYTHON, PRINTER = "/usr/bin/python3", Path(__file__).with_name("webkit_printer.py")


def output_of(*command, **options):
    return subprocess.check_output(command, timeout=120, **options)


@pytest.fixture(scope="module")
def environment():
    need(PYTHON, "Xvfb", "pdftotext", "pdftoppm")
    if subprocess.call([PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]):
        cannot_run(f"{PYTHON} has no bindings for WebKit")
    wait_for_edges()
    with on_a_screen() as environment:
        yield environment | {"GTK_PRINT_BACKENDS": "file", "LC_ALL": "C.UTF-8"}


@pytest.fixture
def printed(environment, app, paper, tmp_path):
    def printed(path):
        output_of(PYTHON, PRINTER, address + path, paper, tmp_path / "out.pdf", env=environment)
        return tmp_path / "out.pdf"

    with serving(app) as address:
        yield printed


def pages_of(pdf):
    """Each page's text, without the spaces that depend on where the letters were put."""
    text = output_of("pdftotext", "-raw", pdf, "-", encoding="utf-8")
    return [squeezed(page) for page in text.split("\f")[:-1]]


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def inked_millimetres(pdf):
    """The width and height of all that is not white."""
    picture = output_of("pdftoppm", "-gray", "-r", "254", pdf)  # ten dots to the millimetre
    _, size, _, dots = picture.split(b"\n", 3)
    width = int(size.split()[0])
    rows, columns = divmod(np.flatnonzero(np.frombuffer(dots, np.uint8) < 200), width)
    return [np.ptp(columns) / 10, np.ptp(rows) / 10]


@pytest.mark.parametrize("table", [STRIP, SPANISH, FREE_BET])
def test_the_whole_chart_prints_on_one_page(printed, visitor, table):
    pages = pages_of(printed(path := f"/strategy?table={table}"))
    assert len(pages) == 1
    parts = visitor.get(path).soup.select("h1, .legend li, caption, .chart tr:has(td)")
    assert len(parts) > 35
    assert [part.text for part in parts if squeezed(part.text) not in pages[0]] == []
    assert pages[0].endswith("withbestplay.")
    assert not re.search("Print|Bankroll", pages[0])


@pytest.mark.parametrize("table", [STRIP, SPANISH])
def test_the_wallet_card_prints_alone_at_the_size_of_a_bank_card(printed, visitor, table):
    pdf = printed(path := f"/learn/rules?table={table}")
    (page,) = pages_of(pdf)
    # WebKit draws the items of a list after the text around them.
    assert sorted(page) == sorted(squeezed(visitor.get(path).text_of(".wallet")))
    assert inked_millimetres(pdf) == pytest.approx([54, 85.6], abs=0.6)


def test_the_count_plays_print_on_one_page(printed, visitor):
    pages = pages_of(printed(path := f"/train/count-plays/chart?table={STRIP}"))
    assert len(pages) == 1
    plays = [squeezed(play.text) for play in visitor.get(path).soup.select(".plays a")]
    assert plays and [play for play in plays if play not in pages[0]] == []
