"""Fixtures that run a test on each back end. A missing extension is a failure, never a skip."""

import importlib

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("judging")

_QUICK = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", _QUICK)
settings.register_profile("thorough", _QUICK, max_examples=5000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session", params=["fast", "pure"])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def api(backend):
    return importlib.import_module(f"jumpbfs.{backend}")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
