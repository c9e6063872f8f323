"""Runs a program to its end, and measures it."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

BYTES_PER_RESIDENT_UNIT = 1 if sys.platform == "darwin" else 1024


class BenchmarkError(Exception):
    """A reason why the benchmark has no result."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    printed: str


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(command: Command, expected_status: int = 0) -> Run:
    """Takes the wall time and peak resident memory of the whole process. Its stderr passes through."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as stdout:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout)
        except OSError as error:
            raise BenchmarkError(f"Cannot start {command[0]}: {error.strerror}.") from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        printed = stdout.read()
    if process.returncode != expected_status:
        raise BenchmarkError(f"{printed}Exit status {process.returncode} from: {shlex.join(map(str, command))}")
    return Run(seconds, usage.ru_maxrss * BYTES_PER_RESIDENT_UNIT, printed)
