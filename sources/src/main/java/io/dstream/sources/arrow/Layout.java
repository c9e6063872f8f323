package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Schema;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of the origins, as they were at one moment.
 *
 * @param leeways one for each column
 * @param doubtful the columns whose values may yet need more leeway
 */
record Layout(List<Object> versions, Schema schema, List<Leeway> leeways, BitSet doubtful) {
    /** Returns the decoders of a reader's columns, and throws unless they give this schema. */
    List<Decoder> decoders(Batches batches) {
        int width = batches.fields().size();
        List<Decoder> decoders =
                Decoders.of(batches, width == leeways.size() ? leeways : Collections.nCopies(width, Leeway.NONE));
        Schema found = Decoders.schema(batches, decoders);
        if (!found.equals(schema)) {
            throw new DataException(Messages.visible(batches.name) + " has the columns " + describe(found)
                    + ", but what was read before has " + describe(schema) + ". Read them apart, and use stack.");
        }
        return decoders;
    }

    /** Returns this layout for one more origin, in which a column of the null type may be one of strings. */
    Layout alsoHolding(Schema other) {
        List<Field> fields = IntStream.range(0, schema.size())
                .mapToObj(position -> (schema.field(position).isTextForWantOfValues() ? other : schema).field(position))
                .toList();
        return new Layout(versions, Schema.of(fields), leeways, doubtful);
    }

    private static String describe(Schema columns) {
        return Messages.list(columns.fields().stream().map(Field::toString).toList());
    }
}
