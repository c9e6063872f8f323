package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last merges of two sorts, cut at the same keys. It gives no rows, but hands those of each range to a job. */
final class MergeToPairs extends RangeMerge {
    /** A lane holds each column of both sides, and its job holds copies. With their rows, those take as much as so many buffers. */
    private static final long BUFFERS_FOR_COLUMN = 30;

    private final SortedRows left;
    private final SortedRows right;
    private final boolean skipsTwins;
    private final Supplier<RangePairJob> newJob;

    MergeToPairs(SortedRows left, SortedRows right, boolean skipsTwins, Supplier<RangePairJob> newJob, Run run) {
        super(
                Schema.of(),
                List.of(left.runs(), right.runs()),
                sizesOf(left, right, run),
                Math.min(left.bufferBytes(), right.bufferBytes()),
                run);
        this.left = left;
        this.right = right;
        this.skipsTwins = skipsTwins;
        this.newJob = newJob;
    }

    private static MergeSizes sizesOf(SortedRows left, SortedRows right, Run run) {
        MergeSizes coarser =
                left.sizes().sampleSpacing() > right.sizes().sampleSpacing() ? left.sizes() : right.sizes();
        int lanes = MemoryBudget.of(run)
                .ringSlots(BUFFERS_FOR_COLUMN * left.layout().columnCount());
        return new MergeSizes(Math.min(coarser.lanes(), lanes), coarser.rangeBytes(), coarser.sampleSpacing());
    }

    @Override
    public Reader newReader() {
        return new Pairing();
    }

    /** Tells whether a record is neither the first nor the last, and the only one with its key. */
    private static boolean isAlone(byte[] bytes, int[] records, int index, int size) {
        return index > 0
                && index + 1 < size
                && compareKeys(bytes, records[index - 1], records[index]) != 0
                && compareKeys(bytes, records[index], records[index + 1]) != 0;
    }

    private static int compareKeys(byte[] bytes, int record, int other) {
        return RowPage.compareKeys(bytes, record, bytes, other);
    }

    private static boolean areIdentical(byte[] bytes, int record, int other) {
        return Arrays.equals(
                bytes,
                record + RowPage.HEADER_BYTES,
                record + RowPage.length(bytes, record),
                bytes,
                other + RowPage.HEADER_BYTES,
                other + RowPage.length(bytes, other));
    }

    private final class Pairing extends RangeReader {
        private RowPageDecoder leftDecoder = left.newDecoder();
        private RowPageDecoder rightDecoder = right.newDecoder();
        private RangePairJob job = newJob.get();
        private int leftCount;
        private int rightCount;

        @Override
        public @Nullable Chunk output() {
            PageSorter lefts = sort(0);
            PageSorter rights = sort(1);
            leftCount = lefts.size();
            rightCount = rights.size();
            left.unread().complete(leftCount);
            right.unread().complete(rightCount);
            if (skipsTwins) {
                dropTwins(page.bytes, lefts.records(), rights.records());
            }
            job.prepare(
                    leftDecoder.decode(page.bytes, lefts.records(), 0, leftCount),
                    rightDecoder.decode(page.bytes, rights.records(), 0, rightCount));
            return null;
        }

        /** Moves the other records up. That never changes the one before the record at hand. */
        private void dropTwins(byte[] bytes, int[] lefts, int[] rights) {
            int onLeft = 0;
            int onRight = 0;
            int dropped = 0;
            while (onLeft < leftCount && onRight < rightCount) {
                if (areIdentical(bytes, lefts[onLeft], rights[onRight])
                        && isAlone(bytes, lefts, onLeft, leftCount)
                        && isAlone(bytes, rights, onRight, rightCount)) {
                    onLeft++;
                    onRight++;
                    dropped++;
                } else if (compareKeys(bytes, lefts[onLeft], rights[onRight]) <= 0) {
                    lefts[onLeft - dropped] = lefts[onLeft++];
                } else {
                    rights[onRight - dropped] = rights[onRight++];
                }
            }
            System.arraycopy(lefts, onLeft, lefts, onLeft - dropped, leftCount - onLeft);
            System.arraycopy(rights, onRight, rights, onRight - dropped, rightCount - onRight);
            leftCount -= dropped;
            rightCount -= dropped;
        }

        @Override
        public void deliver() {
            job.deliver();
        }

        @Override
        void dropBuffers() {
            leftDecoder = left.newDecoder();
            rightDecoder = right.newDecoder();
            job = newJob.get();
        }
    }
}
