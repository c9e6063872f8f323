package io.dstream.sources.arrow.internal.scan;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrayDecoders;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The columns of an origin, as they were at one moment.
 *
 * @param widenings one for each column
 * @param doubtful the columns whose values may yet need more widening
 */
record ArrowColumns(Object version, Schema schema, List<TypeWidening> widenings, BitSet doubtful) {
    /** Returns the decoders of a reader's columns, and throws unless they give this schema. */
    List<ArrayDecoder> decoders(RecordBatches batches) {
        int width = batches.fields().size();
        List<ArrayDecoder> decoders = ArrayDecoders.of(
                batches, width == widenings.size() ? widenings : Collections.nCopies(width, TypeWidening.NONE));
        Schema found = ArrayDecoders.schema(batches, decoders);
        if (!found.equals(schema)) {
            throw new DataException(Messages.aboutFile(
                    batches.name,
                    " has the columns " + describe(found)
                            + ", but what was read before has " + describe(schema)
                            + ". Every reader must give the same columns."));
        }
        return decoders;
    }

    private static String describe(Schema columns) {
        return Messages.list(columns.fields().stream().map(Field::toString).toList());
    }
}
