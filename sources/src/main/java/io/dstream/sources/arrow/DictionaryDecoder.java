package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import org.apache.arrow.vector.FieldVector;

/** Indexes into a dictionary, as the values that they stand for. The dictionary is held on the heap. */
final class DictionaryDecoder extends Decoder {
    private final Batches batches;
    private final long id;
    private final Decoder indexes;
    private final Decoder values;
    private final ColumnBuffer indexBuffer;

    /** The values, and a null after them. */
    private final ColumnBuffer dictionary;

    private long loadedFor = -1;
    private int[] picks = {};

    DictionaryDecoder(Batches batches, long id, Decoder indexes, Decoder values) {
        super(values.type);
        this.batches = batches;
        this.id = id;
        this.indexes = indexes;
        this.values = values;
        this.indexBuffer = ColumnBuffer.of(indexes.type);
        this.dictionary = ColumnBuffer.of(type);
    }

    @Override
    boolean mayMisfit() {
        return values.mayMisfit();
    }

    @Override
    void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
        if (loadedFor != batches.dictionaryVersion()) {
            load(batches.reader.lookup(id).getVector());
        }
        indexes.decode(vector, from, to, indexBuffer);
        LongColumn given = (LongColumn) indexBuffer.column();
        picks = picks.length < given.size() ? new int[given.size()] : picks;
        int size = dictionary.size() - 1;
        for (int row = 0; row < given.size(); row++) {
            boolean isNull = given.isNull(row);
            require(isNull || (given.raw(row) >= 0 && given.raw(row) < size), "an index is not in its dictionary");
            picks[row] = isNull ? size : (int) given.raw(row);
        }
        out.gather(dictionary.column(), picks, given.size());
    }

    private void load(FieldVector vector) {
        ColumnBuffer decoded = ColumnBuffer.of(type);
        values.decode(vector, 0, vector.getValueCount(), decoded);
        dictionary.clear();
        dictionary.append(decoded.column(), 0, decoded.size());
        dictionary.appendNull();
        loadedFor = batches.dictionaryVersion();
    }
}
