"""Every example in the docs and docstrings runs, and prints what it shows."""

import doctest
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from judging import ON_WINE, PATIENCE, not_on_windows, run

import jumpbfs
from jumpbfs._rules.names import NAMED

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Checker(doctest.OutputChecker):
    """NumPy leaves its default integer unnamed, and on Windows NumPy 1 has int32 for that."""

    def check_output(self, want, got, optionflags):
        return super().check_output(want.replace(f", dtype={np.dtype(int)}", ""), got, optionflags)


def failures(examples):
    return doctest.DocTestRunner(Checker()).run(examples).failed


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture
def source_folder(folder, monkeypatch):
    """What a reader has: the examples, and this environment's commands."""
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(jumpbfs.__path__, "jumpbfs.")]
    modules = [jumpbfs, *map(import_module, names)]
    docstrings = [found for module in modules for found in doctest.DocTestFinder().find(module)]
    assert sum(len(found.examples) for found in docstrings) >= 20
    assert sum(map(failures, docstrings)) == 0


@each_page
def test_python_sessions(page, source_folder):
    text = "\n".join(blocks(page, "pycon"))
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert failures(session) == 0


@not_on_windows("no sh, for which the examples are written")
@each_page
def test_shell_sessions(page, source_folder):
    # An install into a plain folder puts no command on the PATH.
    alias = f'jumpbfs() {{ "{sys.executable}" -m jumpbfs "$@"; }}; '
    for session in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = session.partition("\n")
        printed = run(alias + command, command=["sh", "-c"], stderr=subprocess.STDOUT)[1].decode()
        if command.startswith(("jumpbfs bench", "jumpbfs scenarios")):
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
        else:
            assert printed == shown, command


@pytest.mark.skipif(ON_WINE, reason="Dask waits for the coarse clock of Windows, which Wine lacks")
def test_the_dask_recipe_on_worker_processes(folder):
    (recipe,) = blocks(ROOT / "docs/api.md", "python")
    check = """
        alone = jumpbfs.pure.distances_batch(boards[::40].compute(), "octile")
        print(abs(alone - maps.compute()[::40]).max() < 1e-9, maps.dtype)
        print(len({worker.pid for worker in cluster.workers.values()}), cluster.scheduler.ip)
"""
    Path("recipe.py").write_text(recipe + check)
    # Dask's workers sometimes log a traceback as they shut down, so stderr is not looked at.
    printed = subprocess.check_output([sys.executable, "recipe.py"], timeout=PATIENCE)
    assert printed.splitlines() == [b"True float64", b"2 127.0.0.1"]


def test_each_named_rule_is_listed_with_its_true_text():
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    listed = re.findall(r"^\| `([\w-]+)` \| [^`|][^|]* \| ?`?([^`]*?)`? \|$", page, re.M)
    assert dict(listed) == {
        name: text if isinstance(text, str) else "" for name, (text, _) in NAMED.items()
    }


@each_page
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:`|^)make ([\w-]+)", text, re.M)) <= set(targets)
