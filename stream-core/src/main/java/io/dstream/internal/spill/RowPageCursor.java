package io.dstream.internal.spill;

import java.util.Iterator;
import java.util.List;

/** Walks records in the order in which they were stored. Its user moves {@code record} on, past those that it has read. */
public abstract class RowPageCursor {
    public byte[] bytes = {};
    public int record;

    /** Where the bytes at hand end. */
    public int end;

    public static RowPageCursor over(List<RowPage> pages) {
        Iterator<RowPage> remaining = pages.iterator();
        return new RowPageCursor() {
            @Override
            boolean refill() {
                while (record == end && remaining.hasNext()) {
                    RowPage page = remaining.next();
                    bytes = page.bytes;
                    record = 0;
                    end = page.used;
                }
                return record < end;
            }
        };
    }

    /** Tells whether there is a current record, which is then whole in {@code bytes}. */
    public final boolean hasRecord() {
        return isWhole() || refill();
    }

    final boolean isWhole() {
        return RowPage.isWhole(bytes, record, end);
    }

    /** Brings the whole of the current record to hand, or tells that there is none. */
    abstract boolean refill();
}
