package io.dstream.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.testing.internal.RowSnapshot;
import io.dstream.testing.internal.WrappedScans;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Transform;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * The promises that every source and every step keeps. Check them with {@link #checkSource} or {@link #checkStep}, on a
 * small table of several chunks, while no other test runs: threads and open files are counted for the whole process.
 */
public enum Contract {
    /** The schema and the names are known before {@code next()}, and every chunk has them. */
    SCHEMA_BEFORE_NEXT,
    /** No chunk is empty, from a scan or from a cursor, and the end stays the end. */
    NO_EMPTY_CHUNK,
    /** A cursor gives the rows of a scan, in chunks of the source's size or in whole segments. */
    PROMISED_CHUNKS,
    /** A scan for one column gives the same values as a scan for all. */
    ANY_COLUMN_ALONE,
    /** {@code numObs()} is -1 or the row count, and is the row count from the end of the first pass on. */
    NUM_OBS,
    /** {@code reset()} replays the same rows, from any point and any number of times. */
    RESET_REPLAYS,
    /** Two cursors that are open at once do not affect each other. A source from {@link Source#of} refuses the second. */
    INDEPENDENT_CURSORS,
    /** {@code close()} stops the threads, at any point, and may be repeated. */
    CLOSE_STOPS_THREADS,
    /** {@code close()} frees the files, at any point. It is checked on Linux and macOS. */
    CLOSE_FREES_FILES;

    /** Asserts that a source keeps every promise. */
    public static void checkSource(Source source) {
        for (Contract promise : values()) {
            promise.check(source);
        }
    }

    /** Asserts that steps keep every promise, close their input, and leave its values as they were. */
    public static void checkStep(Mode mode, DataFrame input, UnaryOperator<Pipeline> steps) {
        List<List<RowSnapshot>> before = RowSnapshot.chunksOf(input);
        AtomicInteger openScans = new AtomicInteger();
        Source watched = new WrappedScans(mode.from(input), scan -> {
            openScans.incrementAndGet();
            return new Transform(scan, scan.schema()) {
                @Override
                protected void release() {
                    openScans.decrementAndGet();
                    super.release();
                }
            };
        });
        Pipeline pipeline = steps.apply(Pipeline.from(watched));
        RowSnapshot.chunksOf(pipeline);
        assertEquals(before, RowSnapshot.chunksOf(input), "The step changed its input");
        checkSource(pipeline);
        // Counted within a run, whose end closes what a user's step did not.
        int leftOpen = Driver.run(pipeline.settings(), run -> {
            try (Dstream rows = pipeline.scan(Request.all(pipeline, run))) {
                StreamChecks.advance(rows, Integer.MAX_VALUE);
            }
            return openScans.get();
        });
        assertEquals(0, leftOpen, "Scans of the input that the step left open");
    }

    /** Asserts that a source keeps this promise. */
    public void check(Source source) {
        StreamChecks streams = new StreamChecks(source);
        Runnable check = switch (this) {
            case SCHEMA_BEFORE_NEXT -> streams::schemaBeforeNext;
            case NO_EMPTY_CHUNK -> streams::noEmptyChunk;
            case PROMISED_CHUNKS -> streams::promisedChunks;
            case ANY_COLUMN_ALONE -> streams::anyColumnAlone;
            case NUM_OBS -> streams::numObs;
            case RESET_REPLAYS -> streams::resetReplays;
            case INDEPENDENT_CURSORS -> streams::independentCursors;
            case CLOSE_STOPS_THREADS -> () -> LeakChecks.threads(source);
            case CLOSE_FREES_FILES -> () -> LeakChecks.files(source);
        };
        try {
            check.run();
        } catch (AssertionError broken) {
            fail(this + " is broken: " + broken.getMessage(), broken);
        }
    }
}
