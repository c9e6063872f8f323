package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Cancellation;
import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.RecordSource;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapSegmentsTest {
    private static final String TABLE = "k,v\na,1\na,2\nb,3\n,4\n,5\n,6\na,7\n";
    private static final Settings FOUR_THREADS = Settings.defaults().withThreads(4);

    private record Total(long n, long sum) {}

    private record Item(long i) {}

    private static Total total(Chunk segment) {
        return new Total(
                segment.size(),
                LongStream.of(segment.get("v").asLongs().toArray()).sum());
    }

    private static long first(Chunk segment) {
        return segment.get("v").asLongs().get(0);
    }

    private static void countToFirst(Chunk segment, Consumer<Item> out) {
        LongStream.range(1, first(segment)).mapToObj(Item::new).forEach(out);
    }

    private static Pipeline numbers(int rows) {
        return Pipeline.from(DataFrame.builder()
                        .add("v", LongStream.range(0, rows).toArray())
                        .build())
                .with(FOUR_THREADS);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException stopped) {
            throw new AssertionError(stopped);
        }
    }

    @EveryMode
    void eachSegmentGivesARowThatItsKeysLead(Mode mode) {
        Pipeline totals = mode.csv(TABLE).segment("k").mapSegments(Total.class, MapSegmentsTest::total);

        assertRows(totals, "k,n,sum\na,2,3\nb,1,3\n,3,15\na,1,7\n");
        assertRows(totals.aggregate("sum = sum(sum)"), "sum\n28\n");
    }

    @EveryMode
    void theRowsOfASegmentStayOne(Mode mode) {
        Pipeline items = mode.csv(TABLE).segment("k").flatMapSegments(Item.class, MapSegmentsTest::countToFirst);

        assertRows(items.head(3), "k,i\nb,1\nb,2\n,1\n");
        assertRows(items.aggregate("n = count()"), "k,n\nb,2\n,3\na,6\n");
    }

    @Test
    void nullGivesNoRowAndAComponentReplacesAKey() {
        record Named(int size, String k) {}
        Pipeline named = Pipeline.from(Csv.parse(TABLE))
                .segment("k")
                .mapSegments(Named.class, rows -> rows.size() == 1 ? null : new Named(rows.size(), "x"));

        assertRows(named, "size,k\n2,x\n3,x\n");
    }

    @Test
    void segmentsAreRequired() {
        assertThatThrownBy(numbers(3).mapSegments(Total.class, MapSegmentsTest::total)::memCopy)
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("segment(keys)");
    }

    @Test
    void tinyAndLargeSegmentsAgreeWithAnAggregateUnderAnyBudget() {
        for (long memory : new long[] {4 << 20, 256 << 20}) {
            Pipeline segments = numbers(200_000)
                    .mutate("k = cast(case when v % 50000 < 30000 then -(v // 50000) - 1 else v // 3 end as string)")
                    .segment("k")
                    .with(FOUR_THREADS.withMemory(memory));

            assertSameRows(
                    segments.mapSegments(Total.class, MapSegmentsTest::total),
                    segments.aggregate("n = count()", "sum = sum(v)"));
        }
    }

    @Test
    void aFewSegmentsOfOneChunkRunSideBySide() {
        CountDownLatch all = new CountDownLatch(4);
        Pipeline met = numbers(8).sizeChunk(2).mapSegments(Item.class, segment -> {
            all.countDown();
            await(all);
            return new Item(first(segment));
        });

        assertRows(met.memCopy(), "i\n0\n2\n4\n6\n");
    }

    @Test
    void theFirstFailureComesAfterItsRowsThoughALaterOneWasThrownEarlier() {
        RuntimeException early = new IllegalStateException("second segment");
        CountDownLatch laterHasFailed = new CountDownLatch(1);
        Pipeline failing = numbers(4).sizeChunk(1).mapSegments(Item.class, segment -> {
            if (first(segment) == 1) {
                await(laterHasFailed);
                throw early;
            } else if (first(segment) == 2) {
                laterHasFailed.countDown();
                throw new IllegalStateException("third segment");
            }
            return new Item(first(segment));
        });

        assertThatThrownBy(failing::memCopy).isSameAs(early);
        assertRows(failing.head(1), "i\n0\n");
    }

    @EveryMode
    void aSegmentThatABadRowCutsShortIsNotShown(Mode mode) {
        Pipeline totals = mode.csv(TABLE)
                .mutate("w = cast(v * 50 as uint8)")
                .segment("k")
                .mapSegments(Total.class, MapSegmentsTest::total);
        List<Long> sums = new ArrayList<>();

        assertThatThrownBy(() -> totals.sizeChunk(1).records(Total.class).forEach(row -> sums.add(row.sum())))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 6");
        assertThat(sums).containsExactly(3L, 3L);
    }

    @Test
    void aValueThatDoesNotFitFailsAtItsSegmentEvenIfThatIsCaught() {
        record Count(long i, BigInteger count) {}
        Pipeline counts = numbers(6).sizeChunk(2).flatMapSegments(Count.class, (segment, out) -> {
            try {
                out.accept(new Count(1, BigInteger.valueOf(2 - first(segment))));
            } catch (DataException ignored) {
                // A function cannot hide it.
            }
        });

        assertThatThrownBy(counts::memCopy).hasMessageContainingAll("row 5", "\"count\"", "-2");
    }

    @Test
    void manyResultsSpillAndStayInOrder() {
        Pipeline expanded = numbers(4)
                .with(FOUR_THREADS.withMemory(1 << 20))
                .sizeChunk(1)
                .flatMapSegments(
                        Item.class,
                        (segment, out) -> LongStream.range(0, 50_000)
                                .forEach(row -> out.accept(new Item(first(segment) * 50_000 + row))));

        assertSameRows(expanded.unsegment().rename("i", "v"), numbers(200_000));
    }

    @Test
    void aSegmentMustFitTheBudget() {
        Pipeline whole = numbers(100_000).with(FOUR_THREADS.withMemory(1 << 20)).sizeChunk(100_000);

        assertThatThrownBy(whole.mapSegments(Total.class, MapSegmentsTest::total)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("One segment");
    }

    @Test
    void itRunsOnlyALittleAheadOfItsReaderAndStopsWhenClosed() {
        AtomicLong calls = new AtomicLong();
        Pipeline items =
                numbers(100_000).sizeChunk(1).mapSegments(Item.class, rows -> new Item(calls.incrementAndGet()));

        try (Dstream cursor = items.sizeChunk(1).open()) {
            assertThat(cursor.next()).isTrue();
        }

        assertThat(calls.get()).isBetween(1L, 100L);
    }

    @Test
    void aTimeInNanosecondsCanBeGivenBack() {
        record Event(String user, @Nullable Instant at) {}
        List<Event> events = List.of(new Event("a", Instant.ofEpochSecond(1, 123_456_789)));
        Pipeline firsts = Pipeline.from(RecordSource.of(Event.class, events))
                .segment("user")
                .mapSegments(
                        Event.class,
                        rows -> new Event("a", (Instant) rows.get("at").getObject(0)));

        assertThat(firsts.records(Event.class)).isEqualTo(events);
    }

    @Test
    void cancellingStopsItAtTheNextSegment() {
        Cancellation cancellation = new Cancellation();
        AtomicLong calls = new AtomicLong();
        Pipeline items = numbers(100_000)
                .with(Settings.defaults().withThreads(1).withCancellation(cancellation))
                .sizeChunk(1)
                .mapSegments(Item.class, rows -> {
                    if (calls.incrementAndGet() == 50_000) {
                        cancellation.cancel();
                    }
                    return null;
                });

        assertThatThrownBy(items::memCopy).hasMessageContaining("cancel");
        assertThat(calls).hasValue(50_000);
    }

    @Test
    void theFunctionMeetsEachSegmentOnceAndWithTrueTypes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("late.csv"), "v\n" + "1\n".repeat(999_999) + "0.5\n");
        AtomicLong rows = new AtomicLong();
        Pipeline sizes = Pipeline.from(Csv.read(file)).sizeChunk(1000).mapSegments(Item.class, segment -> {
            rows.addAndGet(segment.get("v").type().isFloat() ? segment.size() : -1);
            return new Item(segment.size());
        });

        assertRows(sizes.center("i").aggregate("top = max(i)").memCopy(), "top\n0.0\n");
        assertThat(rows).hasValue(1_000_000);
    }

    @Test
    void bothKeepTheContract() {
        DataFrame table = Csv.parse(TABLE).memCopy();
        for (Mode mode : List.of(Mode.all().get(0), Mode.all().get(Mode.all().size() - 1))) {
            Contract.checkStep(mode, table, rows -> rows.segment("k").mapSegments(Total.class, MapSegmentsTest::total));
            Contract.checkStep(
                    mode, table, rows -> rows.segment("k").flatMapSegments(Item.class, MapSegmentsTest::countToFirst));
        }
    }
}
