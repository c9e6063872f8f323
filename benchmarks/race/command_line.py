"""The options of benchmarks/run, and the order of its work."""

import argparse
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from race import machine, report, suite
from race.entrants import Heat
from race.measures import MEASURES, Measures, Rules
from race.peers import PYTHON_VARIABLE, Peers
from race.processes import BenchmarkError, progress
from race.project import LAUNCHER, ROOT, Project
from race.records import Record, Records
from race.suite import Job
from race.tables import Tables

SIZES = {"large": 1, "small": 1 / 20}
# A data set is not scaled to fewer rows than this.
LEAST_SIZE = 1000
QUICK = {"size": "small", "repeats": 1}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def size(text: str) -> str:
    if text not in SIZES and not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return text


def absolute(text: str) -> Path:
    return Path(text).absolute()


def launcher(text: str) -> tuple[str, Path]:
    name, _, path = text.rpartition("=")
    return name or path, absolute(path)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Races dstream against its peers, checks that the answers agree, and prints Markdown.",
        epilog=f"micromamba installs the peers, unless {PYTHON_VARIABLE} names a Python that has them.",
    )
    option = parser.add_argument
    option("jobs", nargs="*", metavar="FAMILY[/JOB]", help="wildcards work (default: all)")
    option("--list", action="store_true", help="name the jobs, and stop")
    option("--generate-only", action="store_true", help="make the inputs, print their paths and stop")
    option("--measure", choices=MEASURES, action="append", help="repeatable (default: time)")
    option("--quick", action="store_true", help="one round at the small size")
    option("--size", type=size, default="large", help="large (the default), small, or a share of large such as 0.25")
    option("--rows", type=positive, help="the size of every data set, in place of --size")
    option("--seed", type=int, default=0, help="other than 0, it also changes key counts and skew")
    option("--repeats", type=positive, default=3, help="runs to take the median of (default: %(default)s)")
    option("--cores", type=positive, default=2, help="cores to use, on Linux (default: %(default)s)")
    option("--timeout", type=positive, default=300, help="seconds after which a run fails (default: %(default)s)")
    option("--baselines", action="store_true", help="also race Tablesaw and univocity, which are slow")
    option("--dstream", type=launcher, action="append", metavar="[NAME=]COMMAND", help="what to race; repeatable")
    option("--class-path", help="of this module and all that it uses, in place of building it")
    option("--data", type=absolute, default=ROOT / "benchmarks/data", help="the folder of inputs")
    option("--results", type=absolute, help="the file to add results to (default: results.jsonl among the inputs)")
    option(
        "--resume", action="store_true", help="report what that file has for these tables, and measure only the rest"
    )
    option(
        "--reuse",
        choices=["wordings", "peer", "times"],
        help="going by an earlier race in that file, run each peer's fastest wording, the faster peer's, or none",
    )
    if parser.parse_args().quick:
        parser.set_defaults(**QUICK)
    return parser.parse_args()


class Session:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.peers = Peers()
        self.records = Records(options.results or options.data / "results.jsonl")
        launchers = dict(options.dstream or [("dstream", LAUNCHER)])
        self.rules = Rules(launchers, options.repeats, options.timeout, options.baselines, options.reuse)
        self.failed = False

    def tables(self, job: Job) -> Tables:
        options = self.options
        scaled = round(job.data.size * job.scale * float(SIZES.get(options.size, options.size)))
        rows = options.rows or max(scaled, min(job.data.size, LEAST_SIZE))
        return Tables(job.data, rows, options.seed, options.data, Project(options.class_path), self.peers)

    def generate(self, jobs: list[Job]) -> Iterator[str]:
        paths = (path for job in jobs for path in Heat(job, self.tables(job), self.options.data).inputs())
        return map(str, dict.fromkeys(paths))

    def benchmark(self, jobs: list[Job]) -> Iterator[str]:
        """Gives each part of the report as soon as it is known."""
        options = self.options
        small = options.size == "small"
        cores = machine.limit_cores(options.cores)
        yield report.conditions(self.peers, self.rules, cores, options.rows or options.size, options.seed) + "\n"
        for measure in options.measure or ["time"]:
            families = []
            for _, family in groupby(jobs, key=lambda job: job.family):
                rows = [report.Row(job, self.record(measure, job)) for job in family]
                self.failed |= any(row.record.failed for row in rows)
                if measured := [row for row in rows if row.record.results]:
                    families.append(measured)
                    yield report.section(measure, measured, small) + "\n"
            if measure == "time":
                yield report.summary(families, small) + "\n"

    def record(self, measure: str, job: Job) -> Record:
        tables = self.tables(job)
        for record in self.records.of(measure, str(job)) if self.options.resume else []:
            if (record.size, record.seed) == (tables.size, tables.seed):
                return record
        tables.generate()
        progress(f"{job}: {measure}")
        # Beside the inputs, since the system's temporary folder may be in memory.
        with tempfile.TemporaryDirectory(dir=tables.folder) as workspace:
            measures = Measures(Heat(job, tables, Path(workspace)), self.rules, self.records.of("time", str(job)))
            record = Record(measure, str(job), tables.size, tables.seed, MEASURES[measure](measures))
        self.records.add(record)
        return record


def main() -> int:
    options = parse_options()
    session = Session(options)
    try:
        jobs = suite.select(suite.load(), options.jobs)
        work = session.generate if options.generate_only else session.benchmark
        for text in jobs if options.list else work(jobs):
            print(text, flush=True)
    except BenchmarkError as error:
        progress(str(error))
        return 1
    return int(session.failed)
