package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code list}: the values in order, nulls included, so that several lists stay aligned. {@code string_agg} joins those that are not null. */
final class ListAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int BYTES = 1;

    /** Where the group's values end, once they are together: a row, or for joined text a byte. */
    private static final int END = 2;

    /** A list is copied on its way out, into buffers with room to grow. */
    private static final int COPIES_OF_RESULT = 2;

    /** The log grows by copying, and is then put in order. */
    private static final int COPIES_OF_LOG = 3;

    /** The log's text is held in one array. */
    private static final long MOST_LOGGED_BYTES = 1 << 29;

    private static final int MOST_BYTES_KEPT = 1 << 18;
    private static final int PAGE_BYTES = 1 << 16;

    /** What lies between texts that are joined. */
    private final byte @Nullable [] separator;

    private final @Nullable GroupMemory memory;
    private ColumnBuffer log;
    private LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
    private long loggedBytes;

    /** The earlier parts of a log of texts to be joined. */
    private final List<Page> fullPages = new ArrayList<>();

    private long pagedBytes;

    /** The rows at hand, and in the end the whole log by group, or the joined text of each group. */
    private ColumnBuffer gathered;

    private int[] order = {};
    private @Nullable SpilledValues spilled;
    private int loadedEnd;

    private record Page(LongColumn owners, StringColumn texts) {}

    ListAccumulator(Type values, byte @Nullable [] separator, @Nullable GroupMemory memory) {
        super(separator == null ? Type.listOf(values) : values, 3);
        this.separator = separator;
        this.memory = memory;
        this.log = ColumnBuffer.of(values);
        this.gathered = ColumnBuffer.of(values);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory groupMemory) {
        return new ListAccumulator(log.type(), separator, groupMemory);
    }

    @Override
    boolean canMerge() {
        return false;
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        LongColumn condition = arguments.length > 1 ? (LongColumn) arguments[1] : null;
        MemoryBudget budget = Objects.requireNonNull(memory).budget();
        long share = budget.step() / COPIES_OF_RESULT;
        int most = rows.to - rows.from;
        order = order.length < most ? new int[most + most / 4] : order;
        int count = 0;
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if ((separator != null && values.isNull(row))
                    || (condition != null && (condition.isNull(row) || condition.raw(row) == 0))) {
                continue;
            }
            int group = rows.groups[row];
            long bytes = separator == null ? values.byteSize(row, row + 1) : joinedBytes((StringColumn) values, row);
            order[count++] = row;
            owners.append(group);
            loggedBytes += bytes + Long.BYTES;
            increase(group, COUNT, 1);
            increase(group, BYTES, bytes);
            if (get(group, BYTES) > share) {
                throw budget.exceeded(
                        "The " + (separator == null ? "list" : "text") + " of one group", share, "Group by more keys");
            }
        }
        gathered.gather(values, order, count);
        log.append(gathered.column(), 0, count);
        if (separator != null && loggedBytes - pagedBytes >= PAGE_BYTES) {
            turnPage();
        }
    }

    private long joinedBytes(StringColumn texts, int row) {
        return (long) Long.BYTES + texts.end(row) - texts.start(row) + separatorLength();
    }

    /** Moves the log to buffers of just its size, since a log that went on growing would leave ever larger garbage. */
    private void turnPage() {
        LongColumnBuffer groups = new LongColumnBuffer(Type.INT64);
        StringColumnBuffer texts = new StringColumnBuffer();
        groups.append(owners.column(), 0, owners.size());
        texts.append(log.column(), 0, log.size());
        fullPages.add(new Page(groups.column(), texts.column()));
        pagedBytes = loggedBytes;
        owners.clear();
        log.clear();
    }

    private int separatorLength() {
        return separator == null ? 0 : separator.length;
    }

    @Override
    public boolean holdsValues() {
        return true;
    }

    @Override
    long spillableBytes() {
        return loggedBytes > MOST_LOGGED_BYTES ? GroupStates.TOO_MANY_BYTES : COPIES_OF_LOG * loggedBytes;
    }

    @Override
    void spill(int groups) {
        if (loggedBytes > 0) {
            if (spilled == null) {
                spilled = new SpilledValues(log.type(), Objects.requireNonNull(memory));
            }
            for (Page page : fullPages) {
                spilled.add(page.owners, page.texts);
            }
            if (log.size() > 0) {
                spilled.add(owners.column(), log.column());
            }
            spilled.flush();
            clearLog();
        }
    }

    private void clearLog() {
        if (loggedBytes > MOST_BYTES_KEPT) {
            log = ColumnBuffer.of(log.type());
            gathered = ColumnBuffer.of(log.type());
            owners = new LongColumnBuffer(Type.INT64);
            order = new int[0];
        }
        fullPages.clear();
        pagedBytes = 0;
        log.clear();
        owners.clear();
        loggedBytes = 0;
    }

    @Override
    void complete(int groups) {
        if (spilled == null) {
            bringTogether(0, groups);
        } else {
            spill(groups);
            spilled.complete(groups);
        }
    }

    /** Orders the log, which has the values of some groups, by group. */
    private void bringTogether(int from, int to) {
        if (separator != null) {
            join(from, to);
            return;
        }
        for (int group = from, start = 0; group < to; start += (int) get(group++, COUNT)) {
            set(group, END, start);
        }
        LongColumn groups = owners.column();
        order = order.length < groups.size() ? new int[groups.size()] : order;
        for (int row = 0; row < groups.size(); row++) {
            int group = (int) groups.raw(row);
            order[(int) page(group)[start(group) + END]++] = row;
        }
        gathered.gather(log.column(), order, groups.size());
    }

    /** Copies each text straight to its place, so that the log is read in order. */
    private void join(int from, int to) {
        long room = 0;
        for (int group = from; group < to; group++) {
            set(group, END, room);
            // A copy may write past its end, which must not reach the next group.
            room += get(group, COUNT) == 0 ? 0 : joinedLength(group) + Words.COPY_ROOM;
        }
        gathered.clear();
        byte[] joined = ((StringColumnBuffer) gathered).reserve(room);
        byte[] padded = Arrays.copyOf(Objects.requireNonNull(separator), separatorLength() + Words.COPY_ROOM);
        for (Page page : fullPages) {
            place(page.owners, page.texts, padded, joined);
        }
        place(owners.column(), (StringColumn) log.column(), padded, joined);
    }

    private void place(LongColumn groups, StringColumn texts, byte[] paddedSeparator, byte[] joined) {
        int between = separatorLength();
        for (int row = 0; row < groups.size(); row++) {
            int group = (int) groups.raw(row);
            long[] words = page(group);
            int at = start(group) + END;
            int length = texts.end(row) - texts.start(row);
            Words.copy(texts.bytes(), texts.start(row), joined, (int) words[at], length);
            Words.copy(paddedSeparator, 0, joined, (int) words[at] + length, between);
            words[at] += length + between;
        }
    }

    /** Returns the bytes of a group's texts, each with a separator after it. */
    private long joinedLength(int group) {
        return get(group, BYTES) - get(group, COUNT) * Long.BYTES;
    }

    @Override
    boolean hasSpilled() {
        return spilled != null;
    }

    @Override
    int load(int group) {
        if (spilled == null) {
            return Integer.MAX_VALUE;
        }
        if (group >= loadedEnd) {
            SpilledValues.Part part =
                    spilled.next(each -> COPIES_OF_LOG * (get(each, BYTES) + get(each, COUNT) * Long.BYTES));
            clearLog();
            try (Dstream rows = part.read()) {
                while (rows.next()) {
                    Chunk chunk = rows.chunk();
                    owners.append(chunk.column(SpilledValues.GROUP), 0, chunk.size());
                    log.append(chunk.column(SpilledValues.VALUE), 0, chunk.size());
                    loggedBytes += chunk.byteSize(0, chunk.size()) + (long) chunk.size() * separatorLength();
                }
            }
            spilled.done(part);
            bringTogether(part.from(), part.to());
            loadedEnd = part.to();
        }
        return loadedEnd;
    }

    @Override
    long resultBytes(int from, int to) {
        long bytes = 0;
        for (int group = from; group < to; group++) {
            bytes += get(group, BYTES);
        }
        return bytes;
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {

        Column values = gathered.column();
        for (int group = from; group < to; group++) {
            int end = (int) get(group, END);
            if (get(group, COUNT) == 0) {
                out.appendNull();
            } else if (out instanceof ListColumnBuffer lists) {
                lists.elements().append(values, end - (int) get(group, COUNT), end);
                lists.finishRow();
            } else {
                ((StringColumnBuffer) out)
                        .append(
                                ((StringColumn) values).bytes(),
                                end - (int) joinedLength(group),
                                end - separatorLength());
            }
        }
    }

    @Override
    void clear() {
        clearLog();
        spilled = null;
        loadedEnd = 0;
    }
}
