"""The jobs, each in our words and in every wording that might be a peer's fastest. A new job is one entry in JOBS."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Cursor:
    """A run of CursorJob, which prints its answer once for each pass."""

    types: str
    passes: int


@dataclass(frozen=True)
class Job:
    # The steps of bin/dstream after `read FILE then`.
    steps: str
    # Queries over `trips`, by the name of the wording.
    duckdb: dict[str, str]
    # Expressions that give a LazyFrame from `trips(**options)`, `col` and `pl`. Each runs on both engines.
    polars: dict[str, str]
    # Whether the result goes to a CSV file instead of stdout.
    writes: bool = False
    # Whether the input is saved beforehand, untimed: by us as a .dstream file, and by Polars as Parquet for the peers.
    rereads: bool = False
    cursors: dict[str, Cursor] = field(default_factory=dict)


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

SEGMENT_DIFF = Job(
    steps=f"{DIFFERENCES} then unsegment then aggregate 'n = count()' 'ss = sum(speed_d2 * speed_d2)'",
    duckdb=each("SELECT count(*) AS n, sum(speed_d2 * speed_d2) AS ss FROM ({})", DUCKDB_DIFFERENCES),
    polars=each("{}.select(n=pl.len(), ss=(col.speed_d2 * col.speed_d2).sum())", POLARS_DIFFERENCES),
)

JOBS = {
    "segment-diff": SEGMENT_DIFF,
    "segment-diff-write": Job(
        steps=DIFFERENCES,
        # A partitioned window loses the order of the rows.
        duckdb=DUCKDB_DIFFERENCES | {"window": DUCKDB_DIFFERENCES["window"] + " ORDER BY time"},
        polars=each(
            "{}.select('trip', 'time', 'driver', 'speed', 'speed_d2', 'lat', 'lon', 'gear', 'road')",
            POLARS_DIFFERENCES,
        ),
        writes=True,
    ),
    "scan": Job(
        steps="""aggregate 'trips = sum(trip)' 'latest = max(time)' 'last_driver = max(driver)' 'speeds = sum(speed)'
                 'lats = sum(lat)' 'lons = sum(lon)' 'gears = sum(gear)' 'last_road = max(road)'""",
        duckdb={
            "plain": """SELECT sum(trip) trips, max(time) latest, max(driver) last_driver, sum(speed) speeds,
                               sum(lat) lats, sum(lon) lons, sum(gear) gears, max(road) last_road FROM trips"""
        },
        polars=each(
            """{}.select(trips=col.trip.sum(), latest=col.time.max(), last_driver=col.driver.max(),
                         speeds=col.speed.sum(), lats=col.lat.sum(), lons=col.lon.sum(), gears=col.gear.sum(),
                         last_road=col.road.max())""",
            {
                "times parsed by the reader": "trips(try_parse_dates=True)",
                "times parsed afterwards": "trips().with_columns(col.time.str.to_datetime('%Y-%m-%dT%H:%M:%S'))",
            },
        ),
    ),
    "filter-write": Job(
        steps="filter 'gear > 0'",
        duckdb={"plain": "SELECT * FROM trips WHERE gear > 0"},
        polars={"plain": "trips().filter(col.gear > 0)"},
        writes=True,
    ),
    "reread": Job(
        steps="aggregate 'speeds = sum(speed)' 'lats = sum(lat)' 'gears = sum(gear)' 'latest = max(time)'",
        duckdb={"plain": "SELECT sum(speed) speeds, sum(lat) lats, sum(gear) gears, max(time) latest FROM trips"},
        polars={
            "plain": """trips().select(speeds=col.speed.sum(), lats=col.lat.sum(), gears=col.gear.sum(),
                                       latest=col.time.max())"""
        },
        rereads=True,
    ),
    "cursor": Job(
        steps=SEGMENT_DIFF.steps,
        duckdb=SEGMENT_DIFF.duckdb,
        polars=SEGMENT_DIFF.polars,
        cursors={
            "declared types": Cursor("declared", passes=1),
            "declared types, and again after reset()": Cursor("declared", passes=2),
            "inferred types": Cursor("inferred", passes=1),
            "inferred types, and again after reset()": Cursor("inferred", passes=2),
        },
    ),
}
