package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds the dictionary of a leaf in one row group, already as our type, and decodes pages of indexes into it. */
final class DictionaryDecoder implements PageDecoder {
    private final LeafStorage storage;
    private final ScanMemory memory;
    private final ScanMemory.Claim claim;
    private final ColumnBuffer picked;
    private final RleDecoder runs = new RleDecoder(0);
    private ColumnBuffer entries;
    private @Nullable SpilledDictionary spilled;
    private boolean isSpilled;
    private int size;
    private int longest;
    private int[] indexes = {};
    private @Nullable PageBytes unstarted;

    DictionaryDecoder(LeafStorage storage, ScanMemory memory) {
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
        isSpilled = false;
        size = 0;
        longest = 1;
    }

    void load(PageBytes page, PhysicalConverter converter, int count) {
        forget();
        int pageLength = page.remaining();
        size = count;
        long bytes = (long) count * Long.BYTES + (storage.type().isHeldAsBytes() ? pageLength : 0);
        if (storage.isBool()) {
            claim.add(bytes, "a dictionary");
        } else if (!claim.tryAdd(bytes)) {
            spilled = spilled == null ? new SpilledDictionary(storage, memory) : spilled;
            longest = spilled.load(page, count);
            isSpilled = true;
            return;
        }
        longest = new PlainDecoder(page, converter).readAll(count, pageLength, memory.pieceBytes, entries);
    }

    PageDecoder startPage(PageBytes page) {
        unstarted = page;
        return this;
    }

    @Override
    public Column read(int count, long bytes) {
        if (unstarted != null) {
            runs.start(unstarted, unstarted.readByte(), size - 1);
            unstarted = null;
        }
        int fitting = (int) Math.max(1, Math.min(count, bytes / longest));
        if (indexes.length < fitting) {
            indexes = new int[count];
        }
        runs.read(indexes, fitting);
        picked.gather(
                isSpilled ? Objects.requireNonNull(spilled).lookUp(indexes, fitting) : entries.column(),
                indexes,
                fitting);
        return picked.column();
    }
}
