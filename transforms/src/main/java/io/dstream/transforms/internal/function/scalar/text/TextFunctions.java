package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.ListColumn;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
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
            out[row] =
                    batch.isActive(row) ? Utf8Ranges.codePointCount(text.bytes(), text.start(row), text.end(row)) : 0;
        }
    }

    public static void position(KernelCall batch) {
        ValueVector text = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            int hit = batch.isActive(row)
                    ? Utf8Ranges.indexOf(text.bytes(), text.start(row), text.end(row), batch.argument(1), row)
                    : -1;
            out[row] = hit < 0 ? 0 : Utf8Ranges.codePointCount(text.bytes(), text.start(row), hit) + 1;
        }
    }

    public static void left(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = batch.nextActive(0); row < batch.size(); row = batch.nextActive(row + 1)) {
            long count = batch.argument(1).longAt(row);
            out.put(row, text.bytes(), text.start(row), cut(text, row, count, count < 0));
        }
    }

    public static void right(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = batch.nextActive(0); row < batch.size(); row = batch.nextActive(row + 1)) {
            long count = batch.argument(1).longAt(row);
            out.put(row, text.bytes(), cut(text, row, count, count >= 0), text.end(row));
        }
    }

    /** Returns the position that is so many code points, whatever the sign, from one end of a text. */
    private static int cut(ValueVector text, int row, long count, boolean fromEnd) {
        long distance = Math.abs(Math.max(count, -Long.MAX_VALUE));
        if (!fromEnd) {
            return Utf8Ranges.skip(text.bytes(), text.start(row), text.end(row), distance);
        }
        int position = text.end(row);
        for (; distance > 0 && position > text.start(row); distance--) {
            position = Utf8Ranges.skipBack(text.bytes(), text.start(row), position);
        }
        return position;
    }

    public static BoundExpr bindReplace(CallArguments call) {
        BoundExpr[] texts = {call.text(0), call.text(1), call.text(2)};
        if (texts[1] instanceof ConstantExpr old && texts[2] instanceof ConstantExpr replacement) {
            if (old.values().length(0) == 1 && replacement.values().length(0) == 1) {
                return CallExpr.infallible(Type.STRING, TextFunctions::replaceByte, texts);
            }
            if (old.values().length(0) >= replacement.values().length(0)) {
                return CallExpr.infallible(Type.STRING, TextFunctions::replace, texts);
            }
        }
        // Text that grows may pass its limit.
        return CallExpr.of(Type.STRING, TextFunctions::replace, texts);
    }

    /** Replaces one ASCII character by another, a word at a time. */
    private static void replaceByte(KernelCall batch) {
        long old = Words.repeat(batch.argument(1).bytes()[batch.argument(1).start(0)]);
        long change = (old ^ batch.argument(2).bytes()[batch.argument(2).start(0)]) & 0xFF;
        byte[] text = copyToResult(batch);
        for (int position = 0, end = batch.strings().position(); position < end; position += Long.BYTES) {
            long word = Words.read(text, position);
            long differs = (((word ^ old) & ~Words.HIGH_BITS) + ~Words.HIGH_BITS) | word;
            Words.write(text, position, word ^ (((~differs & Words.HIGH_BITS) >>> 7) * change));
        }
    }

    /**
     * Makes the result a copy of the first argument, and returns its bytes, to be changed in place by one loop over all rows. They
     * lie back to back, with room for 64 more. A row that does not matter is empty.
     */
    static byte[] copyToResult(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = 0, end = 0; row < batch.size(); row++) {
            int length = batch.isActive(row) && !text.isNull(row) ? text.length(row) : 0;
            Words.copy(text.bytes(), text.start(row), out.reserve((long) length + Words.COPY_ROOM), end, length);
            end += length;
            out.finishRow(row, end);
        }
        return out.reserve(Long.SIZE);
    }

    private static void replace(KernelCall batch) {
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
            }
            written = extend(out, written, bytes, from, end);
            out.finishRow(out.position() + written);
        }
    }

    /** Adds a range to an unfinished row of some length, and returns its new length. */
    static int extend(StringColumnBuffer out, int written, byte[] bytes, int start, int end) {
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
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = batch.nextActive(0); row < batch.size(); row = batch.nextActive(row + 1)) {
            long start = batch.argument(1).longAt(row);
            long length = batch.argument(2).longAt(row);
            if (length < 0 && batch.matters(row)) {
                throw batch.failure(row, "the length of a substr is " + length + ". Use greatest(length, 0).");
            }
            int end = text.end(row);
            int first = text.start(row);
            if (start < 0 && start >= first - end && Utf8Syntax.isAscii(bytes, end + (int) start, end)) {
                // What stands before the last few characters need not be counted.
                first = end + (int) start;
                start = 1;
            }
            long skipped = start < 0 ? Utf8Ranges.codePointCount(bytes, first, end) + start : start - 1;
            // A range that starts before the text loses that much of its length, unless it has no end.
            long taken = length == Long.MAX_VALUE ? length : length + Math.min(skipped, 0);
            int from = Utf8Ranges.skip(bytes, first, end, skipped);
            out.put(row, bytes, from, Utf8Ranges.skip(bytes, from, end, taken));
        }
    }

    public static BoundExpr bindConcat(CallArguments call) {
        return concatenation(call.operands(), Type.STRING, true);
    }

    /** Binds a chain of {@code ||}, which joins binary values too, and is null wherever a part is. */
    public static BoundExpr bindConcatOperator(List<Operand> operands) {
        Type type = operands.stream().anyMatch(part -> TypeRules.isBinary(part.type())) ? Type.BINARY : Type.STRING;
        for (Operand operand : operands) {
            operand.require(given -> !given.isNested(), "The operator ||", "text");
        }
        return concatenation(operands, type, false);
    }

    private static BoundExpr concatenation(List<Operand> operands, Type type, boolean skipsNulls) {
        List<BoundExpr> parts = new ArrayList<>();
        for (Operand operand : operands) {
            if (parts.size() == MAX_PARTS_AT_ONCE) {
                parts = new ArrayList<>(List.of(joined(parts, type, skipsNulls)));
            }
            parts.add(Casts.bind(operand, type, false));
        }
        return joined(parts, type, skipsNulls);
    }

    private static BoundExpr joined(List<BoundExpr> parts, Type type, boolean skipsNulls) {
        Kernel kernel = Kernel.infallible(TextFunctions::concat);
        BoundExpr[] arguments = parts.toArray(BoundExpr[]::new);
        return skipsNulls ? CallExpr.seeingNulls(type, kernel, arguments) : CallExpr.of(type, kernel, arguments);
    }

    public static BoundExpr bindJoin(CallArguments call) {
        BoundExpr texts = Casts.exact(call.list(0), Type.listOf(Type.STRING));
        return CallExpr.of(Type.STRING, TextFunctions::join, texts, call.text(1));
    }

    private static void join(KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        StringColumn parts = (StringColumn) lists.elements();
        ValueVector separator = batch.argument(1);
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            int list = row & batch.argument(0).rowMask();
            int end = batch.matters(row) ? lists.end(list) : 0;
            int written = 0;
            boolean isFirst = true;
            for (int part = lists.start(list); part < end; part++) {
                if (!parts.isNull(part)) {
                    if (!isFirst) {
                        written = extend(out, written, separator.bytes(), separator.start(row), separator.end(row));
                    }
                    written = extend(out, written, parts.bytes(), parts.start(part), parts.end(part));
                    isFirst = false;
                }
            }
            out.finishRow(out.position() + written);
            if (isFirst && lists.length(list) > 0) {
                out.setNull(row);
            }
        }
    }

    private static void concat(KernelCall batch) {
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = 0, end = 0; row < batch.size(); row++) {
            int start = end;
            int parts = batch.isActive(row) ? batch.argumentCount() : 0;
            for (int index = 0; index < parts; index++) {
                ValueVector part = batch.argument(index);
                int length = part.isNull(row) ? 0 : part.length(row);
                Words.copy(
                        part.bytes(),
                        part.start(row),
                        out.reserve((long) end - start + length + Words.COPY_ROOM),
                        end,
                        length);
                end += length;
            }
            out.finishRow(row, end);
        }
    }
}
