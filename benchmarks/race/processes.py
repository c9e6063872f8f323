"""Runs a program to its end, and measures it."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Command = Sequence[str | Path]

BYTES_PER_RESIDENT_UNIT = 1 if sys.platform == "darwin" else 1024
LONGEST_COMPLAINT = 3000


class BenchmarkError(Exception):
    """A reason why the benchmark has no result. Its first line is a summary."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    printed: str


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(command: Command, expected_status: int = 0, java_options: str = "", timeout: float | None = None) -> Run:
    """Takes the wall time and peak resident memory of the whole process. Its stderr is shown only if it fails."""
    environment = os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} {java_options}"}
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, env=environment)
        except OSError as error:
            raise BenchmarkError(f"Cannot start {command[0]}: {error.strerror}.") from error
        with stopped_after(timeout, process.pid):
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        printed, complaint = contents(stdout), contents(stderr)
    if process.returncode != expected_status:
        timed_out = timeout and seconds >= timeout
        outcome = f"Stopped after {timeout:.0f} s" if timed_out else f"Exit status {process.returncode}"
        raise BenchmarkError(f"{outcome}\n{(complaint or printed)[-LONGEST_COMPLAINT:]}{shlex.join(map(str, command))}")
    return Run(seconds, usage.ru_maxrss * BYTES_PER_RESIDENT_UNIT, printed)


@contextmanager
def stopped_after(seconds: float | None, pid: int) -> Iterator[None]:
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, os.kill, [pid, signal.SIGKILL])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def contents(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")
