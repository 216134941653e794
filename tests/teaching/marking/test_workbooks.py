import io
import subprocess
import sys
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from rd_widgets import RiverError
from rd_widgets.teaching.marking.workbooks import workbook_sheets
from tests.teaching.marking.hand_ins import workbook_of, zipped

ROW = "<row><c><v>1</v></c></row>"


def saved(*rows, epoch=WINDOWS_EPOCH):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def edited(raw, old, new):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in xml for xml in parts.values())
    return zipped({name: xml.replace(old, new) for name, xml in parts.items()})


def rows_of(raw):
    [table] = workbook_sheets(raw)
    if table.problem:
        raise RiverError(table.problem)
    return table.rows


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_dates_are_not_read_as_numbers(epoch):
    book = saved([date(2026, 5, 1), datetime(2026, 5, 1, 9, 30)], epoch=epoch)
    assert rows_of(book) == [["2026-05-01", "2026-05-01 09:30:00"]]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<c><v>0</v></c>", "0"),
        ("<c><v>7.0</v></c>", "7"),
        ("<c><v>1.23456789012E+11</v></c>", "123456789012"),
        ("<c><v>1.1000000000000001</v></c>", "1.1"),
        ('<c t="b"><v>1</v></c>', "TRUE"),
        ("<c><f>1+1</f><v>2</v></c>", "2"),
        ('<c t="str"><f>B1&amp;C1</f><v>Pupil_x000D_ One</v></c>', "Pupil One"),
    ],
)
def test_a_cell_is_read_as_the_teacher_sees_it(cell, text):
    assert rows_of(workbook_of(f"<row>{cell}</row>")) == [[text]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('ref="A1:B2"', 'ref="A1"'),
        ('ref="A1:B2"', 'ref="A1:XFD1048576"'),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        ('patternType="gray125"', 'patternType="unheard of"'),
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ],
    ids=["size too small", "size too big", "far empty cell", "odd style", "strict"],
)
def test_what_surrounds_the_cells_makes_no_difference(old, new):
    rows = [["Name", "Group"], ["Pupil One", "main"]]
    assert rows_of(edited(saved(*rows), old, new)) == rows


@pytest.mark.parametrize(
    ("rows", "strings", "message"),
    [
        ((ROW, 2_000_000), 0, "over the limit of 32 MB"),
        ((ROW, 1_000_000), 0, "over 10000 rows"),
        (('<row r="999999999"><c><v>1</v></c></row>', 1), 0, "over 10000 rows"),
        (('<row><c r="XFD1"><v>1</v></c></row>', 9000), 0, "Row 1 has over 2000 cells"),
        ((ROW, 1), 1_000_000, "too big to read"),
        (('<row><c t="s"><v>5</v></c></row>', 1), 1, "damaged"),
        (("<row>", 1), 0, "damaged"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused(rows, strings, message):
    row, count = rows
    book = workbook_of(row * count, strings="<si><t>a</t></si>" * strings)
    with pytest.raises(RiverError, match=message):
        rows_of(book)


def test_openpyxl_is_not_loaded_until_a_workbook_is_read():
    code = "from rd_widgets import grade; import sys; print(*sys.modules)"
    assert b"openpyxl" not in subprocess.check_output([sys.executable, "-c", code]).split()
