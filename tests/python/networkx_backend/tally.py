"""A pytest plug-in that notes, for each of NetworkX's tests, which functions ran on us and which we declined."""

import json
import os
from collections import defaultdict
from pathlib import Path

import pytest

TALLY = {"ran": defaultdict(set), "declined": defaultdict(set)}


def note(event, name):
    TALLY[event][name].add(os.environ["PYTEST_CURRENT_TEST"].rsplit(" ", 1)[0])


def watched(name, function):
    def run(*args, **kwargs):
        event = "ran"
        try:
            return function(*args, **kwargs)
        except NotImplementedError:
            event = "declined"
            raise
        finally:
            note(event, name)

    return run


@pytest.fixture(scope="session", autouse=True)
def count_calls():
    from gpugraph_networkx.interface import FUNCTIONS, Interface

    can_run = Interface.can_run

    def watched_can_run(name, args, kwargs):
        verdict = can_run(name, args, kwargs)
        if verdict is not True:
            note("declined", name)
        return verdict

    Interface.can_run = watched_can_run
    for name in FUNCTIONS:
        setattr(Interface, name, watched(name, getattr(Interface, name)))
    yield
    Path(os.environ["TALLY_FILE"]).write_text(json.dumps(TALLY, default=sorted))
