package io.dstream.internal.record;

import java.util.function.Consumer;

/** Makes the records of one class. */
interface RecordLoop {
    /** Gives an action the records of a reader, from its row up to another of the same chunk. */
    <R extends Record> void run(RecordReader<R> rows, int end, Consumer<? super R> action);
}
