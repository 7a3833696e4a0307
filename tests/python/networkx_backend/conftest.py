import os

import networkx as nx
import pytest


@pytest.fixture(autouse=True)
def configured():
    backend = os.environ.get("GG_TEST_BACKEND") or nx.config.backends.gpugraph.backend
    with nx.config(warnings_to_ignore={"cache"}), nx.config.backends.gpugraph(backend=backend):
        yield
