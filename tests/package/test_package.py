"""The public surface, what pickles, and how a back end is chosen."""

import inspect
import typing

import pytest
from judging import ANSWER, CASE, run, run_python

import jumpbfs
from jumpbfs import _native, fast

NOT_BUILT = "import sys; sys.modules['jumpbfs._native'] = None\n"
LIMITS = "*max_moves=None *max_cost=None"
OPEN, ENDS = "*open_ends=False", "*start_costs=None *open_ends=False"
UNITS = "*blocked=None *stops=None"
SIGNATURES = {
    "distances": (
        f"board rule start=None {LIMITS} *reverse=False *dtype=None *out=None {ENDS} {UNITS}"
    ),
    "reachable": f"board rule start=None {LIMITS} {OPEN} {UNITS}",
    "count_reachable": f"board rule start=None {LIMITS} {OPEN} {UNITS}",
    "min_moves": f"board rule start=None goal=None *max_moves=None {OPEN} {UNITS}",
    "min_cost": f"board rule start=None goal=None *max_cost=None {ENDS} {UNITS}",
    "shortest_path": f"board rule start=None goal=None {LIMITS} {ENDS} {UNITS} *closest=False",
    "smooth_path": "board path *blocked=None",
    "count_paths": f"board rule start=None goal=None *modulo=None {OPEN}",
    "routes": f"board rule start=None {LIMITS} *reverse=False {ENDS} {UNITS}",
    "bottlenecks": "board rule start=None *reverse=False *start_costs=None",
    "components": "board rule",
    "distances_batch": (
        f"boards rule starts=None {LIMITS} *reverse=False *threads=1 *dtype=None *out=None {OPEN}"
    ),
    "solve_stream": "source sink *format=auto *rule=None",
    "read_boards": "source",
}


def test_the_compiled_back_end_is_what_runs():
    assert _native.__file__.endswith((".so", ".pyd"))
    assert jumpbfs.BACKEND == "fast"
    assert all(getattr(jumpbfs, name) is getattr(fast, name) for name in SIGNATURES)
    assert fast.distances.__wrapped__.__self__._backend is _native


def test_signatures_are_a_promise(api):
    assert sorted(api.__all__) == sorted(SIGNATURES)
    for name, expected in SIGNATURES.items():
        words = (
            "*" * (p.kind == p.KEYWORD_ONLY) + p.name + f"={p.default}" * (p.default is not p.empty)
            for p in inspect.signature(getattr(api, name)).parameters.values()
        )
        assert " ".join(words) == expected


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_query_is_a_plain_function_that_explains_itself(api, name):
    function = getattr(api, name)
    assert inspect.isfunction(function)
    for parameter in inspect.signature(function).parameters:
        assert parameter in typing.get_type_hints(function)
        assert f"{parameter}: " in function.__doc__


def test_nothing_else_is_public():
    public = {name for name in dir(jumpbfs) if not name.startswith("_")}
    assert public == {*jumpbfs.__all__, "fast", "pure"}


def test_the_judge_path_has_no_heavy_import(backend):
    code = (
        "import sys\nfrom jumpbfs.__main__ import _main\nbefore = set(sys.modules)\n_main()\n"
        "print(*set(sys.modules) - before)"
    )
    output, _ = run_python(code, given=CASE, env={"JUMPBFS_BACKEND": backend})
    assert output.encode().startswith(ANSWER)
    assert not {"numpy", "argparse", "typing", "tqdm", "dataclasses", "re"} & set(output.split())
    assert ("jumpbfs._native" in output.split()) == (backend == "fast")


def test_a_program_that_runs_the_command_outlives_it():
    code = "import runpy\ntry: runpy.run_module('jumpbfs', run_name='__main__')\nfinally: print(1)"
    assert run_python(code, given=CASE)[0] == f"{ANSWER.decode()}1\n"


def test_falling_back_warns_once_and_works():
    code = "import jumpbfs as j; print(j.BACKEND, j.distances('S.', 'step'), j.reachable.__name__)"
    output, errors = run_python(NOT_BUILT + code)
    assert output == "pure [[0 1]] reachable\n"
    assert errors.count("UserWarning") == 1


def test_asking_for_pure_does_not_warn():
    code = NOT_BUILT + "import jumpbfs; print(jumpbfs.BACKEND)"
    assert run_python(code, env={"JUMPBFS_BACKEND": "pure"}) == ("pure\n", "")


@pytest.mark.parametrize("statement", ["import jumpbfs.fast", "from jumpbfs import distances"])
def test_forcing_fast_says_how_to_build_it(statement):
    code = f"{NOT_BUILT}try: {statement}\nexcept ImportError as error: print(error)"
    assert "pip install ." in run_python(code, env={"JUMPBFS_BACKEND": "fast"})[0]


def test_an_unknown_back_end_is_refused():
    status, _, errors = run(given=CASE, env={"JUMPBFS_BACKEND": "turbo"})
    assert (status, errors) == (2, "jumpbfs: JUMPBFS_BACKEND must be fast or pure, not 'turbo'\n")


@pytest.mark.parametrize("name", ["Board", "Leap", "Ride", "Routes", "Rule", "Scenario", "Skid"])
def test_the_hints_of_a_public_class_resolve(name):
    public = getattr(jumpbfs, name)
    assert typing.get_type_hints(public) | typing.get_type_hints(public.__init__)
