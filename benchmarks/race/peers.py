"""Finds or installs the peers."""

import os
import shutil
from functools import cached_property
from pathlib import Path

from race.processes import BenchmarkError, Command, progress, run
from race.project import ROOT

PYTHON_VARIABLE = "DSTREAM_PEERS_PYTHON"
PACKAGES = ("python-duckdb=1.5.1", "polars=1.44.2", "pyarrow=25.0.0", "pandas=3.0.6", "statsmodels=0.15.0")
FOLDER = ROOT / "benchmarks/peers"
SCRIPTS = ROOT / "benchmarks/peer-scripts"


class Peers:
    @cached_property
    def python(self) -> Path:
        if named := os.environ.get(PYTHON_VARIABLE):
            return Path(named)
        # Written last, so that an interrupted install or a change of versions is installed again.
        receipt = FOLDER / "installed.txt"
        wanted = " ".join(PACKAGES)
        if not receipt.exists() or receipt.read_text() != wanted:
            if not shutil.which("micromamba"):
                raise BenchmarkError(f"Install micromamba, or set {PYTHON_VARIABLE} to a Python with {wanted}.")
            progress(f"Installing {wanted} into {FOLDER}")
            shutil.rmtree(FOLDER, ignore_errors=True)
            channel = ["--override-channels", "--channel", "conda-forge"]
            run(["micromamba", "create", "--yes", "--prefix", FOLDER, *channel, *PACKAGES])
            receipt.write_text(wanted)
        return FOLDER / "bin/python"

    def script(self, name: str, *arguments: str | Path) -> Command:
        return [self.python, SCRIPTS / name, *arguments]

    def version(self, module: str) -> str:
        return run([self.python, "-c", f"import {module}; print({module}.__version__)"]).printed.strip()
