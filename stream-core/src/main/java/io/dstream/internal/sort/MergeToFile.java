package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.SpillFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A merge into one longer run in a file. Each range knows the size of those before it, so they are written side by side. */
final class MergeToFile extends RangeMerge {
    private final SortedRun.Spilled target;

    private MergeToFile(
            List<? extends SortedRun> runs, SortedRun.Spilled target, MergeSizes sizes, int bufferBytes, Run run) {
        super(Schema.of(), List.of(List.copyOf(runs)), sizes, bufferBytes, run);
        this.target = target;
    }

    /** Merges some runs to the end of a file, and returns the result. */
    static SortedRun.Spilled merge(
            List<? extends SortedRun> runs, SpillFile file, MergeSizes sizes, int bufferBytes, Run run) {
        long recordBytes = 0;
        long sampleBytes = 0;
        for (SortedRun part : runs) {
            recordBytes += part.recordBytes();
            sampleBytes += part.sampleBytes();
        }
        SortedRun.Spilled merged =
                new SortedRun.Spilled(file, file.allot(recordBytes + sampleBytes), recordBytes, sampleBytes);
        try (Dstream noRows = MorselScan.of(new MergeToFile(runs, merged, sizes, bufferBytes, run), run)) {
            noRows.next();
        }
        return merged;
    }

    @Override
    public Reader newReader() {
        return new Writing();
    }

    private final class Writing extends RangeReader {
        private RowPage records = new RowPage();
        private RowPage samples = new RowPage();

        @Override
        public @Nullable Chunk output() {
            records.clear();
            samples.clear();
            records.reserve(page.used, sizes.largeRangeBytes());
            sort(0).copyTo(records, samples, bytesBefore);
            target.file().write(target.start() + bytesBefore, records);
            target.file().write(target.samplesStart() + range().sampleBytesBefore(), samples);
            return null;
        }

        @Override
        void dropBuffers() {
            records = new RowPage();
            samples = new RowPage();
        }
    }
}
