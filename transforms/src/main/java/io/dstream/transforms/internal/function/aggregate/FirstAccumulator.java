package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFirstLast;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** {@code first}, and so the keys. Groups are numbered as they appear, so their first values just make a column, in pages. */
public final class FirstAccumulator extends Accumulator {
    private static final int PAGE_BYTES = 4_000_000;

    private final Selection rows = new Selection();
    private final ColumnBuffer gathered;

    /** By their first group. Each is a copy of what {@link #latest} was, with no room to spare. */
    private final NavigableMap<Integer, Column> pages = new TreeMap<>();

    private ColumnBuffer latest;
    private int pagedGroups;
    private long pagedBytes;
    private long latestBytes;

    public FirstAccumulator(Type type) {
        super(type, 0);
        gathered = ColumnBuffer.of(type);
        latest = ColumnBuffer.of(type);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFirstLast(type(), false);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        rows.clear();
        for (int range = 0, next = pagedGroups + latest.size(); next < ranges.groupCount(); range++) {
            if (ranges.group(range) == next) {
                rows.add(ranges.start(range));
                next++;
            }
        }
        gathered.gather(arguments[0], rows);
        Column values = gathered.column();
        long bytes = values.byteSize(0, values.size());
        if (latestBytes > 0 && latestBytes + bytes > PAGE_BYTES) {
            turnPage();
        }
        latest.append(values, 0, values.size());
        latestBytes += bytes;
    }

    private void turnPage() {
        pages.put(pagedGroups, latest.column().copy());
        pagedGroups += latest.size();
        pagedBytes += latestBytes;
        latest.clear();
        latestBytes = 0;
    }

    /** Returns the values from that of a group to the end of its page. */
    private Column valuesFrom(int group) {
        Map.Entry<Integer, Column> page =
                group < pagedGroups ? pages.floorEntry(group) : Map.entry(pagedGroups, latest.column());
        return page.getValue().slice(group - page.getKey(), page.getValue().size());
    }

    @Override
    public long bytes() {
        return 2 * (pagedBytes + latestBytes);
    }

    @Override
    public int fit(int first, int count) {
        Column values = valuesFrom(first);
        int fitting = Math.min(count, values.size());
        while (fitting > 1 && values.byteSize(0, fitting) > RESULT_BYTES) {
            fitting /= 2;
        }
        return Math.max(fitting, 1);
    }

    @Override
    public void finish(KernelCall batch, int first) {
        ColumnBuffer result = batch.result();
        while (result.size() < batch.size()) {
            if (pagedGroups + latest.size() == 0) {
                result.appendNull();
            } else {
                Column values = valuesFrom(first + result.size());
                result.append(values, 0, Math.min(values.size(), batch.size() - result.size()));
            }
        }
    }

    @Override
    public void clear() {
        super.clear();
        if (pagedBytes + latestBytes > RESULT_BYTES) {
            latest = ColumnBuffer.of(type());
        }
        latest.clear();
        pages.clear();
        pagedGroups = 0;
        pagedBytes = 0;
        latestBytes = 0;
    }
}
