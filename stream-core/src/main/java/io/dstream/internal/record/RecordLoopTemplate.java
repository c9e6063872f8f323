package io.dstream.internal.record;

import io.dstream.internal.exec.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/**
 * The loop of which {@link RecordLoops} loads a copy for each class of records. What makes a record is a constant of the copy, so
 * the compiler inlines it, and need not allocate a record or a box that the action only reads.
 */
final class RecordLoopTemplate implements RecordLoop {
    private static final MethodHandle RECORD_OF_ROW = classData();

    private static MethodHandle classData() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), "_", MethodHandle.class);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public <R extends Record> void run(RecordReader<R> rows, int end, Consumer<? super R> action) {
        try {
            for (; rows.row < end; rows.row++) {
                action.accept((R) (Record) RECORD_OF_ROW.invokeExact(rows));
            }
        } catch (Throwable thrown) {
            throw Failures.rethrow(thrown);
        }
    }
}
