package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** {@code trim}, {@code ltrim} and {@code rtrim}, of white space or of the characters of a second argument. */
public record TrimKernel(boolean trimsStart, boolean trimsEnd) implements Kernel {
    @Override
    public void run(KernelCall batch) {
        if (batch.argumentCount() == 1) {
            trimSpace(batch);
        } else {
            trimCharacters(batch);
        }
    }

    private void trimSpace(KernelCall batch) {
        ValueVector text = batch.argument(0);
        byte[] bytes = text.bytes();
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = batch.nextActive(0); row < batch.size(); row = batch.nextActive(row + 1)) {
            int start = trimsStart ? Utf8Ranges.trimStart(bytes, text.start(row), text.end(row)) : text.start(row);
            int end = trimsEnd ? Utf8Ranges.trimEnd(bytes, start, text.end(row)) : text.end(row);
            out.put(row, bytes, start, end);
        }
    }

    private void trimCharacters(KernelCall batch) {
        ValueVector text = batch.argument(0);
        ValueVector characters = batch.argument(1);
        byte[] bytes = text.bytes();
        StringColumnBuffer out = batch.strings();
        out.resize(batch.size());
        for (int row = batch.nextActive(0); row < batch.size(); row = batch.nextActive(row + 1)) {
            int start = text.start(row);
            int end = text.end(row);
            while (trimsStart && start < end && has(characters, row, Utf8Ranges.codePointAt(bytes, start, end))) {
                start = Utf8Ranges.skip(bytes, start, end, 1);
            }
            while (trimsEnd && start < end) {
                int last = Utf8Ranges.skipBack(bytes, start, end);
                if (!has(characters, row, Utf8Ranges.codePointAt(bytes, last, end))) {
                    break;
                }
                end = last;
            }
            out.put(row, bytes, start, end);
        }
    }

    private static boolean has(ValueVector characters, int row, int codePoint) {
        byte[] bytes = characters.bytes();
        int end = characters.end(row);
        for (int at = characters.start(row); at < end; at += Utf8Ranges.lengthAt(bytes, at)) {
            if (Utf8Ranges.codePointAt(bytes, at, end) == codePoint) {
                return true;
            }
        }
        return false;
    }
}
