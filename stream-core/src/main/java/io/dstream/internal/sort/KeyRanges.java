package io.dstream.internal.sort;

import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageCursor;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Divides sorted runs into ranges of about equal size, by merging their samples. Records are ordered by key, then by run, and then
 * by position, so a range may end amid equal keys.
 */
final class KeyRanges {
    private final MergeSizes sizes;
    private final PriorityQueue<Head> heads = new PriorityQueue<>();
    private long sampleBytesSoFar;
    private boolean hasEnded;

    /**
     * The records after those of the range before, up to one that is named.
     *
     * @param lastKey its key, which is empty if the range takes all that are left
     * @param lastRun the run that it lies in
     * @param end where it ends in that run
     * @param likelyBytes an estimate of the range's size
     * @param sampleBytesBefore the size of the samples of all earlier ranges
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Range(long[] lastKey, int lastRun, long end, long likelyBytes, long sampleBytesBefore) {}

    KeyRanges(List<? extends SortedRun> runs, MergeSizes sizes, int bufferBytes) {
        this.sizes = sizes;
        for (int run = 0; run < runs.size(); run++) {
            offer(new Head(run, runs.get(run).readSamples(bufferBytes)));
        }
    }

    /** Returns the next range, or null if there is none. */
    @Nullable
    Range next() {
        if (hasEnded) {
            return null;
        }
        long before = sampleBytesSoFar;
        long bytes = 0;
        while (!heads.isEmpty()) {
            Head head = heads.remove();
            byte[] page = head.samples.bytes;
            int sample = head.samples.record;
            bytes += Math.max(Samples.lengthOfOriginal(page, sample), sizes.sampleSpacing());
            Range range = bytes < sizes.rangeBytes()
                    ? null
                    : new Range(head.key(), head.run, Samples.endOfOriginal(page, sample), bytes, before);
            sampleBytesSoFar += RowPage.length(page, sample);
            head.samples.record += RowPage.length(page, sample);
            offer(head);
            if (range != null) {
                return range;
            }
        }
        hasEnded = true;
        return new Range(new long[0], Integer.MAX_VALUE, 0, bytes, before);
    }

    private void offer(Head head) {
        if (head.samples.hasRecord()) {
            head.firstWord = head.word(0);
            heads.add(head);
        }
    }

    /** The next sample of a run. */
    private static final class Head implements Comparable<Head> {
        final int run;
        final RowPageCursor samples;
        long firstWord;

        Head(int run, RowPageCursor samples) {
            this.run = run;
            this.samples = samples;
        }

        int words() {
            return RowPage.keyWords(samples.bytes, samples.record);
        }

        long word(int index) {
            return RowPage.keyWord(samples.bytes, samples.record, index);
        }

        long[] key() {
            long[] key = new long[words()];
            for (int index = 0; index < key.length; index++) {
                key[index] = word(index);
            }
            return key;
        }

        @Override
        public int compareTo(Head other) {
            int order = Long.compare(firstWord, other.firstWord);
            if (order == 0) {
                order = RowPage.compareKeys(samples.bytes, samples.record, other.samples.bytes, other.samples.record);
            }
            return order != 0 ? order : run - other.run;
        }
    }
}
