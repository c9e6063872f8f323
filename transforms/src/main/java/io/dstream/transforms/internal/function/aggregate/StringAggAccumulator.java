package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.aggregate.values.GroupLog;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code string_agg}: the texts that are not null, in order, with a separator between them. Each is joined as it comes. */
final class StringAggAccumulator extends Accumulator {
    /** The bytes of the joined text plus one, or 0 if there is no text. */
    private static final int SIZE = 0;

    /** The part of the text that is in the log. */
    private static final int CHAIN = 1;

    /** A text is copied on its way out, into buffers with room to grow. */
    private static final int COPIES_OF_RESULT = 2;

    /** What the log may take for each byte, and for each group. */
    private static final int LOGGED_PER_BYTE = 3;

    private static final int LOGGED_PER_GROUP = 4 * Long.BYTES;

    /** Text is spilled in pieces of at most so many bytes. */
    private static final int PIECE = 1 << 12;

    /** Followed by the room that lets it be copied as words. */
    private final byte[] separator;

    private final int separatorLength;
    private final @Nullable GroupMemory memory;
    private final GroupLog log = new GroupLog();

    StringAggAccumulator(byte[] separator, @Nullable GroupMemory memory) {
        super(Type.STRING, 2);
        this.separator = Arrays.copyOf(separator, separator.length + Words.COPY_ROOM);
        this.separatorLength = separator.length;
        this.memory = memory;
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory groupMemory) {
        return new StringAggAccumulator(Arrays.copyOf(separator, separatorLength), groupMemory);
    }

    @Override
    boolean canMerge() {
        return false;
    }

    @Override
    public boolean holdsValues() {
        return true;
    }

    @Override
    long prefetch(Column[] arguments, GroupedRows batch) {
        return prefetchChains(log, CHAIN, batch);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        StringColumn texts = (StringColumn) arguments[0];
        MemoryBudget budget = Objects.requireNonNull(memory).budget();
        long share = Math.min(budget.step() / COPIES_OF_RESULT, GroupLog.MOST_BYTES);
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (texts.isNull(row)) {
                continue;
            }
            long[] page = page(rows.groups[row]);
            int at = start(rows.groups[row]);
            int between = page[at + SIZE] == 0 ? 0 : separatorLength;
            page[at + SIZE] = Math.max(page[at + SIZE], 1) + between + texts.end(row) - texts.start(row);
            if (page[at + SIZE] > share) {
                throw budget.exceeded("The text of one group", share, "Group by more keys");
            }
            long chain = log.append(page[at + CHAIN], separator, 0, between);
            page[at + CHAIN] = log.append(chain, texts.bytes(), texts.start(row), texts.end(row));
        }
    }

    @Override
    long spillableBytes() {
        return log.isFull() ? GroupStates.TOO_MANY_BYTES : log.bytes();
    }

    @Override
    void spill(int groups) {
        if (log.isEmpty()) {
            return;
        }
        if (spilled == null) {
            spilled =
                    new SpilledValues(Type.BINARY, Objects.requireNonNull(memory), this::bytesOfGroup, this::loadPart);
        }
        LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
        StringColumnBuffer pieces = new StringColumnBuffer(Type.BINARY);
        for (int group = 0; group < groups; group++) {
            byte[] text = new byte[log.length(get(group, CHAIN))];
            log.copy(get(group, CHAIN), text, text.length);
            set(group, CHAIN, GroupLog.EMPTY);
            for (int from = 0; from < text.length; from += PIECE) {
                owners.append(group);
                pieces.append(text, from, Math.min(from + PIECE, text.length));
                if (pieces.position() >= PIECE) {
                    spilled.addAndClear(owners, pieces);
                }
            }
        }
        spilled.addAndClear(owners, pieces);
        spilled.flush();
        log.clear();
    }

    @Override
    void complete(int groups) {
        if (spilled != null) {
            spill(groups);
            spilled.complete(groups);
        }
    }

    private long bytesOfGroup(int group) {
        return LOGGED_PER_BYTE * get(group, SIZE) + LOGGED_PER_GROUP;
    }

    private void loadPart(SpilledValues.Part part) {
        log.clear();
        part.forEachChunk(this::logAgain);
    }

    private void logAgain(Chunk chunk) {
        LongColumn owners = (LongColumn) chunk.column(SpilledValues.GROUP);
        StringColumn pieces = (StringColumn) chunk.column(SpilledValues.VALUE);
        for (int row = 0; row < owners.size(); row++) {
            int group = (int) owners.raw(row);
            set(group, CHAIN, log.append(get(group, CHAIN), pieces.bytes(), pieces.start(row), pieces.end(row)));
        }
    }

    @Override
    long resultBytes(int from, int to) {
        long bytes = 0;
        for (int group = from; group < to; group++) {
            bytes += Long.BYTES + get(group, SIZE);
        }
        return bytes;
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        StringColumnBuffer texts = (StringColumnBuffer) out;
        for (int group = from; group < to; group++) {
            int length = (int) get(group, SIZE) - 1;
            if (length < 0) {
                texts.appendNull();
            } else {
                log.copy(get(group, CHAIN), texts.reserve(length), texts.position() + length);
                texts.finishRow(texts.position() + length);
            }
        }
    }

    @Override
    void clear() {
        log.clear();
        spilled = null;
    }
}
