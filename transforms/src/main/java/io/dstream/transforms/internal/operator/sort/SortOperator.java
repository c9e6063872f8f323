package io.dstream.transforms.internal.operator.sort;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.step.Projection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stream in the order of some keys. It ends the input's pipeline and its segments, and starts another pipeline. A
 * reset replays the result without sorting again; in a run that expects none, the result is freed as soon as it has been read.
 */
public final class SortOperator {
    private SortOperator() {}

    /** Sorts the columns that a request names. Past its limit, the rows that come out are arbitrary. */
    public static Dstream open(Dstream input, List<SortKey> keys, Request request) {
        return open(input, keys, request, Schema.of(input.schema().fields()), ExternalSorter::sorted);
    }

    /** Sorts likewise, but gives the rows that a function makes of the full sorter. */
    public static Dstream open(
            Dstream input, List<SortKey> keys, Request request, Schema output, Function<ExternalSorter, Dstream> read) {
        Run run = request.run();
        Dstream rows = input.schema().isSegmented()
                ? Projection.unsegmenting(input.schema()).open(input, request)
                : input;
        ExternalSorter sorter = new ExternalSorter(rows.schema(), request.columns(), keys, run);
        MorselOperator intake =
                request.limit() > TopN.MAX_LIMIT ? sorter.intake() : new TopN(rows.schema(), keys, request, sorter);
        return MorselScan.of(output, new Phases(MorselScan.append(rows, intake, run), sorter, read, run), run);
    }

    /** Returns the buffers that one fills for so many columns and keys: each comes back as records and as values. */
    public static long buffers(int columns) {
        return 2 * (columns + 4L);
    }

    private static final class Phases implements StreamSequence {
        /** A stream of no rows, which fills the sorter as it is read, and clears it when it is reset or closed. */
        private final Dstream filling;

        private final ExternalSorter sorter;
        private final Function<ExternalSorter, Dstream> read;
        private final Run run;
        private boolean isFull;
        private @Nullable Dstream result;

        Phases(Dstream filling, ExternalSorter sorter, Function<ExternalSorter, Dstream> read, Run run) {
            this.filling = filling;
            this.sorter = sorter;
            this.read = read;
            this.run = run;
        }

        @Override
        public @Nullable Dstream next() {
            if (result == null) {
                filling.next();
                result = read.apply(sorter);
                isFull = true;
                return result;
            }
            if (!run.mayReset()) {
                closeResult();
                sorter.clear();
                isFull = false;
            }
            return null;
        }

        @Override
        public void rewind() {
            closeResult();
            if (!isFull) {
                filling.reset();
            }
        }

        @Override
        public void close() {
            try (filling) {
                closeResult();
            }
        }

        private void closeResult() {
            if (result != null) {
                result.close();
                result = null;
            }
        }
    }
}
