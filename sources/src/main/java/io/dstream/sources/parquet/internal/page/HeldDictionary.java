package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The dictionary of a leaf in one row group, as values of our type. */
public final class HeldDictionary extends HeldPage {
    /** The number of entries. */
    public final int size;

    private final IdentityHashMap<Object, Verdicts> verdicts = new IdentityHashMap<>(2);
    private PageValues.@Nullable Decoded values;

    /**
     * What a test says of the entries.
     *
     * @param passes 1 for each entry that passes and 0 for the others, and then the same for a null
     * @param passed how many of these are 1
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Verdicts(byte[] passes, int passed) {}

    HeldDictionary(LeafPages column, PageHeader header, long rows) {
        super(
                column,
                header,
                0,
                rows,
                PageValues.Decoded.weight(column.leaf.storage(), header.entries, header.plainLength));
        this.size = header.entries;
    }

    @Override
    void load(PageReader reader, ScanMemory memory) {
        try (reader) {
            reader.loadDictionary(header);
            values = PageValues.Decoded.of(new PlainDecoder(reader.data, reader.converter), reader, size, memory);
        }
    }

    PageValues.Decoded values() {
        require();
        return Objects.requireNonNull(values);
    }

    /** Returns what a test says of the entries, which is worked out by the first thread that asks. */
    public Verdicts verdicts(Object test, Function<Column, Verdicts> judge) {
        Column entries = values().column();
        synchronized (verdicts) {
            Verdicts known = verdicts.get(test);
            if (known == null) {
                known = judge.apply(entries);
                verdicts.put(test, known);
            }
            return known;
        }
    }

    @Override
    void free(PagePool pool) {
        if (values != null) {
            pool.giveBack(values.buffer());
        }
        values = null;
        verdicts.clear();
    }
}
