package io.dstream.internal.sort;

import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageCursor;
import io.dstream.internal.spill.SpillFile;
import java.util.List;

/** Records in the order of their keys, and their {@link Samples} in the same order. */
interface SortedRun {
    long recordBytes();

    long sampleBytes();

    RowPageCursor readRecords(int bufferBytes);

    RowPageCursor readSamples(int bufferBytes);

    /** A sorted page. */
    record InMemory(RowPage records, RowPage samples, int longestRecord) implements SortedRun {
        long heldBytes() {
            return (long) records.bytes.length + samples.bytes.length;
        }

        @Override
        public long recordBytes() {
            return records.used;
        }

        @Override
        public long sampleBytes() {
            return samples.used;
        }

        @Override
        public RowPageCursor readRecords(int bufferBytes) {
            return RowPageCursor.over(List.of(records));
        }

        @Override
        public RowPageCursor readSamples(int bufferBytes) {
            return RowPageCursor.over(List.of(samples));
        }
    }

    /** A part of a file, in which the samples follow the records. */
    record Spilled(SpillFile file, long start, long recordBytes, long sampleBytes) implements SortedRun {
        /** Samples are far fewer than records, so their buffer is this many times smaller. */
        private static final int SMALLER_BUFFER = 8;

        long samplesStart() {
            return start + recordBytes;
        }

        @Override
        public RowPageCursor readRecords(int bufferBytes) {
            return file.read(start, samplesStart(), bufferBytes);
        }

        @Override
        public RowPageCursor readSamples(int bufferBytes) {
            return file.read(samplesStart(), samplesStart() + sampleBytes, bufferBytes / SMALLER_BUFFER);
        }
    }
}
