"""Fixtures that run a test on each back end. A missing extension is a failure, never a skip."""

import pytest
from hypothesis import HealthCheck, settings

from jumpbfs import _native, fast, pure

pytest.register_assert_rewrite("judging", "cases")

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


@pytest.fixture(params=["fast", "pure"])
def backend(request):
    return request.param


@pytest.fixture(params=["fast", "fast without vectors", "pure"])
def api(request):
    _native.allow_vectors(request.param == "fast")
    yield pure if request.param == "pure" else fast
    _native.allow_vectors(True)


@pytest.fixture
def last_run():
    """Gives the compiled kernel that answered the last query, and the cells that it examined."""
    _native.force_kernel(None)
    yield _native.last_run
    _native.force_kernel(None)


@pytest.fixture(params=["vectors", "no vectors"])
def twin(request):
    """Some compiled kernels have an AVX2 version and a portable one."""
    _native.allow_vectors(request.param == "vectors")
    yield
    _native.allow_vectors(True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
