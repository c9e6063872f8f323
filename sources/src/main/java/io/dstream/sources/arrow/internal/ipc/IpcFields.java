package io.dstream.sources.arrow.internal.ipc;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Decodes the columns of a schema. Arrow's own conversion refuses a whole file for one decimal of 32 or 64 bits. */
final class IpcFields {
    private IpcFields() {}

    static List<Field> of(Schema schema) {
        return IntStream.range(0, schema.fieldsLength())
                .mapToObj(index -> field(schema.fields(index)))
                .toList();
    }

    private static Field field(org.apache.arrow.flatbuf.Field field) {
        List<Field> children = IntStream.range(0, field.childrenLength())
                .mapToObj(index -> field(field.children(index)))
                .toList();
        return new Field(field.name(), new FieldType(true, type(field), encoding(field.dictionary())), children);
    }

    private static ArrowType type(org.apache.arrow.flatbuf.Field field) {
        if (field.typeType() != Type.Decimal) {
            return ArrowType.getTypeForField(field);
        }
        Decimal decimal = (Decimal) field.type(new Decimal());
        return new ArrowType.Decimal(decimal.precision(), decimal.scale(), decimal.bitWidth());
    }

    private static @Nullable DictionaryEncoding encoding(
            org.apache.arrow.flatbuf.@Nullable DictionaryEncoding encoding) {
        if (encoding == null) {
            return null;
        }
        Int index = encoding.indexType();
        return new DictionaryEncoding(
                encoding.id(), false, index == null ? null : new ArrowType.Int(index.bitWidth(), index.isSigned()));
    }
}
