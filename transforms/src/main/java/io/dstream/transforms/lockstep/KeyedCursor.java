package io.dstream.transforms.lockstep;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.type.NestedOrder;

/** One stream of a join, with a chunk for each key. It checks that the keys ascend. */
final class KeyedCursor {
    private final Dstream cursor;
    private final int index;
    private final int keyPosition;
    private final ColumnBuffer previousKey;
    private long rowsPassed;
    private boolean hasChunk;

    KeyedCursor(Dstream cursor, int index, String key) {
        this.cursor = cursor;
        this.index = index;
        this.keyPosition = cursor.schema().position(key);
        this.previousKey = ColumnBuffer.of(keyField().type());
    }

    Field keyField() {
        return cursor.schema().field(keyPosition);
    }

    Chunk chunk() {
        return cursor.chunk();
    }

    Column key() {
        return cursor.getPos(keyPosition);
    }

    /** Moves to the next key, and tells whether there is one. */
    boolean next() {
        if (hasChunk) {
            rowsPassed += chunk().size();
            previousKey.clear();
            previousKey.append(key(), 0, 1);
        }
        hasChunk = cursor.next();
        if (hasChunk && rowsPassed > 0 && !isBefore(previousKey.column(), key())) {
            throw new RowException(
                    rowsPassed,
                    Diagnostic.of(this + ": the key " + shown(key()) + " comes after " + shown(previousKey.column())
                                    + ". A join needs ascending keys, with nulls last, so sort this stream first.")
                            .inColumn(keyField().name()));
        }
        return hasChunk;
    }

    /** Moves past the keys before another stream's, and tells whether it is then on that key. */
    boolean seek(Column wanted) {
        while (!hasChunk || isBefore(key(), wanted)) {
            if (!next()) {
                return false;
            }
        }
        return !wanted.isNull(0) && !isBefore(wanted, key());
    }

    /** Reads the rest, since a key out of order there could be a match that was missed. */
    void finish() {
        while (next()) {
            // Each step checks the order.
        }
    }

    void reset() {
        hasChunk = false;
        rowsPassed = 0;
        cursor.reset();
    }

    private static boolean isBefore(Column key, Column other) {
        return NestedOrder.compare(key, 0, other, 0) < 0;
    }

    private static String shown(Column key) {
        return key.type().isHeldAsBytes() && !key.isNull(0) ? Messages.quote(key.text(0)) : key.text(0);
    }

    @Override
    public String toString() {
        return "column " + Messages.quote(keyField().name()) + " of stream " + index;
    }
}
