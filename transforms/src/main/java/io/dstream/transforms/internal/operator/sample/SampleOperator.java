package io.dstream.transforms.internal.operator.sample;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.internal.operator.sort.BlockingOperator;
import io.dstream.transforms.internal.operator.sort.TopN;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;

/** Keeps the rows of each group that have the lowest {@linkplain RandomKeyOperator random keys}, and drops those keys. */
final class SampleOperator extends BlockingOperator {
    private final RandomKeyOperator randomKeys;
    private final Sample sample;
    private final List<SortKey> groupKeys;
    private final List<SortKey> order;
    private final Request request;
    private final ExternalSorter sorter;

    SampleOperator(RandomKeyOperator randomKeys, Sample sample, int[] keys, Request request) {
        super(randomKeys, Schema.of(randomKeys.schema().fields().subList(0, randomKeys.numVar() - 1)), request.run());
        this.randomKeys = randomKeys;
        this.sample = sample;
        this.groupKeys = SortKey.ascending(keys);
        this.order = SortKey.ascending(keys);
        this.order.add(new SortKey(randomKeys.numVar() - 1, false));
        this.request = new Request(
                request.run(), request.columns(), keys.length == 0 ? sample.rows() : Request.NO_LIMIT, null);
        this.sorter = new ExternalSorter(randomKeys.schema(), request.columns(), order, request.run());
    }

    @Override
    protected Dstream absorb(Dstream rows) {
        TopN.select(rows, order, request, sorter);
        return new LowestKeyOperator();
    }

    @Override
    protected void free() {
        sorter.clear();
    }

    /** Returns the share of a group, in whole rows. A half goes up, as it does in the fraction that was written. */
    private long shareOf(long groupRows) {
        double share = sample.fraction() * (double) groupRows;
        return Math.min(sample.rows(), Math.round(share + Math.ulp(share)));
    }

    private final class LowestKeyOperator extends Transform {
        private final KeyChanges changes = new KeyChanges(groupKeys);
        private final Selection rows = new Selection();
        private final ChunkBuffer kept;
        private GroupSizes sizes = new GroupSizes();
        private long wanted;

        LowestKeyOperator() {
            super(sorter.sorted(), SampleOperator.this.schema());
            kept = new ChunkBuffer(schema());
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            boolean[] starts = changes.next(chunk);
            rows.clear();
            for (int row = 0; row < chunk.size(); row++) {
                if (starts[row]) {
                    wanted = groupKeys.isEmpty() ? shareOf(randomKeys.eligible()) : sizeOfGroup(sizes.next());
                }
                if (wanted-- > 0) {
                    rows.add(row);
                }
            }
            return kept.filter(chunk.with(schema(), Arrays.copyOf(chunk.columns(), schema().size())), rows);
        }

        private long sizeOfGroup(long groupRows) {
            long size = shareOf(groupRows);
            if (size > 0 || sample.rows() == 0 || sample.fraction() == 0) {
                return size;
            }
            request.run()
                    .notice("Some groups are too small for their share to be a row. So that no group is lost, sample"
                            + " keeps one row of each, which is more than the fraction.");
            return 1;
        }

        @Override
        protected void forget() {
            changes.forget();
            sizes = new GroupSizes();
        }
    }

    /** Reads ahead in the sorted rows, to tell how many each group has. */
    private final class GroupSizes {
        private final Dstream ahead = sorter.sorted();
        private final KeyChanges changes = new KeyChanges(groupKeys);
        private boolean[] starts = {};
        private int row;
        private int size;

        long next() {
            long count = 0;
            while (row < size || nextChunk()) {
                if (starts[row] && count > 0) {
                    break;
                }
                count++;
                row++;
            }
            return count;
        }

        private boolean nextChunk() {
            row = 0;
            size = ahead.next() ? ahead.chunk().size() : 0;
            starts = size > 0 ? changes.next(ahead.chunk()) : starts;
            return size > 0;
        }
    }
}
