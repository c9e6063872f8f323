package io.dstream.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Workers;
import io.dstream.testing.fixture.Counter;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.ChunkFilter;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each promise of the contract catches a source that breaks it. */
class BrokenContractTest {
    /** Hands out a cursor as its scan, with nothing in between to mend it. */
    private record Bare(Function<Request, Dstream> scans) implements Source {
        @Override
        public Schema schema() {
            return Counter.SCHEMA;
        }

        @Override
        public Dstream scan(Request request) {
            return scans.apply(request);
        }

        @Override
        public int chunkSize() {
            return 2;
        }
    }

    private static void assertBreaks(Contract promise, Source source) {
        promise.check(Typed.everyType("LMH"));
        assertThatThrownBy(() -> promise.check(source))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(promise.name());
    }

    @Test
    void aSchemaThatChanges() {
        assertBreaks(Contract.SCHEMA_BEFORE_NEXT, new Bare(request -> new Counter() {
            @Override
            public Chunk chunk() {
                return Chunk.of(Schema.of(new Field("n", Type.INT8)), Column.of(Type.INT8, 1));
            }
        }));
    }

    @Test
    void aWrappedCursorKeepsEveryPromiseUnlessItIsAtFault() {
        Contract.checkSource(Source.of(new Counter()));
        Contract.checkSource(Pipeline.from(Source.of(new Counter())).filter("n > 1"));
        assertBreaks(Contract.NUM_OBS, Source.of(new Counter() {
            @Override
            public long numObs() {
                return 7;
            }
        }));
    }

    @Test
    void anEmptyChunk() {
        assertBreaks(Contract.NO_EMPTY_CHUNK, new Bare(request -> new Counter() {
            @Override
            public Chunk chunk() {
                return first == 2 ? Chunk.empty(SCHEMA) : super.chunk();
            }
        }));
    }

    @Test
    void chunksOfAnotherSize() {
        assertBreaks(Contract.PROMISED_CHUNKS, new Source() {
            @Override
            public Schema schema() {
                return Counter.SCHEMA;
            }

            @Override
            public Dstream scan(Request request) {
                return new Counter();
            }

            @Override
            public Dstream open() {
                return new Counter();
            }
        });
    }

    @Test
    void aColumnLeftOutThatWasAskedFor() {
        Step readsTooLittle = input -> new ScanStage() {
            @Override
            public Schema schema() {
                return input;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return wanted.get(0, wanted.cardinality());
            }

            @Override
            public Dstream open(Dstream rows, Request request) {
                return rows;
            }
        };
        assertBreaks(
                Contract.ANY_COLUMN_ALONE, Pipeline.from(Typed.everyType("LM")).then(readsTooLittle));
    }

    @Test
    void aCountOfTheRowsSoFar() {
        assertBreaks(Contract.NUM_OBS, new Bare(request -> new Counter() {
            @Override
            public long numObs() {
                return first;
            }
        }));
    }

    @Test
    void aResetThatWorksOnlyAtTheEnd() {
        assertBreaks(Contract.RESET_REPLAYS, new Bare(request -> new Counter() {
            @Override
            public void reset() {
                first = first > 4 ? -2 : first;
            }
        }));
    }

    @Test
    void aSharedCursor() {
        Counter shared = new Counter();
        assertBreaks(Contract.INDEPENDENT_CURSORS, new Bare(request -> {
            shared.reset();
            return shared;
        }));
    }

    @Test
    void aThreadThatRunsOn() {
        Semaphore stop = new Semaphore(0);
        try {
            assertBreaks(Contract.CLOSE_STOPS_THREADS, new Bare(request -> {
                new Thread(stop::acquireUninterruptibly, Workers.THREAD_NAME).start();
                return new Counter();
            }));
        } finally {
            stop.release(Integer.MAX_VALUE);
        }
    }

    @Test
    void aFileLeftOpen(@TempDir Path folder) throws IOException {
        assumeTrue(ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean);
        Path file = Files.createFile(folder.resolve("empty"));
        List<InputStream> leaked = new ArrayList<>();
        assertBreaks(Contract.CLOSE_FREES_FILES, new Bare(request -> {
            try {
                leaked.add(Files.newInputStream(file));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            return new Counter();
        }));
        for (InputStream stream : leaked) {
            stream.close();
        }
    }

    @Test
    void aStepThatWritesIntoItsInput() {
        ChunkFilter scribbles = (chunk, rows) -> chunk.get("v").asStrings().bytes()[0] = 'x';

        assertThatThrownBy(() -> checkStep(rows -> rows.filter(scribbles))).hasMessageContaining("changed its input");
    }

    @Test
    void aStepThatLeavesItsInputOpen() {
        Step neverCloses = input -> Stage.of(input, rows -> new Transform(rows, input) {
            @Override
            protected void release() {}
        });

        assertThatThrownBy(() -> checkStep(rows -> rows.then(neverCloses))).hasMessageContaining("left open");
    }

    private static void checkStep(UnaryOperator<Pipeline> step) {
        // Chunks of one row are views of the frame, where longer ones would be copies.
        Contract.checkStep(Mode.all().get(2), Typed.column(Type.STRING, "a", "b"), step);
    }
}
