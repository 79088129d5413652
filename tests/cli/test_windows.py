"""What only Windows needs: wildcards that no shell expands, and its console."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from judging import ANSWER, CASE, ON_WINDOWS, PATIENCE, run

pytestmark = pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has these")
# Runs the command on a console of its own, and saves that console's mode and text.
ON_A_CONSOLE = """
import ctypes, json, msvcrt, subprocess, sys
from ctypes import wintypes
with open("CONOUT$", "wb", 0) as console:
    subprocess.run([sys.executable, "-m", "jumpbfs", *sys.argv[1:]], stdout=console, stderr=console)
    handle, kernel = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno())), ctypes.windll.kernel32
    text, number = ctypes.create_unicode_buffer(2000), wintypes.DWORD()
    kernel.ReadConsoleOutputCharacterW(handle, text, 1999, wintypes.DWORD(0), ctypes.byref(number))
    kernel.GetConsoleMode(handle, ctypes.byref(number))
with open("console.json", "w") as saved:
    json.dump([number.value, text.value], saved)
"""
TAKES_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def on_a_console(*arguments):
    command, hidden = [sys.executable, "-c", ON_A_CONSOLE, *arguments], subprocess.CREATE_NO_WINDOW
    subprocess.run(command, creationflags=hidden, timeout=PATIENCE, check=True)
    return json.loads(Path("console.json").read_text())


def test_wildcards_are_expanded(folder):
    for name in ("[1].in", "2.in", "2.out"):
        Path(name).write_bytes(CASE)
    assert run("*.in") == (0, 2 * ANSWER, "")
    assert run("[1].i?") == (0, ANSWER, "")
    assert run("*.txt") == (2, b"", "jumpbfs: *.txt: no file matches\n")


def test_a_console_shows_the_names_of_files(folder):
    Path("in.txt").write_bytes(CASE)
    Path("é€ж.txt").write_bytes(ANSWER)
    assert "é€ж.txt: the answers agree" in on_a_console("check", "in.txt", "é€ж.txt")[1]
    assert "jumpbfs: ж.txt: No such file" in on_a_console("ж.txt")[1]


def test_a_console_is_made_ready_for_colours(folder):
    mode, text = on_a_console("map", "--size", "1x3", "--rule", "step", "--from", "0,0")
    assert mode & TAKES_ESCAPE_CODES or text.split() == ["0", "1", "2"]


def test_the_null_device_is_no_keyboard():
    command = [sys.executable, "-m", "jumpbfs"]
    assert subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stderr == b""
