"""`jumpbfs scenarios`."""

from pathlib import Path

import pytest
from judging import run

LAKE = "type octile\nheight 2\nwidth 6\nmap\n..WW@.\n..WW@.\n"


@pytest.fixture
def solved(folder, backend):
    Path("maps").mkdir()
    Path("maps/lake.map").write_text(LAKE)

    def solved(pairs, *flags, name="old\\lake.map"):
        """Each pair is the start's x and y, the goal's, and the length."""
        Path("maps/a.scen").write_text("".join(f"0 {name} {pair}\n" for pair in pairs))
        status, output, errors = run(
            "scenarios", "maps/a.scen", *flags, env={"JUMPBFS_BACKEND": backend}
        )
        return status, (output.decode() + errors).partition("; the searches took")[0].splitlines()

    return solved


def test_walking_swimming_and_no_path_all_agree(solved):
    pairs = ["0 0 1 1 1.41", "2 0 3 1 1.414", "0 0 5 0 0", "1 1 1 1 0"]
    assert solved(pairs) == (0, ["4 of 4 lengths agree to 0.01"])


def test_a_blocked_end_is_counted_apart(solved):
    pairs = ["4 0 5 0 1", "0 0 2 0 2", "2 0 4 0 2", "0 0 1 0 1"]
    said = ["left out: 3 pairs with a blocked end", "1 of 1 lengths agree to 0.01"]
    assert solved(pairs) == (0, said)


def test_no_pair_compared_is_no_pass(solved):
    status, (said,) = solved(["4 0 5 0 1"])
    assert (status, "no pair was compared" in said) == (2, True)


def test_a_map_of_another_size_gets_one_note(folder):
    Path("lake.map").write_text(LAKE)
    status, _, errors = run(
        "scenarios", "-", given=b"version 1\n" + b"0 lake.map 3 9 0 0 1 0 1\n" * 2
    )
    assert (status, errors) == (
        0,
        "jumpbfs: lake.map: the map is 2x6, but a pair is for one of 9x3\n",
    )


def test_differences_are_listed(solved):
    status, lines = solved(["0 0 5 0 5", *["0 0 1 0 1.02"] * 11, "0 0 1 0 1"])
    assert status == 1
    assert lines[0] == "pair 1, from (0, 0) to (0, 5): the file has 5, but we find no path"
    assert lines[1] == "pair 2, from (0, 0) to (0, 1): the file has 1.02, but we find 1"
    assert lines[10:] == ["and 2 more that differ", "1 of 13 lengths agree to 0.01"]


def test_the_map_must_be_found_and_fit(solved):
    status, (said,) = solved(["0 0 1 0 1"], name="sea.map")
    assert (status, str(Path("maps/sea.map")) in said, "--map" in said) == (2, True, True)
    assert solved(["0 0 1 0 1"], "--map", "maps/lake.map", name="sea.map")[0] == 0
    status, (said,) = solved(["0 0 0 2 2"])
    assert (status, "off this 2x6 map" in said) == (2, True)
