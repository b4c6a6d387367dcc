import pytest

from citeshift_graph.errors import ServerError
from citeshift_graph.progress import Progress
from citeshift_graph.titles import neural


@pytest.fixture(scope="session")
def encoder():
    pytest.importorskip("tokenizers")
    try:
        return neural.Encoder(neural.DEFAULT_MODEL, Progress())
    except ServerError as error:
        pytest.skip(str(error))
