import math
from itertools import combinations

import pytest

from rd_widgets.drawing.highlights import handles
from rd_widgets.drawing.shapes import between
from rd_widgets.rules.options import plank_spans
from rd_widgets.rules.standard import DELTA, starting_position
from rd_widgets.widgets.base.clicks import Click


@pytest.mark.parametrize("number", range(1, 7))
def test_no_dot_hides_the_centre_of_another(number):
    dots = handles(DELTA, plank_spans(starting_position(2, "stones"), number)).values()
    assert all(math.dist(a, b) > 5 for a, b in combinations(dots, 2))


def test_a_click_on_a_span_means_that_span_however_near_another_is():
    for span in DELTA.spans:
        for part in (0.37, 0.47, 0.61):
            place = Click(between(*DELTA.segment(span), part)).locate(DELTA, DELTA.spans)
            assert place == span or place in DELTA.points
