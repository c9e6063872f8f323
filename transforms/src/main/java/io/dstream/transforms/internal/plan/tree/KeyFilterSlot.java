package io.dstream.transforms.internal.plan.tree;

import io.dstream.Source;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a join puts the filter on one of its keys when it has read one side, for the steps that apply it in the other. */
public final class KeyFilterSlot {
    private final String key;
    private final List<ScanColumn> scans = new ArrayList<>();
    private final List<PlanNode> spared = new ArrayList<>();
    private volatile @Nullable KeyFilter filter;
    private double selectivity = 1;

    private record ScanColumn(ScanNode scan, int position) {}

    KeyFilterSlot(String key) {
        this.key = key;
    }

    /** Has the range of the keys passed on to a source. */
    public void narrows(ScanNode scan, int position) {
        scans.add(new ScanColumn(scan, position));
    }

    /** Records that it lies before a node which holds what it makes of its rows, such as an aggregate. */
    public void spares(PlanNode node) {
        spared.add(node);
    }

    /** Returns about how many rows enter the largest such node. */
    long rowsOfSpared() {
        long rows = Source.UNKNOWN_ROWS;
        for (PlanNode node : spared) {
            rows = Math.max(rows, node.input().estimate().rows());
        }
        return rows;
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

    /** Returns the name of the column that its values come from. */
    String key() {
        return key;
    }
}
