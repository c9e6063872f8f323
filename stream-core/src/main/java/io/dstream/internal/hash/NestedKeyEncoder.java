package io.dstream.internal.hash;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.internal.text.Doubles;

/** Does what {@link KeyWords} does for lists and records, which compare element by element and field by field. */
final class NestedKeyEncoder {
    /** Ends a list, so that it comes before any longer one that starts like it. Also starts a record. */
    private static final long NO_MORE = 0;

    private static final long ONE_MORE = 1;

    private NestedKeyEncoder() {}

    static int count(Column column, int row) {
        int count = 1;
        if (column.isNull(row)) {
            return count;
        }
        if (column instanceof ListColumn lists) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                count = Math.addExact(count, 1 + count(lists.elements(), element));
            }
        } else if (column instanceof RecordColumn records) {
            for (int field = 0; field < column.type().fields().size(); field++) {
                count = Math.addExact(count, count(records.field(field), row));
            }
        } else if (column instanceof StringColumn text) {
            count += KeyWords.extraWords(text.end(row) - text.start(row));
        } else if (column instanceof LongColumn longs && KeyWords.isHuge(longs.raw(row), KeyWords.lowestPlain(longs))) {
            count++;
        }
        return count;
    }

    /** Writes a value from a position, and returns the position after it. */
    static int write(Column column, int row, long flip, long[] words, int first) {
        int at = first;
        if (column.isNull(row)) {
            return KeyWords.writeNull(words, at);
        }
        if (column instanceof ListColumn lists) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                words[at] = ONE_MORE;
                at = write(lists.elements(), element, 0, words, at + 1);
            }
            words[at++] = NO_MORE;
        } else if (column instanceof RecordColumn records) {
            words[at++] = NO_MORE;
            for (int field = 0; field < column.type().fields().size(); field++) {
                at = write(records.field(field), row, 0, words, at);
            }
        } else if (column instanceof StringColumn text) {
            at = KeyWords.writeText(text.bytes(), text.start(row), text.end(row), 0, words, at);
        } else if (column instanceof LongColumn longs) {
            at = KeyWords.writeLong(longs.raw(row), KeyWords.lowestPlain(longs), 0, words, at);
        } else {
            words[at++] = Doubles.orderKey(((DoubleColumn) column).raw(row));
        }
        for (int word = first; flip != 0 && word < at; word++) {
            words[word] ^= flip;
        }
        return at;
    }
}
