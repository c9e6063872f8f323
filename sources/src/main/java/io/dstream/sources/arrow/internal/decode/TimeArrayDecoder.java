package io.dstream.sources.arrow.internal.decode;

import io.dstream.Type;

/** Times, which may count another unit than ours. */
final class TimeArrayDecoder extends LongArrayDecoder {
    private final long factor;
    private final long divisor;
    private final String column;

    TimeArrayDecoder(Type type, int width, long factor, long divisor, String column) {
        super(type, width);
        this.factor = factor;
        this.divisor = divisor;
        this.column = column;
    }

    @Override
    public boolean mayMisfit() {
        return type.kind() == Type.Kind.TIME || type.kind() == Type.Kind.DATE;
    }

    @Override
    void adjust(long[] values, ArrayData array, int from, int rows) {
        if (factor == 1 && !mayMisfit()) {
            return;
        }
        long largest = Long.MAX_VALUE / factor;
        for (int row = 0; row < rows; row++) {
            long given = values[row];
            values[row] = divisor == 1 ? given * factor : given / divisor;
            boolean isExact = divisor == 1 ? given >= -largest && given <= largest : values[row] * divisor == given;
            if (!(isExact && type.holds(values[row]))) {
                values[row] = 0;
                if (!array.isNull(from + row)) {
                    throw mayMisfit()
                            ? new TypeWidening.Misfit(column, type)
                            : new IllegalArgumentException(
                                    given + " is not " + type.withArticle() + ", in column " + column);
                }
            }
        }
    }
}
