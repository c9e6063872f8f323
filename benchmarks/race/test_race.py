"""Run in benchmarks/, as python3 -m unittest. These need neither the peers nor a build."""

import unittest

from race import suite
from race.answers import first_difference
from race.tables import names_in

EXPECTED = "key,n,mean,day\na,1,0.5,2026-01-01 00:00:00\nb,2,,2026-01-02 00:00:00\n"
REVERSED = "key,n,mean,day\nb,2.0,,2026-01-02T00:00:00\na,1,0.5000000000000001,2026-01-01T00:00:00.000\n"


class AnswersTest(unittest.TestCase):
    def test_spelling_and_order_of_rows_do_not_count(self) -> None:
        self.assertIsNone(first_difference(EXPECTED, REVERSED, 1e-9))

    def test_order_counts_in_ordered_columns(self) -> None:
        self.assertIsNotNone(first_difference(EXPECTED, REVERSED, 1e-9, ordered=["key"]))

    def test_any_other_change_counts(self) -> None:
        changes = [("mean", "sum"), ("0.5", "0.500001"), (",,", ",0,"), ("\nb", "\nB"), ("-02", "-03"), (EXPECTED, "")]
        for old, new in changes:
            with self.subTest(new):
                self.assertIsNotNone(first_difference(EXPECTED, EXPECTED.replace(old, new), 1e-9))

    def test_only_compared_columns_count(self) -> None:
        self.assertIsNone(first_difference("a,b\n1,2\n", "a,b\n1,3\n", 1e-9, compared=["a"]))
        self.assertIsNotNone(first_difference("a,b\n1,2\n", "a,b\n1,3\n", 1e-9, compared=["b"]))

    def test_integers_have_no_tolerance(self) -> None:
        self.assertIsNotNone(first_difference("n\n1000000000000\n", "n\n1000000000001\n", 1e-9))


class SuiteTest(unittest.TestCase):
    def test_every_job_has_a_peer_that_reads_the_same_tables(self) -> None:
        for job in suite.load():
            with self.subTest(str(job)):
                self.assertIn(job.kind, suite.SERIAL_GOALS)
                self.assertTrue(job.duckdb or job.polars or job.statsmodels)
                for wording in [*job.duckdb.values(), *job.polars.values()]:
                    self.assertEqual({*names_in(wording)}, {*names_in(job.java or job.dstream)})

    def test_family_that_is_like_another_has_its_jobs_with_its_own_goal_and_format(self) -> None:
        text, parquet = suite.select(suite.load(), ["tpch/q6", "tpch-parquet/q6"])

        self.assertEqual(parquet.dstream, text.dstream)
        self.assertEqual((text.format, text.goal.mean), ("csv", 0.5))
        self.assertEqual((parquet.format, parquet.goal.mean), ("duckdb.parquet", 0.8))
