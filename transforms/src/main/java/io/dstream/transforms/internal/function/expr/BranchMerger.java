package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.PackageAccess;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills a buffer from several sets of values of its type, each of which gives some of the rows, and is then finished. */
public final class BranchMerger {
    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};

    private final ColumnBuffer result;
    private final EvalScope scope;
    private final long[] longs;
    private final double[] doubles;
    private final int size;

    /** For the types that cannot be filled out of order: all that has been given, and where each row is in that. The result points into it. */
    private final @Nullable ColumnBuffer given;

    private final int[] places;

    /** The mask of the result, from the first values on that may be null. */
    private boolean @Nullable [] nulls;

    public BranchMerger(ColumnBuffer result, EvalScope scope) {
        this.result = result;
        this.scope = scope;
        this.size = scope.size();
        Type type = result.type();
        this.given = type.isNested() || (type.isDecimal() && type.isHeldAsBytes()) ? scope.take(type) : null;
        this.longs = result instanceof LongColumnBuffer buffer ? buffer.resize(size) : NO_LONGS;
        this.doubles = result instanceof DoubleColumnBuffer buffer ? buffer.resize(size) : NO_DOUBLES;
        this.places = new int[given == null ? 0 : size];
        if (given != null) {
            // The place of the rows that are never given.
            given.appendNull();
        } else if (result instanceof StringColumnBuffer buffer) {
            buffer.resize(size);
        }
    }

    /** Computes an expression for the listed rows, and copies them. */
    void add(BoundExpr bound, int[] rows, int count) {
        ValueVector values = scope.evaluateFor(bound, rows, count);
        add(values, rows, count);
        scope.release(values);
    }

    /** Copies the listed rows, over whatever they were given before. */
    public void add(ValueVector values, int[] rows, int count) {
        addIgnoringNulls(values, rows, count);
        if (nulls == null && given == null && values.mayHaveNulls()) {
            nulls = PackageAccess.get().nullMask(result);
        }
        if (nulls != null) {
            addNulls(values, rows, count, nulls);
        }
    }

    /** Does the same, but leaves arbitrary the rows that are null, which must be given again. */
    void addIgnoringNulls(ValueVector values, int[] rows, int count) {
        if (given != null) {
            setAside(values, rows, count, given);
        } else if (result instanceof StringColumnBuffer texts) {
            addTexts(values, rows, count, texts);
        } else if (result instanceof DoubleColumnBuffer) {
            addDoubles(values, rows, count);
        } else {
            addLongs(values, rows, count);
        }
    }

    private void addNulls(ValueVector values, int[] rows, int count, boolean[] mask) {
        if (count == size && values.isSingle()) {
            Arrays.fill(mask, 0, size, values.isNull(0));
            return;
        }
        for (int index = 0; index < count; index++) {
            mask[rows[index]] = values.isNull(rows[index]);
        }
    }

    private void addLongs(ValueVector values, int[] rows, int count) {
        if (count == size && values.isSingle()) {
            Arrays.fill(longs, 0, size, values.longAt(0));
            return;
        }
        for (int index = 0; index < count; index++) {
            longs[rows[index]] = values.longAt(rows[index]);
        }
    }

    private void addDoubles(ValueVector values, int[] rows, int count) {
        if (count == size && values.isSingle()) {
            Arrays.fill(doubles, 0, size, values.doubleAt(0));
            return;
        }
        for (int index = 0; index < count; index++) {
            doubles[rows[index]] = values.doubleAt(rows[index]);
        }
    }

    private static void addTexts(ValueVector values, int[] rows, int count, StringColumnBuffer texts) {
        StringColumn source = (StringColumn) values.column();
        if (values.isSingle() && count > 0) {
            shareText(source, rows, count, texts);
            return;
        }
        for (int index = 0; index < count; index++) {
            texts.put(rows[index], source.bytes(), source.start(rows[index]), source.end(rows[index]));
        }
    }

    /** Points the rows at one copy of a text. */
    private static void shareText(StringColumn single, int[] rows, int count, StringColumnBuffer texts) {
        int start = texts.position();
        texts.put(rows[0], single.bytes(), single.start(0), single.end(0));
        int end = texts.position();
        for (int index = 1; index < count; index++) {
            texts.set(rows[index], start, end);
        }
    }

    private void setAside(ValueVector values, int[] rows, int count, ColumnBuffer all) {
        for (int index = 0; index < count; index++) {
            places[rows[index]] = all.size() + (index & values.rowMask());
        }
        if (values.isSingle()) {
            all.append(values.column(), 0, 1);
        } else {
            result.gather(values.column(), rows, count);
            all.append(result.column(), 0, count);
        }
    }

    /** Completes the buffer, once all rows have been given. */
    public void finish() {
        if (given != null) {
            result.gather(given.column(), places, size);
        } else if (result instanceof StringColumnBuffer) {
            // Whoever keeps the rows will copy a shared text for each.
            scope.requireRoom(result.column().byteSize(0, size));
        }
    }
}
