"""Strategy cards that LibreOffice has opened and saved, scored by the command and on the page."""

import os
import re
import subprocess
from zipfile import ZipFile

import pytest

from tests.cli.test_score import in_ranges
from tests.helpers import SPANISH, STRIP, need
from tests.web.test_own_card import upload

pytestmark = pytest.mark.long

#: The import dialog with "Detect special numbers" ticked, which reads a cell as if it were typed.
AS_IF_TYPED = "--infilter=CSV:44,34,76,1,,0,false,true"


@pytest.fixture
def save_as(locale, tmp_path):
    need("soffice")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"

    def save_as(kind, *files, opening=()):
        command = ["soffice", profile, "--headless", *opening, "--convert-to", kind]
        subprocess.run(
            [*command, "--outdir", tmp_path / kind, *files],
            env=os.environ | {"LC_ALL": f"{locale}.UTF-8"},
            check=True,
            timeout=120,
        )
        return [tmp_path / kind / f"{file.stem}.{kind}" for file in files]

    return save_as


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (file := tmp_path / f"{name}.csv").write_text(text, "utf-8")
        return file

    return write


@pytest.fixture
def uploaded(visitor):
    def uploaded(file, table=STRIP):
        visitor.get(f"/strategy/mine?table={table}")
        return upload(visitor, file.read_bytes())

    return uploaded


def split_tens_against_2(workbook):
    """Change that cell in the workbook itself."""
    with ZipFile(workbook) as old:
        parts = {part: old.read(part) for part in old.infolist()}
    stands = rb'<table:table-cell table:number-columns-repeated="10"([^>]*)><text:p>S<'
    split = rb"<table:table-cell\2><text:p>P</text:p></table:table-cell>"
    rest = rb'<table:table-cell table:number-columns-repeated="9"\2><text:p>S<'
    tens = rb"(<text:p>10,10?</text:p></table:table-cell>)"
    with ZipFile(workbook, "w") as new:
        for part, data in parts.items():
            new.writestr(part, re.sub(tens + stands, rb"\1" + split + rest, data))


@pytest.mark.parametrize(("locale", "tens"), [("en_US", '"10,10"'), ("de_DE", '"10,1"')])
@pytest.mark.parametrize("table", [STRIP, SPANISH])
def test_a_chart_changed_in_a_spreadsheet_scores_as_the_same_change_to_the_clean_one(
    casino, save_as, write, uploaded, table, tens
):
    chart = casino(f"chart {table} --csv").out
    clean = write("clean", chart.replace('"10,10",S', '"10,10",P'))
    (workbook,) = save_as("ods", write("chart", chart))
    split_tens_against_2(workbook)
    (saved,) = save_as("csv", workbook)
    assert f"\n{tens},P,S," in saved.read_text("utf-8")

    found = casino(f"score {table} {saved} --json").json
    assert found == casino(f"score {table} {clean} --json").json
    assert [(cell["hand"], cell["up"], cell["yours"]) for cell in found["cells"]] == [
        ("10,10", "2", "P")
    ]
    assert (found["missing"], found["notes"]) == ([], [])
    page = uploaded(saved, table)
    assert "in 1 cell" in page.text_of("#answer")
    assert page.text_of("main") == uploaded(clean, table).text_of("main")


#: Ways to write a card that a spreadsheet may take for something else.
WRITTEN = {
    "8-8": 'hand,2 to 6,7 to A\n8-8,P,H\n"9,9",S,S\n',
    "8_8": 'hand,2 to 6,7 to A\n8/8,P,H\n"9,9",S,S\n',
    "time": 'hand,2 to 6,7 to A\n8:8,P,H\n"9,9",S,S\n',
    "2-6": "hand,2-6,7-9,10,A\nhard 16,H,S,S,S\n",
    "9-11": "hand,5,6\n9-11,H,H\n",
    "advised": "hand,2 to 6,7 to A\npair of 8s,P,H\n9 to 11,H,H\n12 or more,S,S\n",
}


@pytest.mark.parametrize(
    ("locale", "dates"),
    [("en_US", {"8_8", "time"}), ("de_DE", {"time"}), ("nl_NL", {"8-8", "time", "2-6", "9-11"})],
)
def test_a_hand_that_became_a_date_is_refused_as_one_and_any_other_is_read_as_written(
    casino, save_as, write, uploaded, dates
):
    written = [write(*each) for each in WRITTEN.items()]
    all_saved = save_as("csv", *save_as("ods", *written, opening=[AS_IF_TYPED]))
    for clean, saved in zip(written, all_saved, strict=True):
        expected, found = (casino(f"score {STRIP} {file} --json") for file in (clean, saved))
        assert expected.json["cost"] > 0
        if saved.stem in dates:
            assert "is a date or a time" in found.refusal
            assert "is a date or a time" in uploaded(saved).text_of(".error")
        else:
            assert found.json == expected.json
            assert uploaded(saved).text_of("main") == uploaded(clean).text_of("main")


@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
def test_a_total_that_lost_its_plus_is_pointed_out(casino, save_as, write, uploaded):
    card = write("card", in_ranges(casino(f"chart {STRIP} --csv").out).replace("–", " to "))
    (saved,) = save_as("csv", *save_as("ods", card, opening=[AS_IF_TYPED]))
    assert "\n17,S" in saved.read_text("utf-8")
    assert "plus" not in casino(f"score {STRIP} {card}").out
    assert "may drop the plus of 17+" in casino(f"score {STRIP} {saved}").out
    assert "may drop the plus of 17+" in uploaded(saved).text_of("main")


@pytest.mark.parametrize("locale", ["en_US"])
def test_a_workbook_is_refused_with_the_advice_to_save_it_as_csv(casino, save_as, write, uploaded):
    chart = write("chart", casino(f"chart {STRIP} --csv").out)
    for kind in ("ods", "xlsx", "xls", "fods"):
        (workbook,) = save_as(kind, chart)
        assert "Save it as CSV" in casino(f"score {STRIP} {workbook}").refusal, kind
        assert "Save it as CSV" in uploaded(workbook).text_of("main"), kind
