"""The options of benchmarks/run, and the order of its work."""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from race import machine, peers, project, report
from race.jobs import JOBS, job_on
from race.processes import BenchmarkError, progress, run
from race.rounds import race
from race.trips import SHAPES, Trips


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Races dstream against its peers, checks that the answers agree, and prints Markdown.",
        epilog=f"micromamba installs the peers, unless {peers.PYTHON_VARIABLE} names a Python that has them.",
    )
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"{', '.join(JOBS)} (default: all)")
    parser.add_argument(
        "--shape", choices=[*SHAPES, "all"], action="append", help="how the input is saved; repeatable (default: plain)"
    )
    parser.add_argument("--rows", type=positive, help="of the input (default: as many as make about 1 GB of text)")
    parser.add_argument("--repeats", type=positive, default=3, help="runs to take the median of (default: %(default)s)")
    parser.add_argument("--cores", type=positive, default=2, help="cores to use, on Linux (default: %(default)s)")
    parser.add_argument("--no-baselines", action="store_true", help="leave out Tablesaw and univocity, which are slow")
    parser.add_argument("--generate-only", action="store_true", help="make the inputs, print their paths and stop")
    options = parser.parse_args()
    for job in options.jobs:
        if job not in JOBS:
            parser.error(f'no job "{job}"; the jobs are: {", ".join(JOBS)}')
    return options


def programme(options: argparse.Namespace) -> list[tuple[Trips, str]]:
    """The inputs and their jobs, a shape at a time, so that its file stays in the page cache."""
    shapes = options.shape or ["plain"]
    inputs = [Trips(shape, options.rows or SHAPES[shape]) for shape in (SHAPES if "all" in shapes else shapes)]
    return list(dict.fromkeys((JOBS[name].trips or trips, name) for trips in inputs for name in options.jobs or JOBS))


def generate(options: argparse.Namespace) -> Iterator[str]:
    for trips in dict(programme(options)):
        trips.generate_once()
        yield str(trips.file)


def benchmark(options: argparse.Namespace) -> Iterator[str]:
    """Gives each part of the report as soon as it is known, so that a run that is cut short is not lost."""
    python = peers.find_python()
    yield report.conditions(python, machine.limit_cores(options.cores), options.repeats) + "\n"
    yield report.heading()
    races = []
    for trips, name in programme(options):
        trips.generate_once()
        progress(f"{name}, {trips.shape}")
        job = replace(job_on(trips, name), baselines={}) if options.no_baselines else job_on(trips, name)
        races.append(report.Race(name, trips, race(job, trips, python, options.repeats)))
        yield report.rows(races[-1])
    yield "\n" + report.shapes_by_job(races)
    yield "\n" + report.wordings(races)
    for trips in (each.trips for each in races if each.job == "reread"):
        yield "\n" + report.saved_sizes(trips)
        yield run(project.library_job("SecondPassJob", trips.sample(), trips.file)).printed.strip()


def main() -> int:
    options = parse_options()
    try:
        project.build()
        for text in generate(options) if options.generate_only else benchmark(options):
            print(text, flush=True)
    except BenchmarkError as error:
        progress(str(error))
        return 1
    return 0
