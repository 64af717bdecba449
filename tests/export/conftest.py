import pytest

from tests.export.engines import ENGINES


@pytest.fixture(scope="session", params=ENGINES)
def engine(request):
    with ENGINES[request.param]() as started:
        yield started
