package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;

/** Lists with offsets or of one size, and maps, which are lists of records. */
final class ListArrayDecoder extends ArrayDecoder {
    private final ArrayDecoder elements;
    private final int offsetWidth;
    private final int fixedSize;
    private long[] offsets = {};

    /** Takes the bytes of an offset, or 0 and the size of every list. */
    ListArrayDecoder(Type type, ArrayDecoder elements, int offsetWidth, int fixedSize) {
        super(type);
        this.elements = elements;
        this.offsetWidth = offsetWidth;
        this.fixedSize = fixedSize;
    }

    @Override
    public boolean mayMisfit() {
        return elements.mayMisfit();
    }

    @Override
    long valueBytes(ArrayData array, int from, int to) {
        return elements.bytes(array.children.get(0), start(array, from), start(array, to));
    }

    private int start(ArrayData array, int row) {
        return Math.toIntExact(offsetWidth == 0 ? (long) row * fixedSize : offset(array, row, offsetWidth));
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        int rows = to - from;
        if (offsetWidth == 0) {
            offsets = offsets.length > rows ? offsets : new long[rows + 1];
            Arrays.setAll(offsets, row -> ((long) from + row) * fixedSize);
        } else {
            offsets = offsets(array, from, to, offsetWidth, offsets);
        }
        ListColumnBuffer lists = (ListColumnBuffer) out;
        elements.decode(
                array.children.get(0), Math.toIntExact(offsets[0]), Math.toIntExact(offsets[rows]), lists.elements());
        int[] ends = lists.resize(rows);
        for (int row = 1; row <= rows; row++) {
            ends[row] = (int) (offsets[row] - offsets[0]);
        }
    }
}
