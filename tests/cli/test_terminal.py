"""What the command shows on a terminal, which here is a pseudo-terminal of 80 x 24."""

import os
import re
import subprocess
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from judging import ANSWER, CASE, COMMAND

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals of this kind")
COLOUR = re.compile("\033\\[[0-9;]*m")


class Screen:
    def __init__(self, descriptor):
        self.descriptor, self._shown = descriptor, b""

    def read(self, until=None):
        with suppress(OSError):  # how Linux ends a pseudo-terminal
            while until is None or until not in self._shown:
                self._shown += os.read(self.descriptor, 1 << 16)
        return self._shown.decode().replace("\r\n", "\n")


@contextmanager
def started(line, env=(), **streams):
    outer, inner = os.openpty()
    termios.tcsetwinsize(inner, (24, 80))
    streams = {"stdin": inner, "stdout": inner, "stderr": inner, **streams}
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "", "LINES": "", **dict(env)}
    with subprocess.Popen([*COMMAND, *line.split()], env=env, **streams) as process:
        os.close(inner)
        try:
            yield process, Screen(outer)
        finally:
            os.close(outer)


def shown(line, **env):
    with started(line, env) as (_, screen):
        return screen.read()


def test_a_map_is_coloured_unless_asked_not_to_be():
    line = "map --size 2x3 --rule step --from 0,0"
    assert shown(line, NO_COLOR="1") == "0 1 2\n1 2 3\n"
    assert len(set(COLOUR.findall(shown(line)))) == 5, "four levels and the reset"
    assert COLOUR.sub("", shown(line)).split() == list("012123")


@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.parametrize("size", ["900x1000", "3x5000", "5000x3"])
@pytest.mark.parametrize("command", ["map", "path --to {},{}"])
def test_a_large_board_does_not_flood_it(command, size, no_colour):
    command = command.format(*(int(side) - 1 for side in size.split("x")))
    text = shown(f"{command} --size {size} --rule king --from 0,0", NO_COLOR=no_colour)
    lines = COLOUR.sub("", text).splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert lines[-1].startswith("Each spot is")


@pytest.mark.parametrize(("encoding", "is_ascii"), [("latin-1", True), ("UTF8", False)])
def test_an_overview_keeps_to_the_encoding(encoding, is_ascii):
    env = {"PYTHONIOENCODING": encoding}
    text = shown("map --size 300x300 --rule king --from 0,0", **env)
    assert (text.isascii(), bool(COLOUR.search(text))) == (is_ascii, True)


def test_an_overview_keeps_a_thin_wall(folder):
    board = np.zeros((400, 400), np.uint8)
    board[:300, 205] = 1
    np.save("a.npy", board)
    lines = shown("map a.npy --rule octile --from 0,0", NO_COLOR="1").splitlines()
    assert [line.find("#") for line in lines[:20]] == [20] * 15 + [-1] * 5
    assert lines[20].startswith("cost: 0 [0123456789] ")


@pytest.mark.parametrize("command", ["map", "path --to 1,299,299"])
def test_each_layer_gets_an_overview(command):
    text = shown(f"{command} --size 2x300x300 --rule king3d --from 0,0,0", NO_COLOR="1")
    assert re.findall("layer .:|Each spot", text) == ["layer 0:", "layer 1:", "Each spot"]


def test_it_says_what_it_waits_for_and_answers_a_typed_case():
    with started("", stdout=subprocess.PIPE) as (process, screen):
        assert "waiting for checkers or knight cases" in screen.read(b"\n")
        os.write(screen.descriptor, CASE)
        assert process.stdout.read(len(ANSWER)) == ANSWER
        os.write(screen.descriptor, b"\4")
        assert process.wait() == 0


def test_a_long_run_shows_a_bar_and_clears_it():
    with started("", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as (process, screen):
        process.stdin.write(CASE)
        process.stdin.flush()
        assert f"{len(CASE)}.0B [00:0" in screen.read(b".0B [00:0")
        assert process.communicate()[0] == ANSWER
        assert screen.read().endswith(" \r")
