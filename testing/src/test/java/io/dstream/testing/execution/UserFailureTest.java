package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Failures;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Counter;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.testing.internal.RowSnapshot;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a user's code throws arrives as it is, and the run leaves nothing. */
class UserFailureTest {
    private static final int ROWS = 30;
    private static final long[] FIRST_MIDDLE_LAST = {0, ROWS / 2, ROWS - 1};

    @TempDir
    Path folder;

    private Traces traces;

    @BeforeEach
    void writeInputAndOldOutput() {
        traces = new Traces(folder);
        Numbered.rows(ROWS, 1).into(FileFormat.CSV.sink(folder));
        Numbered.rows(2, 2).into(FileFormat.SAVED.sink(folder));
    }

    @EveryMode
    void inALambdaColumn(Mode mode) {
        onAnyChunk(trap -> spilling(mode).generate("g", Type.INT64, (chunk, out) -> {
            trap.accept(chunk);
            LongStream.range(0, chunk.size()).forEach(out::append);
        }));
    }

    @EveryMode
    void inALambdaFilter(Mode mode) {
        onAnyChunk(
                trap -> read(mode).filter((chunk, rows) -> trap.accept(chunk)).sort("v"));
    }

    @EveryMode
    void inAStepOnTheRightOfAJoin(Mode mode) {
        onAnyChunk(trap -> read(mode).join(read(mode).select("n").then(watching(trap)), "n"));
    }

    @EveryMode
    void inASource(Mode mode) {
        onAnyChunk(trap -> read(mode).select("n").stack(Source.of(new Counter() {
            @Override
            public boolean next() {
                first += 2;
                if (first < ROWS) {
                    trap.accept(chunk());
                }
                return first < ROWS;
            }
        })));
    }

    @EveryMode
    void inASink(Mode mode) {
        for (long row : FIRST_MIDDLE_LAST) {
            for (Throwable failure : failures()) {
                AtomicInteger closes = new AtomicInteger();
                Sink sink = (schema, run) -> new Sink.Writer() {
                    @Override
                    public void write(Chunk chunk) {
                        trap(row, failure).accept(chunk);
                    }

                    @Override
                    public void commit() {
                        throw new AssertionError("committed after a failure");
                    }

                    @Override
                    public void close() {
                        closes.incrementAndGet();
                        throw new IllegalStateException("a second failure must not hide the first");
                    }
                };

                assertArrives(failure, () -> spilling(mode).into(sink));
                assertThat(closes).hasValue(1);
            }
        }
    }

    @EveryMode
    void whileAStepOpens(Mode mode) {
        for (Throwable failure : failures()) {
            Pipeline rows = spilling(mode)
                    .then(schema -> Stage.of(schema, input -> {
                        input.next();
                        throw Failures.rethrow(failure);
                    }));

            assertArrives(failure, rows::open);
        }
    }

    @EveryMode
    void whileAStepCloses(Mode mode) {
        for (Throwable failure : failures()) {
            Dstream rows = spilling(mode)
                    .then(schema -> Stage.of(schema, input -> new Transform(input, schema) {
                        @Override
                        protected void release() {
                            throw Failures.rethrow(failure);
                        }
                    }))
                    .open();
            assertThat(rows.next()).isTrue();

            assertArrives(failure, rows::close);
        }
    }

    @EveryMode
    void aCursorRepeatsItsFailureRatherThanSkipRows(Mode mode) {
        for (Throwable failure : failures()) {
            try (Dstream rows = read(mode).then(watching(trap(0, failure))).open()) {
                assertThatThrownBy(rows::next).isSameAs(failure);
                assertThatThrownBy(rows::next).isSameAs(failure);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void everySinkKeepsItsOldOutput(FileFormat format) {
        Numbered.rows(2, 2).into(format.sink(folder));
        List<?> old = RowSnapshot.chunksOf(format.source(folder));
        Error failure = new StackOverflowError();
        Pipeline rows = Pipeline.from(Numbered.rows(50_000, 1)).then(watching(trap(49_999, failure)));

        assertArrives(failure, () -> rows.with(rows.settings().withThreads(4)).into(format.sink(folder)));
        assertThat(RowSnapshot.chunksOf(format.source(folder))).isEqualTo(old);
    }

    private void onAnyChunk(Function<Consumer<Chunk>, Pipeline> withTrap) {
        for (long row : FIRST_MIDDLE_LAST) {
            for (Throwable failure : failures()) {
                Pipeline rows = withTrap.apply(trap(row, failure));

                assertArrives(failure, () -> rows.into(FileFormat.SAVED.sink(folder)));
                assertThat(FileFormat.SAVED.source(folder).getCol("n").size()).isEqualTo(2);
            }
        }
    }

    private void assertArrives(Throwable failure, ThrowingCallable job) {
        assertThatThrownBy(job).isSameAs(failure);
        assertThat(traces.find()).isEmpty();
    }

    /** The checked one is as Kotlin or Scala would throw it. */
    private static List<Throwable> failures() {
        return List.of(new IllegalArgumentException("mine"), new OutOfMemoryError("mine"), new IOException("mine"));
    }

    private static Consumer<Chunk> trap(long row, Throwable failure) {
        return chunk -> {
            if (LongStream.of(chunk.get("n").asLongs().toArray()).anyMatch(n -> n == row)) {
                throw Failures.rethrow(failure);
            }
        };
    }

    private static Step watching(Consumer<Chunk> trap) {
        return schema -> Stage.of(schema, input -> new Transform(input, schema) {
            @Override
            protected Chunk apply(Chunk chunk) {
                trap.accept(chunk);
                return chunk;
            }
        });
    }

    private Pipeline read(Mode mode) {
        return mode.from(Csv.read(FileFormat.CSV.in(folder)))
                .with(mode.settings().withTempDir(folder));
    }

    private Pipeline spilling(Mode mode) {
        return read(mode).sort("v").sort("n");
    }
}
