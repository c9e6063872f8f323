package io.dstream.transforms.internal.plan.tree;

import io.dstream.transforms.internal.operator.hint.KeyFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a join puts the filter on one of its keys when it has read one side, for the steps that apply it in the other. */
public final class KeyFilterSlot {
    private final JoinNode join;
    private final List<ScanColumn> scans = new ArrayList<>();
    private volatile @Nullable KeyFilter filter;
    private double selectivity = 1;

    private record ScanColumn(ScanNode scan, int position) {}

    KeyFilterSlot(JoinNode join) {
        this.join = join;
    }

    /** Has the range of the keys passed on to a source. */
    public void narrows(ScanNode scan, int position) {
        scans.add(new ScanColumn(scan, position));
    }

    void fill(KeyFilter keys, double share) {
        filter = keys;
        selectivity = share;
        for (ScanColumn column : scans) {
            column.scan().narrow(Map.of(column.position(), keys.range()));
        }
    }

    @Nullable
    KeyFilter filter() {
        return filter;
    }

    double selectivity() {
        return selectivity;
    }

    JoinNode join() {
        return join;
    }
}
