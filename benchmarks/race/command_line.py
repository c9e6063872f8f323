"""The options of benchmarks/run, and the order of its work."""

import argparse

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
    parser.add_argument("--shape", choices=SHAPES, default="plain", help="how the input is saved (default: plain)")
    parser.add_argument("--rows", type=positive, help="of the input (default: as many as make about 1 GB of text)")
    parser.add_argument("--repeats", type=positive, default=3, help="runs to take the median of (default: %(default)s)")
    parser.add_argument("--cores", type=positive, default=2, help="cores to use, on Linux (default: %(default)s)")
    parser.add_argument("--generate-only", action="store_true", help="make the input, print its path and stop")
    options = parser.parse_args()
    for job in options.jobs:
        if job not in JOBS:
            parser.error(f'no job "{job}"; the jobs are: {", ".join(JOBS)}')
    return options


def benchmark(options: argparse.Namespace) -> str:
    project.build()
    trips = Trips(options.shape, options.rows or SHAPES[options.shape])
    trips.generate_once()
    if options.generate_only:
        return str(trips.file)
    python = peers.find_python()
    cores = machine.limit_cores(options.cores)
    conditions = report.conditions(trips, python, cores, options.repeats)
    races = {}
    for job in options.jobs or JOBS:
        progress(job)
        races[job] = race(job_on(trips, job), trips, python, options.repeats)
    if "reread" in races:
        conditions += "\n" + report.saved_sizes(trips)
        conditions += "\n" + run([*project.java_program("SecondPassJob"), trips.file]).printed.strip()
    return "\n\n".join([report.times(races), conditions, report.wordings(races)])


def main() -> int:
    try:
        print(benchmark(parse_options()))
    except BenchmarkError as error:
        progress(str(error))
        return 1
    return 0
