import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from effort import effort


@pytest.fixture(scope="session")
def processes():
    """Fresh processes, which have none of this one's caches. They are slow to start."""
    with ProcessPoolExecutor(effort(1, 2), multiprocessing.get_context("spawn")) as pool:
        yield pool
