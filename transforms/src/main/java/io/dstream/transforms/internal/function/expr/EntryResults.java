package io.dstream.transforms.internal.function.expr;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.PackageAccess;
import org.jspecify.annotations.Nullable;

/**
 * What one kernel gives for each entry of the latest dictionary, where its first argument has one and the others are constants.
 * It is kept only for a dictionary that takes no more memory than a column of numbers does in the chunk.
 */
final class EntryResults implements SelectionKernel {
    /** Text that grows by more is computed for each row, so that its growth is seen. */
    private static final int MOST_GROWTH = 64;

    private @Nullable StringColumn dictionary;
    private boolean isComputed;
    private @Nullable Column results;
    private byte[] passes = {};

    /** Returns what serves a kernel of some arguments, or null if no dictionary could. */
    static @Nullable EntryResults of(BoundExpr[] arguments) {
        boolean applies = arguments[0].type().isHeldAsBytes();
        for (int index = 1; index < arguments.length; index++) {
            applies &= arguments[index] instanceof ConstantExpr constant && !constant.isNull();
        }
        return applies ? new EntryResults() : null;
    }

    /** Returns the arguments with the dictionary in place of the first, or null if the rows should be taken one by one. */
    @SuppressWarnings("ReferenceEquality")
    private ValueVector @Nullable [] ofEntries(ValueVector[] arguments, int rows) {
        StringColumn entries = arguments[0].column() instanceof StringColumn text ? text.dictionary() : null;
        if (entries == null || arguments[0].isSingle() || (entries != dictionary && entries.size() > rows)) {
            return null;
        }
        if (entries != dictionary) {
            if (entries.byteSize(0, entries.size()) > (long) rows * Long.BYTES) {
                return null;
            }
            dictionary = entries;
            isComputed = false;
        }
        ValueVector[] replaced = arguments.clone();
        replaced[0] = ValueVector.of(entries);
        return replaced;
    }

    /** Returns a kernel that tests so many rows as another would. */
    SelectionKernel test(SelectionKernel kernel, ValueVector[] arguments, int rows) {
        ValueVector[] entries = ofEntries(arguments, rows);
        if (entries != null && !isComputed) {
            int[] listed = new int[entries[0].column().size()];
            for (int entry = 0; entry < listed.length; entry++) {
                listed[entry] = entry;
            }
            passes = new byte[listed.length];
            RowLists.mark(listed, RowLists.select(kernel, false, entries, listed, listed.length), passes);
            isComputed = true;
        }
        return entries == null ? kernel : this;
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        StringColumn text = (StringColumn) arguments[0].column();
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) passes[text.code(rows[index])] << (index - from);
        }
        return passed;
    }

    /** Fills a result as a kernel would, but for the nulls of the arguments, and tells whether it could. */
    boolean run(Kernel kernel, ValueVector[] arguments, EvalScope scope, ColumnBuffer result) {
        ValueVector[] entries = result.type().isNested() ? null : ofEntries(arguments, scope.size());
        if (entries != null && !isComputed) {
            results = compute(kernel, entries, result.type());
            isComputed = true;
        }
        if (entries == null || results == null) {
            return false;
        }
        StringColumn text = (StringColumn) arguments[0].column();
        int[] codes = scope.rowLists().take(text.size());
        for (int row = 0; row < text.size(); row++) {
            codes[row] = text.code(row);
        }
        if (result instanceof StringColumnBuffer texts && !results.mayHaveNulls()) {
            texts.lookUp((StringColumn) results, codes, text.size());
        } else {
            result.gather(results, codes, text.size());
        }
        scope.rowLists().release();
        if (result instanceof StringColumnBuffer texts && text.mayHaveNulls()) {
            emptyNulls(text, texts);
        }
        return true;
    }

    /** Or each null would count, and be copied, as the entry that its code happens to name. */
    private static void emptyNulls(Column arguments, StringColumnBuffer texts) {
        for (int row = 0; row < arguments.size(); row++) {
            if (arguments.isNull(row)) {
                texts.set(row, 0, 0);
            }
        }
    }

    private static @Nullable Column compute(Kernel kernel, ValueVector[] entries, Type type) {
        Column values = entries[0].column();
        EvalScope scope = new EvalScope("an entry", null);
        scope.begin(Chunk.of(Schema.of(), values.size(), new Column[0], null));
        ColumnBuffer buffer = ColumnBuffer.of(type);
        long most = values.byteSize(0, values.size()) + (values.size() + 2L) * MOST_GROWTH;
        PackageAccess.get().watchGrowth(buffer, (needed, added) -> {
            if (needed > most) {
                throw new ResourceException("The entries grow too much.");
            }
        });
        try {
            kernel.run(new KernelCall(scope, buffer, entries));
        } catch (DstreamException failure) {
            // Only a row can fail, and perhaps none has that entry.
            return null;
        }
        Column computed = buffer.column();
        for (int entry = 0; computed instanceof StringColumn && entry < values.size(); entry++) {
            if (computed.byteSize(entry, entry + 1) > values.byteSize(entry, entry + 1) + MOST_GROWTH) {
                return null;
            }
        }
        return computed.copy();
    }
}
