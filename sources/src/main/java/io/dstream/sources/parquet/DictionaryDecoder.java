package io.dstream.sources.parquet;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;
import org.jspecify.annotations.Nullable;

/** Holds the dictionary of a leaf in one row group, already as our type, and decodes pages of indexes into it. */
final class DictionaryDecoder implements Decoder {
    private static final int STRIDE = 1 << 11;

    private final Storage storage;
    private final Memory memory;
    private final Memory.Claim claim;
    private final ColumnBuffer picked;
    private final RunDecoder runs = new RunDecoder(0);
    private ColumnBuffer entries;
    private int longest;
    private int[] indexes = {};
    private @Nullable PageBytes unstarted;

    DictionaryDecoder(Storage storage, Memory memory) {
        this.storage = storage;
        this.memory = memory;
        this.claim = memory.new Claim();
        this.picked = ColumnBuffer.of(storage.type());
        this.entries = ColumnBuffer.of(storage.type());
    }

    void forget() {
        claim.release();
        if (!memory.mayKeep(entries.column().byteSize(0, entries.size()))) {
            entries = ColumnBuffer.of(storage.type());
            picked.clear();
        }
        entries.clear();
        longest = 1;
    }

    void load(Decoder plain, int count, int pageLength) {
        forget();
        Fault.damageUnless(
                count >= 0 && count <= (long) pageLength * Byte.SIZE, "the size of a dictionary is out of range");
        claim.add((long) count * Long.BYTES + (storage.type().isHeldAsBytes() ? pageLength : 0), "a dictionary");
        if (entries instanceof StringColumnBuffer text) {
            text.reserve((long) pageLength + Words.COPY_ROOM);
        }
        while (entries.size() < count) {
            Column some = plain.read(Math.min(count - entries.size(), STRIDE), memory.pieceBytes);
            entries.append(some, 0, some.size());
        }
        if (entries.column() instanceof StringColumn text) {
            for (int row = 0; row < count; row++) {
                longest = Math.max(longest, text.end(row) - text.start(row));
            }
        }
    }

    Decoder startPage(PageBytes page) {
        unstarted = page;
        return this;
    }

    @Override
    public Column read(int count, long bytes) {
        if (unstarted != null) {
            runs.start(unstarted, unstarted.readByte(), entries.size() - 1);
            unstarted = null;
        }
        int fitting = (int) Math.max(1, Math.min(count, bytes / longest));
        if (indexes.length < fitting) {
            indexes = new int[count];
        }
        runs.read(indexes, fitting);
        picked.gather(entries.column(), indexes, fitting);
        return picked.column();
    }
}
