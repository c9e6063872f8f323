package io.dstream.transforms.internal.operator.asof;

import io.dstream.Schema;
import java.util.stream.IntStream;

/** One table of an as-of join. Its keys and then its time come last, in types that match the other table's. */
record AsOfSide(Schema schema, int keyCount) {
    int time() {
        return schema.size() - 1;
    }

    int[] keys() {
        return IntStream.range(time() - keyCount, time()).toArray();
    }

    int[] keysAndTime() {
        return IntStream.rangeClosed(time() - keyCount, time()).toArray();
    }
}
