package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;

/** The vectors that have no values of their own. */
final class PlainDecoders {
    private PlainDecoders() {}

    /** Structs. */
    static final class Records extends Decoder {
        private final List<Decoder> fields;

        Records(Type type, List<Decoder> fields) {
            super(type);
            this.fields = fields;
        }

        @Override
        boolean mayMisfit() {
            return fields.stream().anyMatch(Decoder::mayMisfit);
        }

        @Override
        void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
            RecordColumnBuffer records = (RecordColumnBuffer) out;
            List<FieldVector> children = vector.getChildrenFromFields();
            for (int position = 0; position < fields.size(); position++) {
                fields.get(position).decode(children.get(position), from, to, records.field(position));
            }
            records.resize(to - from);
        }
    }

    /** An extension type, as what stores it. */
    static final class Extension extends Decoder {
        private final Decoder storage;

        Extension(Decoder storage) {
            super(storage.type);
            this.storage = storage;
        }

        @Override
        boolean mayMisfit() {
            return storage.mayMisfit();
        }

        @Override
        void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
            storage.decode(((ExtensionTypeVector<?>) vector).getUnderlyingVector(), from, to, out);
        }
    }

    /** The null type, as text with no values. */
    static final class Nulls extends Decoder {
        Nulls() {
            super(Type.STRING);
        }

        @Override
        void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
            out.clear();
            IntStream.range(from, to).forEach(row -> out.appendNull());
        }
    }
}
