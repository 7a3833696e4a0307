"""GG_TEST_BACKEND (auto, cpu or cuda) is the back end of every graph that does not name one."""

import os
from pathlib import Path

import pytest

import gpugraph as gg
from gpugraph import _arrays, _files, _libraries, _networkx

ROOT = Path(__file__).resolve().parents[2]
BACKEND = os.environ.get("GG_TEST_BACKEND", "auto")


@pytest.fixture(autouse=True)
def backend(monkeypatch):
    checked = _arrays.defaults
    for module in (_arrays, _files, _libraries, _networkx):
        monkeypatch.setattr(module, "defaults", lambda execution: {"backend": BACKEND} | checked(execution))
    return BACKEND


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def karate():
    with gg.load(ROOT / "datasets/karate.mtx") as graph:
        yield graph


@pytest.fixture
def gpu():
    try:
        return gg.device()
    except gg.DeviceError as error:
        (pytest.fail if os.environ.get("GG_REQUIRE_GPU") == "1" else pytest.skip)(str(error))
