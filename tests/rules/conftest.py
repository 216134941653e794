import pytest


@pytest.fixture(params=["islands", "open"])
def side(request):
    return request.param
