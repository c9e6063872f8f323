"""Builds this project, and starts its programs."""

import os
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from race.processes import Command, progress, run

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = ROOT / "bin/dstream"
BUILT = ROOT / "benchmarks/target/quick"
JARS = BUILT / "race"
JAVA = Path(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else Path("java")


@dataclass(frozen=True)
class Project:
    """The classes of this module, which are built when first needed unless a class path is given."""

    class_path: str | None = None

    def library_job(self, name: str) -> Command:
        """A program as a user first runs it: with the library's jars, no flags and no class archive."""
        return self.program(name, [], "library")

    def tool(self, name: str) -> Command:
        """A generator or a baseline. Tablesaw holds its table in the heap, so that may be most of the machine."""
        return self.program(name, ["-XX:MaxRAMPercentage=75", "-Dslf4j.internal.verbosity=ERROR"], "tools")

    def command_host(self, name: str) -> Command:
        """A program that runs the command in its own JVM, which has the launcher's flags."""
        return self.program(name, [f"@{ROOT / 'cli/launcher/jvm.options'}"], "tools")

    def program(self, name: str, flags: list[str], jars: str) -> Command:
        class_path = self.class_path or os.pathsep.join(map(str, [build(), JARS / jars / "*"]))
        return [JAVA, *flags, "--class-path", class_path, f"io.dstream.benchmarks.{name}"]


@cache
def build() -> Path:
    progress("Building the benchmarks")
    shutil.rmtree(JARS, ignore_errors=True)
    quick = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "--activate-profiles", "race"]
    run([ROOT / "mvnw", "--file", ROOT / "pom.xml", *quick, "--projects", "benchmarks", "--also-make", "package"])
    return BUILT / "benchmarks.jar"
