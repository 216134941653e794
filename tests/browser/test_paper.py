"""Worksheets as a browser lays them out."""

import re

import pytest

from rd_widgets.teaching.worksheet.choosing import choose
from rd_widgets.teaching.worksheet.pages import worksheet
from tests.teaching.authoring.folders import MISSION, write_course

MILLIMETRE = 96 / 25.4  # in pixels

WRAPPED_LINES = """spans => spans
  .filter(span => span.offsetHeight > 1.5 * parseFloat(getComputedStyle(span).lineHeight))
  .map(span => span.textContent)"""
ROW_STARTS = """span => {
  const range = document.createRange();
  range.selectNodeContents(span);
  return [...range.getClientRects()].map(row => row.left);
}"""
LABEL_SIZES = """labels => labels.map(
  label => label.getAttribute("font-size") * label.getScreenCTM().a)"""


@pytest.fixture
def sheet(browser):
    page = browser.new_page()
    page.emulate_media(media="print")

    def sheet(*sources):
        page.set_content(worksheet(choose(sources)))
        return page

    yield sheet
    page.close()


def test_no_starter_wraps_and_its_answer_fits_on_the_lines(sheet):
    page = sheet("second-python", 3, 4, 7, 8)
    assert page.locator("pre > span").evaluate_all(WRAPPED_LINES) == []
    wide = page.locator("section", has_text="Cancel Blue's card")
    assert wide.locator(".ruled").bounding_box()["width"] > 180 * MILLIMETRE
    narrow = page.locator("section", has_text="Add up the gaps")
    assert narrow.locator(".ruled").bounding_box()["x"] > narrow.locator("pre").bounding_box()["x"]


def test_a_line_too_long_for_the_page_goes_on_further_in(sheet, tmp_path):
    starter = f"starter = '''if True:\n        print({'1, ' * 40})'''"
    page = sheet(write_course(tmp_path / "own", a=MISSION + starter))
    first, *_, last = page.locator("pre > span").last.evaluate(ROW_STARTS)
    assert last - first > 8 * 2 * MILLIMETRE  # its eight spaces


@pytest.mark.parametrize("sources", [["explorer"], ["first-python", 10]])
def test_the_names_in_a_maze_can_be_read(sheet, sources):
    assert min(sheet(*sources).locator("text[paint-order]").evaluate_all(LABEL_SIZES)) > 9.5


def test_puzzles_and_predictions_share_the_pages_of_their_lesson(sheet):
    pdf = sheet("second-python", 1).pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) <= 4  # for seven exercises
