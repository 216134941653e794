from rd_widgets.execution.concepts import Concept
from rd_widgets.execution.mistakes import _MISTAKES_BY_CONCEPT, Mistake


def test_every_mistake_is_listed_under_exactly_one_concept():
    listed = [mistake for group in _MISTAKES_BY_CONCEPT.values() for mistake in group]
    assert sorted(listed) == sorted(Mistake)
    assert {mistake.concept for mistake in Mistake} == set(Concept)


def test_every_mistake_and_concept_has_words():
    assert all(str(mistake.label) for mistake in Mistake)
    assert len({str(concept.label) for concept in Concept}) == len(Concept)
    assert str(Mistake.MISSPELT_KEYWORD.concept.label) == "spelling and names"
