"""The public surface, what pickles, and how a back end is chosen."""

import inspect
import pickle

import pytest
from judging import ANSWER, CASE, run, run_python

import jumpbfs
from jumpbfs import InputError, JumpBFSError, Leap, Ride, Rule, Skid, _native, fast, pure

NOT_BUILT = "import sys; sys.modules['jumpbfs._native'] = None\n"
SIGNATURES = {
    "distances": "board rule start=None *max_moves=None *reverse=False *out=None",
    "reachable": "board rule start=None *max_moves=None",
    "count_reachable": "board rule start=None *max_moves=None",
    "min_moves": "board rule start=None goal=None *max_moves=None",
    "shortest_path": "board rule start=None goal=None *max_moves=None",
    "distances_batch": (
        "boards rule starts=None *max_moves=None *reverse=False *threads=1 *out=None"
    ),
    "solve_stream": "source sink *format=auto",
    "read_boards": "source",
}


def test_the_compiled_back_end_is_what_runs():
    assert _native.__file__.endswith((".so", ".pyd"))
    assert jumpbfs.BACKEND == "fast"
    assert all(getattr(jumpbfs, name) is getattr(fast, name) for name in SIGNATURES)
    assert fast.distances.__self__._backend is _native


def test_signatures_are_a_promise(api):
    assert sorted(api.__all__) == sorted(SIGNATURES)
    for name, expected in SIGNATURES.items():
        words = (
            "*" * (p.kind == p.KEYWORD_ONLY) + p.name + f"={p.default}" * (p.default is not p.empty)
            for p in inspect.signature(getattr(api, name)).parameters.values()
        )
        assert " ".join(words) == expected


def test_nothing_else_is_public():
    public = {name for name in dir(jumpbfs) if not name.startswith("_")}
    assert public == {*jumpbfs.__all__, "fast", "pure"}


def test_pickles_hold_only_public_names():
    functions = [getattr(module, name) for module in (jumpbfs, pure) for name in module.__all__]
    for value in [*functions, Rule.parse("hop2+rider:1,1:2+ice"), JumpBFSError]:
        assert b"jumpbfs._" not in pickle.dumps(value)
        assert pickle.loads(pickle.dumps(value)) == value
    error = pickle.loads(pickle.dumps(InputError("why", 3, 2)))
    assert (str(error), error.line, error.case) == ("line 3, case 2: why", 3, 2)


def test_a_rule_pickled_by_version_1_opens():
    stored = (
        b"cjumpbfs\nRule\n((cfunctools\npartial\np0\n(cjumpbfs\nLeap\np1\ntR(g1\n(t(dVcle"
        b"ar\n((I1\nI0\nttsVover\n((I0\nI1\nttsNtb((I0\nI2\nttRg0\n(cjumpbfs\nRide\np2\ntR(g"
        b"2\n(t(dVmax_steps\nI2\nsNtb((I1\nI1\nttRg0\n(cjumpbfs\nSkid\np3\ntR(g3\n(t(dNtb("
        b"(I1\nI0\nttRttR."
    )
    moves = [Leap((0, 2), clear=[(1, 0)], over=[(0, 1)]), Ride((1, 1), max_steps=2), Skid((1, 0))]
    assert pickle.loads(stored) == Rule(moves)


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
