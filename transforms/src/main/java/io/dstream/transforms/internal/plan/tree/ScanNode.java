package io.dstream.transforms.internal.plan.tree;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.ValueRange;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.bind.ConditionRanges;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A leaf of the plan. */
public final class ScanNode extends PlanNode {
    private final Source source;
    private final Run run;
    private final Schema schema;

    /** A join narrows these after the scan is opened, but before it is read. */
    private final Map<Integer, ValueRange> ranges = new ConcurrentHashMap<>();

    private @Nullable RowEstimate estimate;

    public ScanNode(Source source, Run run) {
        this.source = source;
        this.run = run;
        this.schema = source.draftSchema(run);
    }

    public Source source() {
        return source;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return Messages.describe(source);
    }

    /** Returns the ranges outside which the source may leave rows out. */
    public Map<Integer, ValueRange> ranges() {
        return ranges;
    }

    public void narrow(Map<Integer, ValueRange> more) {
        ConditionRanges.narrow(ranges, more);
    }

    @Override
    RowEstimate estimateFrom(RowEstimate none) {
        if (estimate == null) {
            long rows = source.estimatedRows(run);
            estimate = rows < 0 ? RowEstimate.UNKNOWN : new RowEstimate((double) rows, 1);
        }
        return estimate;
    }
}
