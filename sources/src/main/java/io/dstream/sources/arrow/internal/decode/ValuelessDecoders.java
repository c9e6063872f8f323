package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.RecordColumnBuffer;
import io.dstream.Type;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.stream.IntStream;

/** The arrays that have no values of their own. */
public final class ValuelessDecoders {
    private ValuelessDecoders() {}

    /** Structs. */
    static final class Records extends ArrayDecoder {
        private final List<ArrayDecoder> fields;

        Records(Type type, List<ArrayDecoder> fields) {
            super(type);
            this.fields = fields;
        }

        @Override
        public boolean mayMisfit() {
            return fields.stream().anyMatch(ArrayDecoder::mayMisfit);
        }

        @Override
        long valueBytes(ArrayData array, int from, int to) {
            return IntStream.range(0, fields.size())
                    .mapToLong(position -> fields.get(position).bytes(array.children.get(position), from, to))
                    .sum();
        }

        @Override
        void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
            RecordColumnBuffer records = (RecordColumnBuffer) out;

            for (int position = 0; position < fields.size(); position++) {
                fields.get(position).decode(array.children.get(position), from, to, records.field(position));
            }
            records.resize(to - from);
        }
    }

    /** A column that has no type of ours. It is an error only to read it. */
    public static final class Unsupported extends ArrayDecoder {
        public final Diagnostic problem;

        Unsupported(Diagnostic problem) {
            super(Type.BINARY);
            this.problem = problem;
        }

        @Override
        void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
            throw new DataException(problem);
        }
    }

    /** The null type, as text with no values. */
    static final class Nulls extends ArrayDecoder {
        Nulls() {
            super(Type.STRING);
        }

        @Override
        void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
            out.clear();
            IntStream.range(from, to).forEach(row -> out.appendNull());
        }
    }
}
