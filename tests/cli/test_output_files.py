"""What `-o` writes to, and what it leaves behind."""

import os
import signal
from pathlib import Path

import pytest
from judging import ANSWER, CASE, PATIENCE, not_on_windows, only_on_linux, run, started, wait_until


def test_output_is_replaced_only_on_success(folder):
    Path("out").write_text("precious")
    assert run("-o", "out", given=CASE + b"oops")[0] == 2
    assert Path("out").read_text() == "precious"
    assert run("-o", "out", given=CASE) == (0, b"", "")
    assert (os.listdir(), Path("out").read_bytes()) == (["out"], ANSWER)


def test_output_to_the_null_device(folder):
    assert run("-o", os.devnull, given=CASE) == (0, b"", "")
    assert run("map", "--size", "2x2", "--rule", "step", "--from", "0,0", "-o", os.devnull)[:2] == (
        0,
        b"",
    )
    assert os.listdir() == []


@not_on_windows("no such permissions, and no symlinks for most users")
def test_a_link_is_followed_and_permissions_are_kept(folder):
    target, link = Path("target.txt"), Path("link.txt")
    target.write_text("precious")
    target.chmod(0o640)
    link.symlink_to(target)
    assert run("-o", link, given=CASE) == (0, b"", "")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (ANSWER, 0o640)
    assert link.is_symlink()
    assert sorted(os.listdir()) == ["link.txt", "target.txt"]


@not_on_windows("no umask")
def test_a_new_file_has_the_usual_permissions(folder):
    assert run("-o", "out", given=CASE, umask=0o027)[0] == 0
    assert Path("out").stat().st_mode & 0o777 == 0o640


def test_output_may_not_be_an_input(folder):
    Path("in.txt").write_bytes(CASE)
    os.link("in.txt", "same.txt")
    status, _, errors = run("in.txt", "-o", "same.txt")
    assert (status, errors) == (2, "jumpbfs: same.txt: the output file is also an input\n")
    assert Path("in.txt").read_bytes() == CASE


@not_on_windows("no pipes among its files")
def test_output_goes_straight_to_a_pipe(folder):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert run("-o", "pipe", given=CASE + b"oops")[0] == 2
        assert pipe.read() == ANSWER


@only_on_linux("/proc")
@pytest.mark.parametrize("name", ["/dev/fd/{fd}", "/proc/self/fd/{fd}", "/proc/{pid}/fd/{fd}"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_an_open_descriptor_is_written_to_and_not_replaced(folder, name, is_linked):
    with open("log", "ab", buffering=0) as log:
        log.write(b"before\n")
        path = name.format(fd=log.fileno(), pid=os.getpid())
        os.symlink(path, "link")
        assert run("-o", "link" if is_linked else path, given=CASE, pass_fds=[log.fileno()])[0] == 0
        log.write(b"after\n")
    assert Path("log").read_bytes() == b"before\n" + ANSWER + b"after\n"


@not_on_windows("no names for descriptors")
def test_stderr_is_written_to_at_its_own_place(folder):
    with open("log", "wb", buffering=0) as log:
        log.write(b"before\n")
        assert run("-o", "/dev/stderr", given=CASE + b"oops", stderr=log)[0] == 2
    assert Path("log").read_bytes().startswith(b"before\n" + ANSWER + b"jumpbfs: <stdin>: line 4")


@not_on_windows("no names for descriptors")
def test_a_descriptor_that_is_not_open():
    assert run("-o", "/dev/fd/9", given=CASE) == (
        2,
        b"",
        "jumpbfs: /dev/fd/9: Bad file descriptor\n",
    )


@not_on_windows("no signals that a process can catch from another")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_no_draft(folder, name):
    number = signal.Signals[name]
    status = 130 if name == "SIGINT" else -number
    Path("out").write_text("precious")
    with started("-o", "out") as process:
        process.stdin.write(CASE)
        wait_until(lambda: any(path.read_bytes() == ANSWER for path in folder.iterdir()))
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (status, b"")
    assert (os.listdir(), Path("out").read_text()) == (["out"], "precious")


@not_on_windows("no hang-up")
def test_nohup_still_ignores_a_hang_up(folder):
    with started(
        "-o", "out", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    ) as process:
        wait_until(os.listdir)
        process.send_signal(signal.SIGHUP)
        process.communicate(CASE, PATIENCE)
    assert (process.returncode, Path("out").read_bytes()) == (0, ANSWER)
