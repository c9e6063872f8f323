package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;

/** Lists with offsets or of one size, and maps, which are lists of records. */
final class ListDecoder extends Decoder {
    private final Decoder elements;
    private long[] offsets = {};

    ListDecoder(Decoder elements) {
        super(Type.listOf(elements.type));
        this.elements = elements;
    }

    @Override
    boolean mayMisfit() {
        return elements.mayMisfit();
    }

    @Override
    void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
        int rows = to - from;
        if (vector instanceof FixedSizeListVector fixed) {
            offsets = offsets.length > rows ? offsets : new long[rows + 1];
            Arrays.setAll(offsets, row -> ((long) from + row) * fixed.getListSize());
        } else {
            offsets =
                    offsets(vector, from, to, vector instanceof LargeListVector ? Long.BYTES : Integer.BYTES, offsets);
        }
        ListColumnBuffer lists = (ListColumnBuffer) out;
        elements.decode(
                vector.getChildrenFromFields().get(0),
                Math.toIntExact(offsets[0]),
                Math.toIntExact(offsets[rows]),
                lists.elements());
        int[] ends = lists.resize(rows);
        for (int row = 1; row <= rows; row++) {
            ends[row] = (int) (offsets[row] - offsets[0]);
        }
    }
}
