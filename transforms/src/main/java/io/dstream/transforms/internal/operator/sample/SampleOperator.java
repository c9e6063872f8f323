package io.dstream.transforms.internal.operator.sample;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;

/** Keeps the rows of each group that have the lowest {@linkplain RandomKeyOperator random keys}, and drops those keys. */
final class SampleOperator extends Transform {
    private final ExternalSorter sorter;
    private final Sample sample;
    private final List<SortKey> groupKeys;
    private final long eligible;
    private final Run run;
    private final KeyChanges changes;
    private final Selection rows = new Selection();
    private final ChunkBuffer kept;
    private final GroupSizes sizes;
    private long wanted;

    private SampleOperator(ExternalSorter sorter, Schema schema, Sample sample, int[] keys, long eligible, Run run) {
        super(sorter.sorted(), schema);
        this.sorter = sorter;
        this.sample = sample;
        this.groupKeys = SortKey.ascending(keys);
        this.eligible = eligible;
        this.run = run;
        this.changes = new KeyChanges(groupKeys);
        this.kept = new ChunkBuffer(schema);
        this.sizes = new GroupSizes();
    }

    static Dstream open(Dstream rows, Sample sample, int[] keys, Request request) {
        Run run = request.run();
        Schema schema = rows.schema();
        RandomKeyOperator randomKeys = new RandomKeyOperator(schema, sample);
        List<SortKey> order = SortKey.ascending(keys);
        order.add(new SortKey(schema.size(), false));
        return SortOperator.open(
                MorselScan.append(rows, randomKeys, run),
                order,
                new Request(run, request.columns(), keys.length == 0 ? sample.rows() : Request.NO_LIMIT, null),
                schema,
                sorter -> new SampleOperator(sorter, schema, sample, keys, randomKeys.eligible(), run));
    }

    /** Returns the share of a group, in whole rows. A half goes up, as it does in the fraction that was written. */
    static long wholeRows(double fraction, long groupRows) {
        double share = fraction * (double) groupRows;
        return Math.round(share + Math.ulp(share));
    }

    private long shareOf(long groupRows) {
        return Math.min(sample.rows(), wholeRows(sample.fraction(), groupRows));
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        boolean[] starts = changes.next(chunk);
        rows.clear();
        for (int row = 0; row < chunk.size(); row++) {
            if (starts[row]) {
                wanted = groupKeys.isEmpty() ? shareOf(eligible) : sizeOfGroup(sizes.next());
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
        run.notice("Some groups are too small for their share to be a row. So that no group is lost, sample"
                + " keeps one row of each, which is more than the fraction.");
        return 1;
    }

    @Override
    protected void release() {
        try (sizes.ahead) {
            super.release();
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
