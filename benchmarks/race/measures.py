"""What can be measured of one job. No figure counts unless its answer agrees with the peers'."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from race.answers import Answers
from race.entrants import PEERS, Entrant, Heat
from race.processes import BenchmarkError, Run, progress, run
from race.records import Record, Result
from race.tables import load_into_page_cache, remove

# A peer's wording that is this many times slower than its best is not run again.
OUT_OF_CONTENTION = 1.5
SMALL_HEAP = "-Xmx128m"
THREADS = (2, 16)


@dataclass(frozen=True)
class Rules:
    # Our commands, by name.
    launchers: dict[str, Path]
    repeats: int
    timeout: float
    baselines: bool
    # What to take from an earlier race: "wordings", "peer", "times" or nothing.
    reuse: str | None


class Measures:
    def __init__(self, heat: Heat, rules: Rules, earlier_races: Sequence[Record]) -> None:
        self.heat = heat
        self.rules = rules
        self.answers = Answers(heat)
        self.peers = heat.peers()
        self.earlier = [race for race in earlier_races if race.faster_peer()]

    def time(self) -> list[Result]:
        """The entrants take turns, so that a slow minute on the machine falls on all of them."""
        reused = self.reusable_times()
        peers = [] if reused else self.contenders()
        ours = self.heat.ours(self.rules.launchers)
        baselines = self.heat.baselines() if self.rules.baselines else []
        field = [(each, Result(each.team, each.wording, ours=each in ours)) for each in [*peers, *ours, *baselines]]
        results = [result for _, result in field]
        for _ in range(self.rules.repeats):
            for path in self.heat.inputs():
                load_into_page_cache(path)
            for entrant, result in field:
                self.take_turn(entrant, result)
            field = [(entrant, result) for entrant, result in field if in_contention(result, results)]
        return reused + results

    def agreement(self) -> list[Result]:
        return [self.run_once(entrant) for entrant in self.heat.ours(self.rules.launchers)]

    def heap(self) -> list[Result]:
        return [
            self.run_once(with_threads(entrant, threads), SMALL_HEAP)
            for entrant in (self.heat.ours(self.rules.launchers) if not self.heat.job.java else [])
            for threads in THREADS
        ]

    def serial(self) -> list[Result]:
        if self.heat.job.java:
            return []
        team, launcher = next(iter(self.rules.launchers.items()))
        host = self.heat.tables.project.command_host("SerialShare")
        entrant = Entrant(team, [*host, *self.heat.arguments(launcher)], status=self.heat.job.status)
        result = Result(team, ours=True)
        with noting_failure(entrant, result):
            expected = self.expected()
            printed, result.serial_share = split_figure(self.start(entrant).printed)
            self.answers.check(expected, self.answers.of_run(printed))
            progress(f"  {result.serial_share:8.1%}  {entrant}")
        return [result]

    def contenders(self) -> list[Entrant]:
        if not (self.rules.reuse and self.earlier):
            return self.peers
        # Only a race that had every peer in it can tell which is the faster.
        race = max(self.earlier, key=lambda each: len({result.team for result in each.results} & {*PEERS}))
        best = [race.faster_peer()] if self.rules.reuse == "peer" else [race.fastest(team) for team in PEERS]
        known = [(result.team, result.wording) for result in best if result]
        return [peer for peer in self.peers if (peer.team, peer.wording) in known] or self.peers

    def reusable_times(self) -> list[Result]:
        tables = self.heat.tables
        for race in self.earlier if self.rules.reuse == "times" else []:
            if (race.size, race.seed) == (tables.size, tables.seed):
                return [replace(result, reused=True) for result in race.results if result.team in PEERS]
        return []

    def run_once(self, entrant: Entrant, java_options: str = "") -> Result:
        result = Result(entrant.team, entrant.wording, ours=True)
        self.take_turn(entrant, result, java_options)
        return result

    def take_turn(self, entrant: Entrant, result: Result, java_options: str = "") -> None:
        with noting_failure(entrant, result):
            if entrant.team in PEERS:
                measured = self.start(entrant)
                # The first answer that is known is the one that all others must agree with.
                answer, seconds = self.answers.of_peer(entrant, measured.printed), measured.seconds
                self.answers.check(self.expected(), answer)
            else:
                expected = self.expected()
                measured = self.start(entrant, java_options)
                printed, seconds = (
                    split_figure(measured.printed) if entrant.self_timed else (measured.printed, measured.seconds)
                )
                self.answers.check(expected, self.answers.of_run(printed))
            result.runs.append(seconds)
            result.peak_bytes = max(result.peak_bytes, measured.peak_bytes)
            progress(f"  {seconds:7.3f} s  {entrant}")

    def expected(self) -> str:
        for peer in self.peers:
            if self.answers.is_known(peer):
                return self.answers.of_peer(peer)
        judge = self.contenders()[0]
        return self.answers.of_peer(judge, self.start(judge).printed)

    def start(self, entrant: Entrant, java_options: str = "") -> Run:
        if self.heat.output:
            # Replacing a big file takes time, and an old one could pass for this entrant's answer.
            remove(self.heat.output)
        return run(entrant.command, entrant.status, java_options, self.rules.timeout)


MEASURES = {"time": Measures.time, "answers": Measures.agreement, "heap": Measures.heap, "serial": Measures.serial}


def with_threads(entrant: Entrant, threads: int) -> Entrant:
    return replace(entrant, command=[*entrant.command, "--threads", str(threads)], wording=f"{threads} threads")


def split_figure(printed: str) -> tuple[str, float]:
    """Parts an answer from the number that a program prints after it."""
    *answer, figure = printed.splitlines(keepends=True)
    return "".join(answer), float(figure)


@contextmanager
def noting_failure(entrant: Entrant, result: Result) -> Iterator[None]:
    try:
        yield
    except BenchmarkError as error:
        result.failure = str(error)
        progress(f"     FAILED  {entrant}: {error}")


def in_contention(result: Result, results: list[Result]) -> bool:
    if result.failure or result.team not in PEERS:
        return result.ours and not result.failure
    best = min(each.seconds for each in results if each.team == result.team and not each.failure)
    return result.seconds <= OUT_OF_CONTENTION * best
