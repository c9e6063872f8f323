package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFirstLast;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code first}, and so the keys that no table holds. Groups are numbered as they appear, so their first values just make a column, in pages. */
final class FirstAccumulator extends Accumulator {
    private static final int PAGE_BYTES = 4_000_000;
    private static final int MOST_BYTES_KEPT = 1 << 18;

    private final ColumnBuffer gathered;

    /** By their first group. Each is a copy of what {@link #latest} was, with no room to spare. */
    private final NavigableMap<Integer, Column> pages = new TreeMap<>();

    private ColumnBuffer latest;
    private int pagedGroups;
    private long pagedBytes;
    private long latestBytes;

    FirstAccumulator(Type type) {
        super(type, 0);
        gathered = ColumnBuffer.of(type);
        latest = ColumnBuffer.of(type);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFirstLast(type(), false);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new FirstAccumulator(type());
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {}

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {}

    @Override
    void merge(Accumulator other, GroupedRows partials) {}

    @Override
    void addFirstRows(Column[] arguments, GroupedRows rows) {
        if (rows.newGroups() == 0) {
            return;
        }
        gathered.gather(arguments[0], rows.firstRows(), rows.newGroups());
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
    long fixedBytes() {
        return pagedBytes + pagedBytes / 4 + 3 * latestBytes;
    }

    @Override
    long resultBytes(int from, int to) {
        long bytes = 0;
        for (int group = from; group < to && latest.size() > 0; ) {
            Column values = valuesFrom(group);
            int count = Math.min(values.size(), to - group);
            bytes += values.byteSize(0, count);
            group += count;
        }
        return bytes;
    }

    /** Either all groups have rows, or none has. */
    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; ) {
            if (latest.size() == 0) {
                out.appendNull();
                group++;
            } else {
                Column values = valuesFrom(group);
                int count = Math.min(values.size(), to - group);
                out.append(values, 0, count);
                group += count;
            }
        }
    }

    @Override
    void clear() {
        if (pagedBytes + latestBytes > MOST_BYTES_KEPT) {
            latest = ColumnBuffer.of(type());
        }
        latest.clear();
        pages.clear();
        pagedGroups = 0;
        pagedBytes = 0;
        latestBytes = 0;
    }
}
