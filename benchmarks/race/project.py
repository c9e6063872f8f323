"""Builds this project, and starts its programs."""

import os
from pathlib import Path

from race.processes import Command, run

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = ROOT / "bin/dstream"
PROGRAM = ROOT / "cli/target/program"
JAVA = Path(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else Path("java")


def build() -> None:
    quick = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip"]
    run([ROOT / "mvnw", "--file", ROOT / "pom.xml", *quick, "--projects", "benchmarks", "--also-make", "compile"])
    run([LAUNCHER, "--version"])


def java_program(name: str) -> Command:
    """Starts a class of the benchmarks module with the launcher's flags, jars and class archive."""
    return [
        JAVA,
        f"@{ROOT / 'cli/launcher/jvm.options'}",
        f"-XX:SharedArchiveFile={PROGRAM / 'dstream.jsa'}",
        *os.environ.get("JAVA_OPTS", "").split(),
        "--class-path",
        f"{PROGRAM / 'dstream.jar'}{os.pathsep}{ROOT / 'benchmarks/target/quick/classes'}",
        f"io.dstream.benchmarks.{name}",
    ]
