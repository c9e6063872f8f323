package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Schema;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The columns of an origin, as they were at one moment.
 *
 * @param leeways one for each column
 * @param doubtful the columns whose values may yet need more leeway
 */
record Layout(Object version, Schema schema, List<Leeway> leeways, BitSet doubtful) {
    /** Returns the decoders of a reader's columns, and throws unless they give this schema. */
    List<Decoder> decoders(Batches batches) {
        int width = batches.fields().size();
        List<Decoder> decoders =
                Decoders.of(batches, width == leeways.size() ? leeways : Collections.nCopies(width, Leeway.NONE));
        Schema found = Decoders.schema(batches, decoders);
        if (!found.equals(schema)) {
            throw new DataException(Messages.visible(batches.name) + " has the columns " + describe(found)
                    + ", but what was read before has " + describe(schema)
                    + ". Every reader must give the same columns.");
        }
        return decoders;
    }

    private static String describe(Schema columns) {
        return Messages.list(columns.fields().stream().map(Field::toString).toList());
    }
}
