package io.dstream.sources.parquet.internal.metadata;

import io.dstream.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a writer such as pyarrow or Polars had, and noted under the key {@code ARROW:schema}. */
public final class ArrowSchemaReader {
    private static final int MESSAGE_HEADER = 2;
    private static final int SCHEMA_FIELDS = 1;
    private static final int FIELD_NAME = 0;
    private static final int FIELD_TYPE_ID = 2;
    private static final int FIELD_TYPE = 3;
    private static final int FIELD_CHILDREN = 5;

    private final Map<String, List<ArrowLeafType>> columns = new HashMap<>();

    /** Offsets may lead to one field or name many times, so the work is limited by the length of the text. */
    private long bytesLeft;

    /** Decodes the value of the key, or describes no column if there is none. */
    ArrowSchemaReader(@Nullable String encoded) {
        if (encoded == null) {
            return;
        }
        bytesLeft = encoded.length();
        try {
            ByteBuffer bytes =
                    ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
            // The length of the message comes first, since 2019 after a mark.
            FlatBufferTable message =
                    FlatBufferTable.at(bytes, bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
            message.table(MESSAGE_HEADER).tables(SCHEMA_FIELDS).forEach(column -> {
                List<ArrowLeafType> leaves = new ArrayList<>();
                spend(column.length(FIELD_NAME));
                addLeaves(column, 0, leaves);
                columns.put(column.string(FIELD_NAME), leaves);
            });
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            throw ParquetDecodingException.damage("its " + ParquetFormat.ARROW_SCHEMA + " cannot be decoded");
        }
    }

    private void addLeaves(FlatBufferTable field, int depth, List<ArrowLeafType> leaves) {
        spend(Integer.BYTES);
        if (field.length(FIELD_CHILDREN) == 0) {
            leaves.add(ArrowLeafType.of(ArrowTypeId.of(field.byteAt(FIELD_TYPE_ID)), field.table(FIELD_TYPE)));
        } else if (depth <= Type.MAX_DEPTH) {
            field.tables(FIELD_CHILDREN).forEach(child -> addLeaves(child, depth + 1, leaves));
        }
    }

    private void spend(int bytes) {
        bytesLeft -= bytes;
        if (bytes < 0 || bytesLeft < 0) {
            throw new IllegalArgumentException();
        }
    }

    /** Returns the leaves of a column in order, or none if a program has changed the column and kept the key. */
    public List<ArrowLeafType> leaves(String column, int count) {
        List<ArrowLeafType> leaves = columns.getOrDefault(column, List.of());
        return leaves.size() == count ? leaves : List.of();
    }
}
