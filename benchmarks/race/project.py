"""Builds this project, and starts its programs."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from race.processes import Command, run

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = ROOT / "bin/dstream"
BUILT = ROOT / "benchmarks/target/quick"
JARS = BUILT / "race"
OWN_JAR = BUILT / "benchmarks.jar"
JAVA = Path(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else Path("java")


def build() -> None:
    shutil.rmtree(JARS, ignore_errors=True)
    quick = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "--activate-profiles", "race"]
    run([ROOT / "mvnw", "--file", ROOT / "pom.xml", *quick, "--projects", "benchmarks", "--also-make", "package"])
    run([LAUNCHER, "--version"])


def java_program(name: str, *flags: str, jars: Sequence[Path] = ()) -> Command:
    """Starts a class of the benchmarks module."""
    return [JAVA, *flags, "--class-path", class_path(jars), f"io.dstream.benchmarks.{name}"]


def baseline(name: str) -> Command:
    """Tablesaw holds its table in the heap, so the heap may be most of the machine."""
    flags = ["-XX:MaxRAMPercentage=75", "-Dslf4j.internal.verbosity=ERROR"]
    return java_program(f"baselines.{name}", *flags, jars=sorted((JARS / "baselines").iterdir()))


def library_job(name: str, small_file: Path, file: Path, *arguments: str) -> Command:
    """Deploys a job as a careful user would: few jars, and a class archive from a training run on the small file."""
    jars = sorted((JARS / "library").iterdir(), key=lambda jar: not jar.name.startswith("io.dstream"))
    flags = [f"@{ROOT / 'cli/launcher/jvm.options'}", *os.environ.get("JAVA_OPTS", "").split()]
    stem = JARS / "-".join([name, *arguments])
    classes, archive = f"{stem}.txt", f"-XX:SharedArchiveFile={stem}.jsa"
    run([*java_program(name, *flags, f"-XX:DumpLoadedClassList={classes}", jars=jars), small_file, *arguments])
    run([JAVA, *flags, "-Xshare:dump", f"-XX:SharedClassListFile={classes}", archive, "--class-path", class_path(jars)])
    # Without -Xshare:on, a JVM that cannot use the archive would go on without it, and say nothing.
    return [*java_program(name, *flags, archive, "-Xshare:on", jars=jars), file, *arguments]


def class_path(jars: Sequence[Path]) -> str:
    return os.pathsep.join(map(str, [OWN_JAR, *jars]))
