package io.dstream.sources.arrow.internal.scan;

import io.dstream.Run;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrowBuffer;
import io.dstream.sources.arrow.internal.decode.LoadedBatch;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** The record batches of a user's reader, read straight from the memory of its vectors. */
class ReaderBatches extends RecordBatches {
    private final ArrowReader reader;
    private final Closeable resources;
    private final Map<Long, List<ArrayData>> dictionaries = new HashMap<>();
    private @Nullable List<Field> fields;

    ReaderBatches(String name, ArrowReader reader, Closeable resources, Run run) {
        super(name, run);
        this.reader = reader;
        this.resources = resources;
    }

    private VectorSchemaRoot root() {
        return guarded(name, reader::getVectorSchemaRoot);
    }

    @Override
    public final List<Field> fields() {
        if (fields == null) {
            fields = guarded(
                    name,
                    () -> root().getFieldVectors().stream().map(this::describe).toList());
        }
        return fields;
    }

    private Field describe(FieldVector vector) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        FieldVector values = storage(
                encoding == null ? vector : reader.lookup(encoding.getId()).getVector());
        return new Field(
                vector.getField().getName(),
                new FieldType(true, values.getField().getType(), encoding),
                values.getChildrenFromFields().stream().map(this::describe).toList());
    }

    private static FieldVector storage(FieldVector vector) {
        return vector instanceof ExtensionTypeVector<?> extension ? storage(extension.getUnderlyingVector()) : vector;
    }

    private static ArrayData array(FieldVector vector) {
        FieldVector stored = storage(vector);
        return new ArrayData(
                stored.getValueCount(),
                true,
                stored.getFieldBuffers().stream()
                        .<Supplier<ArrowBuffer>>map(buffer -> () -> ArrowBuffer.of(buffer))
                        .toList(),
                stored.getChildrenFromFields().stream()
                        .map(ReaderBatches::array)
                        .toList());
    }

    @Override
    public @Nullable LoadedBatch load(int[] positions) throws IOException {
        // In the file format, dictionaries never change.
        if (!(reader instanceof ArrowFileReader)) {
            dictionaries.clear();
        }
        if (!reader.loadNextBatch()) {
            return null;
        }
        List<ArrayData> columns = Arrays.stream(positions)
                .mapToObj(position -> array(root().getVector(position)))
                .toList();
        columns.forEach(ArrayData::load);
        return new LoadedBatch(rows(), columns, () -> {});
    }

    /** The reader fills the same vectors again. */
    @Override
    public final boolean mustWait() {
        return true;
    }

    private int rows() {
        List<FieldVector> vectors = root().getFieldVectors();
        int rows = vectors.isEmpty() ? root().getRowCount() : vectors.get(0).getValueCount();
        ArrayDecoder.require(
                rows >= 0 && vectors.stream().allMatch(vector -> vector.getValueCount() == rows),
                "the columns of a batch differ in length");
        return rows;
    }

    @Override
    public final List<ArrayData> dictionary(long id) {
        return dictionaries.computeIfAbsent(
                id, unused -> List.of(array(reader.lookup(id).getVector())));
    }

    @Override
    public final void release() throws IOException {
        resources.close();
    }
}
