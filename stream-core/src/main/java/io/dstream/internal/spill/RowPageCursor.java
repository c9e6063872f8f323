package io.dstream.internal.spill;

import java.util.Iterator;
import java.util.List;

/** Walks records in the order in which they were stored. The current one is whole in {@code bytes}, from {@code record}. */
public abstract class RowPageCursor {
    byte[] bytes = {};
    int record;
    int length;

    /** Where the bytes at hand end. */
    int end;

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

    /** Moves to the next record, and tells whether there is one. */
    final boolean next() {
        record += length;
        if (!isWhole() && !refill()) {
            length = 0;
            return false;
        }
        length = RowPage.length(bytes, record);
        return true;
    }

    final boolean isWhole() {
        return end - record >= RowPage.HEADER_BYTES && end - record >= RowPage.length(bytes, record);
    }

    /** Brings the whole of the current record to hand, or tells that there is none. */
    abstract boolean refill();
}
