package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/**
 * The difference of some order within each group, as {@link DifferenceColumn} takes it within a segment. A group keeps how many values
 * it has had since a null, and its latest difference of each lower order, as two halves if they are wide.
 */
final class DifferenceKernel extends WindowKernel {
    private static final int KNOWN = 0;
    private static final int LATEST = 1;

    private final Type type;
    private final int order;
    private final ColumnBuffer wideResults;
    private final Int128 difference = new Int128();

    /** Takes the type of the results. */
    DifferenceKernel(Type type, int order) {
        super(words(type, order));
        this.type = type;
        this.order = order;
        this.wideResults = ColumnBuffer.of(type);
    }

    static int words(Type type, int order) {
        return LATEST + (type.isHeldAsBytes() ? 2 : 1) * order;
    }

    @Override
    protected boolean readsValues() {
        return false;
    }

    @Override
    protected Column resultValues() {
        return wideResults.column();
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn x = arguments[0];
        int[] groups = batch.groups();
        boolean isFloat = type.isFloat();
        boolean isWide = type.isHeldAsBytes();
        // Flipping the top bit maps uint64 onto int64 and keeps all differences.
        long flip = x.type.kind() == Type.Kind.UINT64 ? Long.MIN_VALUE : 0;
        wideResults.clear();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * width;
            int known = (int) state[at + KNOWN];
            result.nulls[index] = x.nulls[index] || known < order;
            state[at + KNOWN] = x.nulls[index] ? 0 : Math.min(known + 1, order);
            if (x.nulls[index]) {
                continue;
            }
            if (isFloat) {
                result.words[index] = subtractFloats(x.words[index], at + LATEST);
            } else if (!(isWide
                    ? subtractDecimals(x, index, at + LATEST, known, result)
                    : subtractLongs(x.words[index] ^ flip, index, at + LATEST, known, result))) {
                result.nulls[index] = true;
                reportOverflow(batch, x, index);
            }
        }
    }

    private long subtractFloats(long bits, int at) {
        long value = bits;
        for (int pass = 0; pass < order; pass++) {
            double previous = Double.longBitsToDouble(state[at + pass]);
            state[at + pass] = value;
            value = Double.doubleToRawLongBits(Double.longBitsToDouble(value) - previous);
        }
        return value;
    }

    /** Tells whether the differences of the first so many orders fit. The others mean nothing. */
    private boolean subtractLongs(long x, int index, int at, int known, WordColumn result) {
        boolean fits = true;
        long value = x;
        for (int pass = 0; pass < order; pass++) {
            long previous = state[at + pass];
            state[at + pass] = value;
            fits &= pass >= known || ((value ^ previous) & (value ^ (value - previous))) >= 0;
            value -= previous;
        }
        result.words[index] = value;
        return fits;
    }

    private boolean subtractDecimals(WordColumn x, int index, int at, int known, WordColumn result) {
        boolean fits = true;
        difference.read(x.source(), x.rowOf(index));
        for (int pass = 0, word = at; pass < order; pass++, word += 2) {
            long high = difference.high();
            long low = difference.low();
            boolean isSound =
                    difference.set(state[word], state[word + 1]).negate().add(high, low);
            fits &= pass >= known || (isSound && difference.fitsDigits(Type.MAX_PRECISION));
            state[word] = high;
            state[word + 1] = low;
        }
        result.words[index] = wideResults.size();
        Decimals.append(difference.high(), difference.low(), wideResults);
        return fits;
    }

    private void reportOverflow(WindowBatch batch, WordColumn x, int index) {
        batch.problems().report(index, () -> DifferenceColumn.describeOverflow(x.source(), x.rowOf(index), type), null);
    }
}
