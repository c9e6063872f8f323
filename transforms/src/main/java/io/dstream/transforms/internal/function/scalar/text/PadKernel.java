package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/** {@code lpad} and {@code rpad}, which cut text that is too long, as in SQL. */
public record PadKernel(boolean padsStart) implements Kernel {
    public static BoundExpr bind(CallArguments call, boolean padsStart) {
        BoundExpr fill = call.size() > 2 ? call.text(2) : ConstantExpr.of(" ");
        return CallExpr.of(Type.STRING, new PadKernel(padsStart), call.text(0), call.integer(1), fill);
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            long length = batch.matters(row) ? Math.max(batch.argument(1).longAt(row), 0) : 0;
            int start = text.start(row);
            int end = Utf8Ranges.skip(text.bytes(), start, text.end(row), length);
            long missing = Math.min(length, Integer.MAX_VALUE) - Utf8Ranges.codePointCount(text.bytes(), start, end);
            int written = padsStart ? fill(batch, row, 0, missing) : 0;
            written = TextFunctions.extend(out, written, text.bytes(), start, end);
            written = padsStart ? written : fill(batch, row, written, missing);
            out.finishRow(out.position() + written);
        }
    }

    /** Adds code points of the fill to an unfinished row of some length, and returns its new length. */
    private static int fill(KernelCall batch, int row, int written, long count) {
        if (count == 0) {
            return written;
        }
        ValueVector fill = batch.argument(2);
        byte[] bytes = fill.bytes();
        int start = fill.start(row);
        int end = fill.end(row);
        if (start == end) {
            throw batch.failure(row, batch.argument(0).shown(row) + " cannot be filled with empty text.");
        }
        long size = count;
        if (end - start > 1) {
            int period = Utf8Ranges.codePointCount(bytes, start, end);
            size = count / period * (end - start) + Utf8Ranges.skip(bytes, start, end, count % period) - start;
        }
        StringColumnBuffer out = batch.strings();
        byte[] target = out.reserve(written + size);
        for (int index = 0, next = start; index < size; index++) {
            target[out.position() + written + index] = bytes[next++];
            next = next == end ? start : next;
        }
        return written + (int) size;
    }
}
