package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;

/** An aggregate whose result is one of its values, of any type. A subclass says which. */
abstract class Pick extends Accumulator {
    private static final int STATUS = 0;

    /** The bits of the value or, for text, where it starts among the kept bytes. */
    private static final int VALUE = 1;

    private static final int TEXT_END = 2;

    private static final long NOTHING = 0;
    private static final long KEPT_NULL = 1;
    private static final long KEPT_VALUE = 2;

    private byte[] text = {};
    private int textSize;

    Pick(Type type) {
        super(type, type.isHeldAsBytes() ? 3 : 2);
    }

    final boolean isEmpty(int group) {
        return get(group, STATUS) == NOTHING;
    }

    /** Makes a copy of a row the result of a group. */
    final void keep(int group, Column values, int row) {
        set(group, STATUS, values.isNull(row) ? KEPT_NULL : KEPT_VALUE);
        if (values instanceof StringColumn strings) {
            keepText(group, strings.bytes(), strings.start(row), strings.end(row));
        } else if (values instanceof DoubleColumn floats) {
            setDouble(group, VALUE, floats.raw(row));
        } else {
            set(group, VALUE, ((LongColumn) values).raw(row));
        }
    }

    private void keepText(int group, byte[] bytes, int start, int end) {
        int length = end - start;
        if (text.length - textSize < length) {
            text = Arrays.copyOf(text, Math.max(textSize + length, 2 * text.length));
        }
        System.arraycopy(bytes, start, text, textSize, length);
        set(group, VALUE, textSize);
        textSize += length;
        set(group, TEXT_END, textSize);
    }

    /** Returns the sign of a row against what a group keeps. Neither is null. */
    final int compareWithKept(Column values, int row, int group) {
        if (values instanceof StringColumn strings) {
            return Utf8.compare(
                    strings.bytes(), strings.start(row), strings.end(row), text, textStart(group), textEnd(group));
        }
        if (values instanceof DoubleColumn floats) {
            return Numbers.compare(Numbers.orderKey(floats.raw(row)), Numbers.orderKey(getDouble(group, VALUE)));
        }
        long flip = Types.isUint64(type()) ? Long.MIN_VALUE : 0;
        return Numbers.compare(((LongColumn) values).raw(row) ^ flip, get(group, VALUE) ^ flip);
    }

    @Override
    final void keepOnly(int group) {
        super.keepOnly(group);
        if (type().isHeldAsBytes()) {
            textSize = 0;
            keepText(0, text, textStart(0), textEnd(0));
        }
    }

    @Override
    final void finish(Batch batch) {
        if (batch.result() instanceof StringColumnBuffer out) {
            for (int group = 0; group < batch.size(); group++) {
                out.append(text, textStart(group), textEnd(group));
            }
        } else if (type().isFloat()) {
            double[] out = batch.doubles();
            for (int group = 0; group < batch.size(); group++) {
                out[group] = getDouble(group, VALUE);
            }
        } else {
            long[] out = batch.longs();
            for (int group = 0; group < batch.size(); group++) {
                out[group] = get(group, VALUE);
            }
        }
        for (int group = 0; group < batch.size(); group++) {
            if (get(group, STATUS) != KEPT_VALUE) {
                batch.setNull(group);
            }
        }
    }

    private int textStart(int group) {
        return (int) get(group, VALUE);
    }

    private int textEnd(int group) {
        return (int) get(group, TEXT_END);
    }
}
