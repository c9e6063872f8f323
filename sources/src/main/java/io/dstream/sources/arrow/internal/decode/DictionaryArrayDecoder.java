package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;

/** Indexes into a dictionary, as the values that they stand for. */
final class DictionaryArrayDecoder extends ArrayDecoder {
    private final ArrayDecoder indexes;
    private final ColumnBuffer indexBuffer;
    private final DictionaryValues dictionary;
    private final boolean mayMisfit;
    private int[] picks = {};

    DictionaryArrayDecoder(RecordBatches batches, long id, ArrayDecoder indexes, ArrayDecoder values) {
        super(values.type);
        this.indexes = indexes;
        this.indexBuffer = ColumnBuffer.of(indexes.type);
        this.dictionary = batches.valuesOf(id, values);
        this.mayMisfit = values.mayMisfit();
    }

    @Override
    public boolean mayMisfit() {
        return mayMisfit;
    }

    @Override
    long valueBytes(ArrayData array, int from, int to) {
        return (to - from) * Math.min(dictionary.largestValue(), Integer.MAX_VALUE);
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        indexes.decode(array, from, to, indexBuffer);
        LongColumn given = (LongColumn) indexBuffer.column();
        picks = picks.length < given.size() ? new int[given.size()] : picks;
        int size = dictionary.size();
        for (int row = 0; row < given.size(); row++) {
            boolean isNull = given.isNull(row);
            require(isNull || (given.raw(row) >= 0 && given.raw(row) < size), "an index is not in its dictionary");
            picks[row] = isNull ? 0 : (int) given.raw(row) + 1;
        }
        dictionary.pick(picks, given.size(), out);
    }
}
