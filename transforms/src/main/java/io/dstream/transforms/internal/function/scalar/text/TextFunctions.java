package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TextGrowthLimit;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.ArrayList;
import java.util.List;

/** The functions of text. They count code points, and work on the bytes. */
public final class TextFunctions {
    /** Each part may take a buffer until it is joined. */
    private static final int MAX_PARTS_AT_ONCE = 8;

    private TextFunctions() {}

    public static void length(KernelCall batch) {
        ValueVector text = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Utf8Ranges.codePointCount(text.bytes(), text.start(row), text.end(row));
        }
    }

    public static void trim(KernelCall batch) {
        ValueVector text = batch.argument(0);
        byte[] bytes = text.bytes();
        for (int row = 0; row < batch.size(); row++) {
            int start = Utf8Ranges.trimStart(bytes, text.start(row), text.end(row));
            batch.strings().append(bytes, start, Utf8Ranges.trimEnd(bytes, start, text.end(row)));
        }
    }

    public static void replace(KernelCall batch) {
        ValueVector text = batch.argument(0);
        ValueVector old = batch.argument(1);
        ValueVector replacement = batch.argument(2);
        StringColumnBuffer out = batch.strings();
        byte[] bytes = text.bytes();
        for (int row = 0; row < batch.size(); row++) {
            int from = text.start(row);
            int end = text.end(row);
            int written = 0;
            int hit = batch.matters(row) && old.length(row) > 0 ? Utf8Ranges.indexOf(bytes, from, end, old, row) : -1;
            for (; hit >= 0; hit = Utf8Ranges.indexOf(bytes, from, end, old, row)) {
                written = extend(out, written, bytes, from, hit);
                written = extend(out, written, replacement.bytes(), replacement.start(row), replacement.end(row));
                from = hit + old.length(row);
                TextGrowthLimit.check(batch, (long) out.position() + written);
            }
            written = extend(out, written, bytes, from, end);
            out.finishRow(out.position() + written);
        }
    }

    /** Adds a range to an unfinished row of some length, and returns its new length. */
    private static int extend(StringColumnBuffer out, int written, byte[] bytes, int start, int end) {
        byte[] target = out.reserve((long) written + end - start + Words.COPY_ROOM);
        Words.copy(bytes, start, target, out.position() + written, end - start);
        return written + end - start;
    }

    public static BoundExpr bindSubstring(CallArguments call) {
        BoundExpr length = call.size() > 2 ? call.integer(2) : ConstantExpr.of(Long.MAX_VALUE);
        Kernel kernel = TextFunctions::substring;
        boolean isValid =
                length instanceof ConstantExpr constant && constant.values().longAt(0) >= 0;
        return CallExpr.of(
                Type.STRING, isValid ? Kernel.infallible(kernel) : kernel, call.text(0), call.integer(1), length);
    }

    private static void substring(KernelCall batch) {
        ValueVector text = batch.argument(0);
        byte[] bytes = text.bytes();
        for (int row = 0; row < batch.size(); row++) {
            long start = batch.argument(1).longAt(row);
            long length = batch.argument(2).longAt(row);
            if (length < 0 && batch.matters(row)) {
                throw batch.failure(row, "the length of a substr is " + length + ". Use greatest(length, 0).");
            }
            int end = text.end(row);
            long skipped = start < 0 ? Utf8Ranges.codePointCount(bytes, text.start(row), end) + start : start - 1;
            // A range that starts before the text loses that much of its length, unless it has no end.
            long taken = length == Long.MAX_VALUE ? length : length + Math.min(skipped, 0);
            int from = Utf8Ranges.skip(bytes, text.start(row), end, skipped);
            batch.strings().append(bytes, from, Utf8Ranges.skip(bytes, from, end, taken));
        }
    }

    public static BoundExpr bindConcat(CallArguments call) {
        List<BoundExpr> parts = new ArrayList<>();
        for (Operand operand : call.operands()) {
            if (parts.size() == MAX_PARTS_AT_ONCE) {
                parts = new ArrayList<>(List.of(joined(parts)));
            }
            parts.add(Casts.exact(operand.bound(), Type.STRING));
        }
        return joined(parts);
    }

    private static BoundExpr joined(List<BoundExpr> parts) {
        return CallExpr.seeingNulls(
                Type.STRING, Kernel.infallible(TextFunctions::concat), parts.toArray(BoundExpr[]::new));
    }

    private static void concat(KernelCall batch) {
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            int written = 0;
            for (int index = 0; index < batch.argumentCount(); index++) {
                ValueVector part = batch.argument(index);
                if (batch.isActive(row) && !part.isNull(row)) {
                    written = extend(out, written, part.bytes(), part.start(row), part.end(row));
                }
            }
            out.finishRow(out.position() + written);
        }
    }
}
