"""Progress, signals and failing outputs, in the middle of a long job."""

import os
import pty
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest

ENDLESS = ["render", "--size", "64x36", "--quality", "draft", "--frames", "0:1000000"]


@pytest.fixture
def on_terminal(undersea):
    """Starts a call, and waits for its progress bar."""
    ours, theirs = pty.openpty()
    processes = []

    def start(*args):
        processes.append(undersea.start(*args, stderr=theirs, preexec_fn=default_signals))
        os.close(theirs)
        shown = b""
        while b"left" not in shown:
            shown += os.read(ours, 4096)
        return processes[0], shown.decode()

    yield start
    for process in processes:
        process.kill()
        process.wait()
    os.close(ours)


def default_signals():
    """A test run in the background inherits ignored ones, which the command would respect."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_output_and_nothing_else(undersea, on_terminal, number):
    Path("a.mp4").write_bytes(b"old")
    process, shown = on_terminal(*ENDLESS, "-o", "a.mp4")
    assert re.search(r"\r\[\.{24}\] 0%, \d+ of 1000000 frames, [\d:]+ left", shown)
    process.send_signal(number)
    assert process.wait() == -number
    assert undersea.files() == {"a.mp4": b"old"}


def test_a_closed_pipe_ends_the_job(undersea):
    with undersea.start(*ENDLESS, "-o", "-", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(9) == b"YUV4MPEG2"
        process.stdout.close()
        assert b"Broken pipe" in process.stderr.read()
    assert process.returncode == 1


@pytest.mark.parametrize("name", ["a.png", "a.y4m"])
def test_running_out_of_room_leaves_the_old_output(undersea, name):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    Path(name).write_bytes(b"old")
    message = undersea.fails(*ENDLESS, "--frames", "0:1", "-o", name, preexec_fn=limit_files)
    assert name in message and "File too large" in message
