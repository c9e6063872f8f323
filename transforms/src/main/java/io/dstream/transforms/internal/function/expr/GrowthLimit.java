package io.dstream.transforms.internal.function.expr;

import io.dstream.ResourceException;
import io.dstream.internal.GrowthListener;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.LaneRoom;
import io.dstream.spi.Diagnostic;

/**
 * Bounds the buffers of a scope, whichever kernel fills them. Values that multiply, as they do when {@code replace} is applied to
 * its own result, are computed for fewer elements or rows at a time, and refused if even one is too many.
 */
record GrowthLimit(EvalScope scope) implements GrowthListener {
    /** An expression knows no budget. This is what one record of a file may take by default. */
    private static final long ONE_VALUE = Runtime.getRuntime().maxMemory() / 8;

    private static final long ALL_VALUES = Runtime.getRuntime().maxMemory() / 2;

    @Override
    public void beforeGrowth(long neededBytes, long addedBytes) {
        LaneRoom room = LaneRoom.current();
        if (neededBytes > Math.min(room.bufferBytes(), ONE_VALUE) && neededBytes > scope.inputBytes() / 2 * 3) {
            if (scope.depth() > 0 && scope.size() > 1) {
                throw new ElementwiseExpr.TooMany(scope, scope.size() / 2);
            }
            room.exceed();
            if (neededBytes > ONE_VALUE) {
                throw refusal("a value grows past " + MemoryBudget.describe(ONE_VALUE) + ", an eighth of the heap.");
            }
        }
        if (room.take(addedBytes) > ALL_VALUES) {
            throw refusal(
                    "the values of its step grow past " + MemoryBudget.describe(ALL_VALUES) + ", half of the heap.");
        }
    }

    private ResourceException refusal(String problem) {
        return new ResourceException(scope.about(Diagnostic.of(
                problem + " Build shorter texts or lists, ungroup long lists first, or raise the heap (-Xmx).")));
    }
}
