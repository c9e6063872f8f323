package io.dstream.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.codec.ReadAheadBuffer;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.MemoryBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MorselScanTest {
    private static final Schema NUMBERS = Schema.of(new Field("n", Type.INT64));
    private static final int ROWS = 3000;
    private static final int KEYS = 13;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16, 64})
    void eachKeyMeetsItsRowsInOrderThoughAnEarlierOperatorGivesPieces(int threads) {
        List<Long> expected = new ArrayList<>();
        long[] sums = new long[KEYS];
        for (long n = 0; n < ROWS; n++) {
            for (int copy = 0; copy < copies(n); copy++) {
                sums[(int) (n % KEYS)] += n;
                expected.add(sums[(int) (n % KEYS)]);
            }
        }

        inRun(threads, run -> {
            Dstream repeated = MorselScan.append(count(0, ROWS, run), new Repeat(MorselScanTest::copies), run);
            try (Dstream rows = MorselScan.append(repeated, new RunningSums(), run)) {
                assertThat(read(rows, new ArrayList<>())).isEqualTo(expected);
                for (int chunks = 0; chunks < 40; chunks += 7) {
                    rows.reset();
                    for (int chunk = 0; chunk < chunks; chunk++) {
                        assertThat(rows.next()).isTrue();
                    }
                }
                rows.reset();
                assertThat(read(rows, new ArrayList<>())).isEqualTo(expected);
            }
        });
    }

    private static int copies(long n) {
        return n / 100 % 3 == 1 ? 0 : (int) (n % 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16, 64})
    void theFirstBadRowFailsAfterTheRowsBeforeItAndIsCountedAmongThoseThatReachItsOperator(int threads) {
        inRun(threads, run -> {
            Dstream early = MorselScan.append(count(0, ROWS, run), failingFrom(2003), run);
            Dstream doubled = MorselScan.append(early, new Repeat(n -> 2), run);
            List<Long> seen = new ArrayList<>();
            try (Dstream rows = MorselScan.append(doubled, failingFrom(2002), run)) {
                assertThatThrownBy(() -> read(rows, seen)).hasMessage("row 4005, n: too large");
            }
            assertThat(seen)
                    .isEqualTo(LongStream.range(0, 4004)
                            .map(row -> row / 2)
                            .boxed()
                            .toList());
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16})
    void anOperatorCarriesItsStateOverASequenceOfStreams(int threads) {
        inRun(threads, run -> {
            Deque<Dstream> parts =
                    new ArrayDeque<>(List.of(count(0, 1000, run), count(0, 0, run), count(1000, ROWS, run)));
            StreamSequence sequence = new StreamSequence() {
                @Override
                public Dstream next() {
                    return parts.poll();
                }

                @Override
                public void rewind() {}

                @Override
                public void close() {}
            };
            try (Dstream whole = MorselScan.append(count(0, ROWS, run), new RunningSums(), run);
                    Dstream joined = MorselScan.append(MorselScan.of(NUMBERS, sequence, run), new RunningSums(), run)) {
                assertThat(read(joined, new ArrayList<>())).hasSize(ROWS).isEqualTo(read(whole, new ArrayList<>()));
            }
        });
    }

    @Test
    void readingAheadLeavesTheChunkAtHandAndTheRestAsTheyWere() {
        inRun(4, run -> {
            MorselScan source = count(0, ROWS, run);
            try (Dstream rows = MorselScan.append(source, failingFrom(ROWS), run)) {
                rows.next();
                source.readAhead(schema -> new ReadAheadBuffer(schema, new AtTheEnd(), run));
                List<Long> seen = new ArrayList<>();
                add(rows.chunk(), seen);
                assertThat(read(rows, seen))
                        .isEqualTo(LongStream.range(0, ROWS).boxed().toList());
            }
        });
    }

    private record AtTheEnd() implements ReadAheadBuffer.Progress {
        @Override
        public double shareRead() {
            return 1;
        }

        @Override
        public long bytesWorthKeeping() {
            return 0;
        }
    }

    private static void inRun(int threads, Consumer<Run> test) {
        Driver.run(Settings.defaults().withThreads(threads), run -> {
            test.accept(run);
            return true;
        });
    }

    private static List<Long> read(Dstream rows, List<Long> seen) {
        while (rows.next()) {
            add(rows.chunk(), seen);
        }
        return seen;
    }

    private static void add(Chunk chunk, List<Long> seen) {
        for (int row = 0; row < chunk.size(); row++) {
            seen.add(value(chunk, row));
        }
    }

    private static long value(Chunk chunk, int row) {
        return chunk.column(0).asLongs().get(row);
    }

    private static Chunk chunk(LongStream values) {
        return Chunk.of(NUMBERS, Column.of(Type.INT64, values.boxed().toArray()));
    }

    private static MorselOperator failingFrom(long bad) {
        return new RowOperator(NUMBERS, () -> rows -> {
            for (int row = 0; row < rows.size(); row++) {
                if (value(rows, row) >= bad) {
                    throw new RowException(row, "n", "too large");
                }
            }
            return rows;
        });
    }

    /** Counts in morsels of seven rows. */
    private static MorselScan count(long first, long end, Run run) {
        return MorselScan.of(
                new MorselSource() {
                    private long next = first;

                    @Override
                    public Schema schema() {
                        return NUMBERS;
                    }

                    @Override
                    public int lanes() {
                        return MemoryBudget.of(run).ringSlots();
                    }

                    @Override
                    public Reader newReader() {
                        return new Reader() {
                            private long from;

                            @Override
                            public boolean claim() {
                                from = next;
                                next += 7;
                                return from < end;
                            }

                            @Override
                            public Chunk output() {
                                return chunk(LongStream.range(from, Math.min(from + 7, end)));
                            }
                        };
                    }

                    @Override
                    public void rewind() {
                        next = first;
                    }
                },
                run);
    }

    /** Gives a piece for each row, with its copies. */
    private record Repeat(LongToIntFunction copies) implements MorselOperator {
        @Override
        public Schema schema() {
            return NUMBERS;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private Chunk input;
                private int row;

                @Override
                public void prepare(Chunk rows) {
                    input = rows;
                    row = 0;
                }

                @Override
                public Chunk output() {
                    long n = value(input, row++);
                    return chunk(LongStream.generate(() -> n).limit(copies.applyAsInt(n)));
                }

                @Override
                public boolean hasMore() {
                    return row < input.size();
                }
            };
        }
    }

    /** Sums the numbers with the same remainder so far, in a turn for each remainder. */
    private static final class RunningSums implements MorselOperator {
        private final long[] sums = new long[KEYS];

        @Override
        public Schema schema() {
            return NUMBERS;
        }

        @Override
        public int turns() {
            return KEYS;
        }

        @Override
        public void rewind() {
            Arrays.fill(sums, 0);
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private long[] values;
                private long[] results;

                @Override
                public void prepare(Chunk rows) {
                    values = IntStream.range(0, rows.size())
                            .mapToLong(row -> value(rows, row))
                            .toArray();
                    results = new long[values.length];
                }

                @Override
                public boolean needsTurn(int turn) {
                    return Arrays.stream(values).anyMatch(n -> n % KEYS == turn);
                }

                @Override
                public void takeTurn(int turn) {
                    for (int row = 0; row < values.length; row++) {
                        if (values[row] % KEYS == turn) {
                            sums[turn] += values[row];
                            results[row] = sums[turn];
                        }
                    }
                }

                @Override
                public Chunk output() {
                    return chunk(Arrays.stream(results));
                }
            };
        }
    }
}
