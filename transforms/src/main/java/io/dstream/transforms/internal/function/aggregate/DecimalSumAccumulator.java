package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingDecimalSum;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code sum} and {@code mean} of wide decimals. It counts how often 128 bits wrap, so only the final total can overflow. */
final class DecimalSumAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int WRAPS = 3;

    private final Type valueType;
    private final Int128 total = new Int128();

    DecimalSumAccumulator(Type values, Type result) {
        super(result, 4);
        this.valueType = values;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingDecimalSum(type());
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new DecimalSumAccumulator(valueType, type());
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                add(rows.groups[row], 1, Decimals.high(values, row), Decimals.low(values, row));
            }
        }
    }

    private void add(int group, long count, long high, long low) {
        long[] page = page(group);
        int at = start(group);
        if (!total.set(page[at + HIGH], page[at + LOW]).add(high, low)) {
            page[at + WRAPS] += high < 0 ? -1 : 1;
        }
        page[at + COUNT] += count;
        page[at + HIGH] = total.high();
        page[at + LOW] = total.low();
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        add(group, other.get(otherGroup, COUNT), other.get(otherGroup, HIGH), other.get(otherGroup, LOW));
        increase(group, WRAPS, other.get(otherGroup, WRAPS));
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        Int128 sum = new Int128();
        for (int group = from; group < to; group++) {
            long count = get(group, COUNT);
            if (count == 0 || (canOverflow() && !fits(group, sum))) {
                out.appendNull();
            } else if (out instanceof DoubleColumnBuffer means) {
                sum.set(get(group, HIGH), get(group, LOW));
                means.append(AggregateMath.decimalMean(sum, get(group, WRAPS), valueType.scale(), count));
            } else {
                Decimals.append(get(group, HIGH), get(group, LOW), out);
            }
        }
    }

    private boolean fits(int group, Int128 sum) {
        return get(group, WRAPS) == 0
                && sum.set(get(group, HIGH), get(group, LOW)).fitsDigits(type().precision());
    }

    @Override
    public boolean canOverflow() {
        return type().isDecimal();
    }

    @Override
    void appendExcess(int from, int to, LongColumnBuffer out) {
        Int128 sum = new Int128();
        for (int group = from; group < to; group++) {
            out.append(fits(group, sum) ? 0 : 1);
        }
    }

    @Override
    public String describeOverflow(Column results, int row, long excess) {
        return "the sum overflows " + type() + ". Cast the values to float64 first.";
    }
}
