package io.dstream.internal.hash;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;

/** Does what a {@link KeyDecoder} does for the keys of sorted records, in either direction and where they lie in their page. */
public final class InPlaceKeyDecoder {
    private InPlaceKeyDecoder() {}

    /**
     * Replaces the rows of a buffer by the values whose words are at the cursors, and moves those on. Text overwrites its words, and
     * stays in the page. Floats are only passed over, and the type must not be nested.
     */
    public static void read(ColumnBuffer buffer, boolean descending, int rows, byte[] page, int[] cursors) {
        long flip = descending ? -1 : 0;
        if (buffer instanceof LongColumnBuffer longs) {
            readLongs(longs, flip, rows, page, cursors);
        } else if (buffer instanceof StringColumnBuffer text) {
            readTexts(text, flip, rows, page, cursors);
        } else {
            for (int row = 0; row < rows; row++) {
                cursors[row] += Long.BYTES;
            }
        }
    }

    private static void readLongs(LongColumnBuffer buffer, long flip, int rows, byte[] page, int[] cursors) {
        long[] values = buffer.resize(rows);
        for (int row = 0; row < rows; row++) {
            long word = Words.read(page, cursors[row]);
            cursors[row] += Long.BYTES;
            if (word == KeyWords.NULL) {
                buffer.setNull(row);
            } else if (KeyWords.isHuge(word, -KeyWords.HUGE)) {
                values[row] = Words.read(page, cursors[row]) ^ flip ^ Long.MIN_VALUE;
                cursors[row] += Long.BYTES;
            } else {
                values[row] = word ^ flip;
            }
        }
    }

    private static void readTexts(StringColumnBuffer buffer, long flip, int rows, byte[] page, int[] cursors) {
        buffer.borrow(page, rows);
        for (int row = 0; row < rows; row++) {
            int start = cursors[row];
            int at = start;
            int end = start;
            int mark = KeyWords.TEXT_GOES_ON;
            while (mark == KeyWords.TEXT_GOES_ON) {
                long word = Words.read(page, at);
                at += Long.BYTES;
                if (word == KeyWords.NULL) {
                    buffer.setNull(row);
                    break;
                }
                word ^= flip ^ Long.MIN_VALUE;
                mark = (int) word & 0xFF;
                Words.write(page, end, Long.reverseBytes(word));
                end += Math.min(mark - 1, KeyWords.TEXT_BYTES);
            }
            buffer.set(row, start, end);
            cursors[row] = at;
        }
    }
}
