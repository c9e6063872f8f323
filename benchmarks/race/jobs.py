"""The jobs, each in our words and in every wording that might be a peer's fastest. A new job is one entry in JOBS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from race import inputs
from race.goals import BARE_JVM, OUR_COMMAND, Goal
from race.inputs import Inputs
from race.trips import COLUMNS, Trips


@dataclass(frozen=True)
class Cursor:
    """A run of CursorJob, which prints its answer once for each pass."""

    types: str
    passes: int
    goal: Goal | None = None


@dataclass(frozen=True)
class Output:
    """A result in a file: the columns that must agree, and those of them whose order must too."""

    format: str = "csv"
    compared: str = "*"
    ordered: str = "*"


@dataclass(frozen=True)
class Job:
    # The steps of bin/dstream after `read FILE then`, in which OTHER and OUTPUT stand for those files.
    steps: str
    # Queries over `trips` and `other`, by the name of the wording.
    duckdb: dict[str, str] = field(default_factory=dict)
    # Expressions that give a LazyFrame from `trips(**options)`, `other()`, `col` and `pl`, run on both engines.
    polars: dict[str, str] = field(default_factory=dict)
    # Expressions that give a fitted model from `sm`, `y` and `x`.
    statsmodels: dict[str, str] = field(default_factory=dict)
    inputs: Callable[[Trips, Path], Inputs] = inputs.csv_file
    # With none, the result goes to stdout.
    output: Output | None = None
    # The exit status of our command.
    status: int = 0
    # Sums of floats depend on the order of addition.
    tolerance: float = 1e-9
    cursors: dict[str, Cursor] = field(default_factory=dict)
    # The main classes of other JVM programs that do the job, by the name of their library.
    baselines: dict[str, str] = field(default_factory=dict)
    # That of our command, on the plain shape.
    goal: Goal | None = None
    # The job's own input, whatever shape and rows are asked for.
    trips: Trips | None = None
    # Very short runs vary more, and need more rounds.
    rounds_per_repeat: int = 1


def each(template: str, wordings: dict[str, str]) -> dict[str, str]:
    return {name: template.format(wording) for name, wording in wordings.items()}


DIFFERENCES = "drop-na speed then filter 'gear > 0' then segment trip then diff-chunk speed --order 2"

DUCKDB_DIFFERENCES = each(
    """SELECT trip, time, driver, speed,
              (speed - lag(speed) OVER w) - (lag(speed) OVER w - lag(speed, 2) OVER w) AS speed_d2,
              lat, lon, gear, road
       FROM trips WHERE speed IS NOT NULL AND gear > 0 {}""",
    {
        "window": "WINDOW w AS (PARTITION BY trip ORDER BY time) QUALIFY speed_d2 IS NOT NULL",
        "shift": "WINDOW w AS () QUALIFY trip = lag(trip, 2) OVER w",
    },
)

POLARS_DIFFERENCES = each(
    "trips().filter(col.speed.is_not_null(), col.gear > 0).{}",
    {
        "window": "with_columns(speed_d2=col.speed.diff().diff().over('trip')).drop_nulls('speed_d2')",
        "shift": "with_columns(speed_d2=col.speed.diff().diff()).filter(col.trip == col.trip.shift(2))",
    },
)

POLARS_WITH_TIMES = {
    "times parsed by the reader": "trips(try_parse_dates=True)",
    "times parsed afterwards": "trips().with_columns(col.time.str.to_datetime('%Y-%m-%dT%H:%M:%S'))",
}

SEGMENT_DIFF = Job(
    steps=f"{DIFFERENCES} then unsegment then aggregate 'n = count()' 'ss = sum(speed_d2 * speed_d2)'",
    duckdb=each("SELECT count(*) AS n, sum(speed_d2 * speed_d2) AS ss FROM ({})", DUCKDB_DIFFERENCES),
    polars=each("{}.select(n=pl.len(), ss=(col.speed_d2 * col.speed_d2).sum())", POLARS_DIFFERENCES),
)

REREAD = Job(
    steps="aggregate 'speeds = sum(speed)' 'lats = sum(lat)' 'gears = sum(gear)' 'latest = max(time)'",
    duckdb={"plain": "SELECT sum(speed) speeds, sum(lat) lats, sum(gear) gears, max(time) latest FROM trips"},
    polars={
        "plain": """trips().select(speeds=col.speed.sum(), lats=col.lat.sum(), gears=col.gear.sum(),
                                   latest=col.time.max())"""
    },
)


def scan(columns: Sequence[str]) -> Job:
    """A sum of every column of numbers, and a max of every other."""
    not_numbers = ("time", "driver", "road", "note", "code_")
    calls = [("max" if name.startswith(not_numbers) else "sum", name) for name in columns]
    sql = ", ".join(f"{function}({name}) {function}_{name}" for function, name in calls)
    expressions = ", ".join(f"{function}_{name}=col.{name}.{function}()" for function, name in calls)
    return Job(
        steps="aggregate " + " ".join(f"'{function}_{name} = {function}({name})'" for function, name in calls),
        duckdb={"plain": f"SELECT {sql} FROM trips"},
        polars=each(f"{{}}.select({expressions})", POLARS_WITH_TIMES),
        goal=Goal(0.5),
    )


VALUES = ("driver", "speed", "lat", "lon", "gear", "road")
PREDICTORS = " + ".join(f"x{number}" for number in range(1, 20))

JOBS = {
    "segment-diff": replace(
        SEGMENT_DIFF, baselines={"Tablesaw": "TablesawJob", "univocity": "UnivocityJob"}, goal=Goal(0.6)
    ),
    "segment-diff-write": Job(
        steps=f"{DIFFERENCES} then write OUTPUT",
        # A partitioned window loses the order of the rows.
        duckdb=DUCKDB_DIFFERENCES | {"window": DUCKDB_DIFFERENCES["window"] + " ORDER BY time"},
        polars=each(
            "{}.select('trip', 'time', 'driver', 'speed', 'speed_d2', 'lat', 'lon', 'gear', 'road')",
            POLARS_DIFFERENCES,
        ),
        output=Output(),
        goal=Goal(0.5),
    ),
    "scan": scan(COLUMNS),
    "filter-write": Job(
        steps="filter 'gear > 0' then write OUTPUT",
        duckdb={"plain": "SELECT * FROM trips WHERE gear > 0"},
        polars={"plain": "trips().filter(col.gear > 0)"},
        output=Output(),
        goal=Goal(0.7),
    ),
    "group": Job(
        steps="aggregate 'n = count()' 'average = mean(speed)' 'spread = sd(speed)' --by driver,road",
        duckdb={
            "plain": "SELECT driver, road, count(*) n, avg(speed) average, stddev(speed) spread FROM trips GROUP BY ALL"
        },
        polars={
            "plain": """trips().group_by('driver', 'road').agg(n=pl.len(), average=col.speed.mean(),
                                                               spread=col.speed.std())"""
        },
        goal=Goal(0.6),
    ),
    "group-many": Job(
        steps="aggregate 'n = count()' 'average = mean(speed)' --by lat,gear then write OUTPUT",
        duckdb={"plain": "SELECT lat, gear, count(*) n, avg(speed) average FROM trips GROUP BY ALL"},
        polars={"plain": "trips().group_by('lat', 'gear').agg(n=pl.len(), average=col.speed.mean())"},
        # The peers are faster for not keeping the order of the groups.
        output=Output(ordered=""),
        goal=Goal(0.8),
    ),
    "sort": Job(
        steps="sort speed:desc trip then write OUTPUT",
        duckdb={"plain": "SELECT * FROM trips ORDER BY speed DESC NULLS LAST, trip"},
        polars={"plain": "trips().sort('speed', 'trip', descending=[True, False], nulls_last=True)"},
        # Nor need their sorts be stable.
        output=Output(ordered="speed,trip"),
        goal=Goal(0.8),
    ),
    "join": Job(
        steps="join OTHER --on driver then aggregate 'average = mean(speed)' --by depot",
        duckdb={"plain": "SELECT depot, avg(speed) average FROM trips JOIN other USING (driver) GROUP BY ALL"},
        polars={"plain": "trips().join(other(), on='driver').group_by('depot').agg(average=col.speed.mean())"},
        inputs=inputs.with_drivers,
        goal=Goal(0.8),
    ),
    "compare": Job(
        steps="compare OTHER --key trip,time --differences OUTPUT",
        duckdb={
            "full join": "SELECT trip, time FROM trips a FULL JOIN other b USING (trip, time) WHERE "
            + " OR ".join(f"a.{name} IS DISTINCT FROM b.{name}" for name in VALUES)
        },
        polars={
            "full join": "trips().join(other(), on=['trip', 'time'], how='full', coalesce=True).filter("
            + " | ".join(f"col.{name}.ne_missing(col.{name}_right)" for name in VALUES)
            + ").select('trip', 'time')"
        },
        inputs=inputs.shuffled_copies,
        output=Output(compared="trip,time", ordered=""),
        status=1,
    ),
    "reread": replace(REREAD, inputs=inputs.saved_files, goal=Goal(1.0)),
    "reread-parquet": replace(REREAD, inputs=inputs.parquet_file),
    "to-parquet": Job(
        steps="write OUTPUT",
        duckdb={"plain": "SELECT * FROM trips"},
        polars=POLARS_WITH_TIMES,
        output=Output(format="parquet"),
    ),
    "logistic": Job(
        steps=f"glm 'y ~ {PREDICTORS}' --family binomial then select term estimate std_error",
        statsmodels={"Logit": "sm.Logit(y, x).fit(disp=False)"},
        inputs=inputs.outcomes,
        tolerance=1e-6,
    ),
    "cursor": replace(
        SEGMENT_DIFF,
        cursors={
            "declared types": Cursor("declared", passes=1, goal=Goal(1.1, OUR_COMMAND)),
            "declared types, and again after reset()": Cursor("declared", passes=2),
            "inferred types": Cursor("inferred", passes=1, goal=Goal(1.0)),
            "inferred types, and again after reset()": Cursor("inferred", passes=2),
        },
    ),
    "start-up": replace(
        SEGMENT_DIFF, goal=Goal(2.0, BARE_JVM, seconds=0.3), trips=Trips("plain", 14), rounds_per_repeat=10
    ),
}


def job_on(trips: Trips, name: str) -> Job:
    """The job for one file, which may have more columns than eight. On other shapes than plain, a tie will do."""
    job = scan(trips.columns()) if name == "scan" else JOBS[name]
    return replace(job, goal=Goal(1.0)) if job.goal and trips.shape != "plain" else job
