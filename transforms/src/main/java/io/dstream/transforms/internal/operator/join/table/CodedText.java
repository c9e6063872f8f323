package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Column;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.Scratch;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.FewKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.row.RowFormat;
import org.jspecify.annotations.Nullable;

/**
 * A held column of text with few values, as a dictionary and a code for each row. To pick a row then misses the cache once at most and
 * copies no text, and the steps after a join can work on the codes.
 */
final class CodedText {
    static final int BYTES_PER_ROW = Short.BYTES;

    private static final int MOST_CODES = 1 << 10;
    private static final int MOST_BYTES_OF_VALUES = 1 << 16;

    /** One thread merges the values of all views, so those of each must be far fewer than its rows. */
    private static final int FEWEST_ROWS_PER_CODE = 16;

    private static final int NONE = -1;

    /** The value of each code, with an empty text in place of null. */
    private final StringColumn dictionary;

    /** The code that stands for null, or {@link #NONE}. */
    private final int nullCode;

    private final short[][] codes;
    private final int viewBits;

    private CodedText(StringColumn values, short[][] codes, int viewBits) {
        StringColumnBuffer entries = new StringColumnBuffer(values.type());
        int codeOfNull = NONE;
        for (int code = 0; code < values.size(); code++) {
            if (values.isNull(code)) {
                codeOfNull = code;
                entries.append("");
            } else {
                entries.append(values, code, code + 1);
            }
        }
        this.nullCode = codeOfNull;
        this.dictionary = entries.column();
        this.codes = codes;
        this.viewBits = viewBits;
    }

    /** Codes the {@linkplain ColumnPages views} of a column in so many parts side by side, or returns null if it has too many values. */
    static @Nullable CodedText of(Column[] views, int viewBits, int parts, Workers workers) {
        int most = views.length == 1 ? MOST_CODES : Math.min(MOST_CODES, (1 << viewBits) / FEWEST_ROWS_PER_CODE);
        Column[] values = new Column[views.length];
        short[][] codes = new short[views.length][];
        workers.forEach(parts, part -> {
            FewKeys keys = new FewKeys(0);
            for (int view = part; view < views.length; view += parts) {
                int count = keys.number(RowFormat.chunkOf(views[view]), most);
                if (count > most) {
                    return;
                }
                StringColumnBuffer firsts = new StringColumnBuffer(views[view].type());
                firsts.gather(views[view], keys.firstRows(), count);
                values[view] = firsts.column();
                codes[view] = toShorts(keys.numbers(), views[view].size());
            }
        });
        StringColumn merged = merge(values, codes);
        return merged == null ? null : new CodedText(merged, codes, viewBits);
    }

    private static short[] toShorts(int[] numbers, int count) {
        short[] shorts = new short[count];
        for (int row = 0; row < count; row++) {
            shorts[row] = (short) numbers[row];
        }
        return shorts;
    }

    /** Returns the values of all views, and turns the codes of each into codes of those. It gives up if they are too many or long. */
    private static @Nullable StringColumn merge(Column[] values, short[][] codes) {
        KeyHashTable table = new KeyHashTable();
        KeyEncoder keys = KeyEncoder.of(0);
        StringColumnBuffer merged = new StringColumnBuffer();
        for (int view = 0; view < values.length; view++) {
            Column own = values[view];
            if (own == null || own.byteSize(0, own.size()) > MOST_BYTES_OF_VALUES) {
                return null;
            }
            int[] numbers = table.add(keys.encode(RowFormat.chunkOf(own)));
            for (int code = 0; code < own.size(); code++) {
                if (numbers[code] == merged.size()) {
                    merged.append(own, code, code + 1);
                }
            }
            if (merged.size() > MOST_CODES || merged.position() > MOST_BYTES_OF_VALUES) {
                return null;
            }
            translate(codes[view], numbers);
        }
        return merged.column();
    }

    private static void translate(short[] codes, int[] translations) {
        for (int row = 0; row < codes.length; row++) {
            codes[row] = (short) translations[codes[row]];
        }
    }

    long bytes() {
        long bytes = 2 * dictionary.byteSize(0, dictionary.size());
        for (short[] ofView : codes) {
            bytes += (long) BYTES_PER_ROW * ofView.length;
        }
        return bytes;
    }

    /** Picks rows, for one lane. */
    final class Gatherer {
        private final StringColumnBuffer text = new StringColumnBuffer();
        private int[] picked = {};

        /** Returns the rows that the start of an array lists, valid until the next call. */
        Column gather(int[] rows, int count) {
            picked = Scratch.atLeast(picked, count);
            pickCodes(rows, count);
            text.lookUp(dictionary, picked, count);
            if (nullCode != NONE) {
                markNulls(count);
            }
            return text.column();
        }

        private void markNulls(int count) {
            for (int index = 0; index < count; index++) {
                if (picked[index] == nullCode) {
                    text.setNull(index);
                }
            }
        }

        private void pickCodes(int[] rows, int count) {
            int mask = (1 << viewBits) - 1;
            for (int index = 0; index < count; index++) {
                picked[index] = codes[rows[index] >>> viewBits][rows[index] & mask];
            }
        }
    }
}
