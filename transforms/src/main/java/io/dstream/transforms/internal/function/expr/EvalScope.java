package io.dstream.transforms.internal.function.expr;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one expression is evaluated: the chunk, the rows of it that guards have let through, and the buffers.
 *
 * <p>Its parts share the buffers, so memory grows with the depth of an expression and not with its length.
 */
public final class EvalScope {
    public static final Chunk ONE_ROW = Chunk.of(Schema.of(), 1, new Column[0], null);

    private final String subject;
    private final @Nullable String column;
    private final List<ColumnBuffer> free = new ArrayList<>();
    private final List<ColumnBuffer> taken = new ArrayList<>();
    private final Map<Type, ColumnPrinter> printers = new HashMap<>();
    private final RowLists rowLists = new RowLists();
    private final GrowthLimit growthLimit = new GrowthLimit(this);

    /** For each open guard, 1 for the rows that it lets through and 0 for the others. The first has every row. */
    private final List<byte[]> guards = new ArrayList<>(List.of(new byte[] {1}));

    private int openGuards;
    private Chunk chunk = ONE_ROW;
    private long chunkNumber;
    private long generation;

    /** Where the rows are the elements of lists: the scope of those lists, and the row in it of each element. */
    private @Nullable EvalScope outer;

    private int[] owners = {};

    /** The lists of the elements, unless they are elements themselves, and so do not multiply the work. */
    private @Nullable ListColumn multiplying;

    private int firstIndex;

    /** Creates a scope of one row and no columns. A failure names the subject, and the column that it makes, if any. */
    public EvalScope(String subject, @Nullable String column) {
        this.subject = subject;
        this.column = column;
    }

    /** Returns the scope of the expression that makes a column. */
    public static EvalScope ofColumn(String name) {
        return new EvalScope("column " + Messages.quote(name), name);
    }

    /** Returns the values of an expression for another chunk, which are valid until the next. */
    public Column evaluate(BoundExpr bound, Chunk next) {
        begin(next);
        Column values = bound.evaluate(this).column();
        if (values.type().isNested()) {
            // Many elements may point at one text, which whoever keeps the list will copy for each.
            requireRoom(values.byteSize(0, values.size()));
        }
        return values;
    }

    /** Moves to another chunk, and takes back the buffers of the last result or failure. */
    public void begin(Chunk next) {
        chunk = next;
        chunkNumber++;
        generation++;
        free.addAll(taken);
        taken.clear();
        openGuards = 0;
        rowLists.releaseAllBut(0);
        if (activeRows().length < size()) {
            guards.clear();
            guards.add(new byte[size() + (size() >> 2)]);
            Arrays.fill(activeRows(), (byte) 1);
        }
    }

    /**
     * Moves to a chunk whose rows are the elements of lists in another scope, from one of them on, under the guards that
     * are open there.
     */
    void beginElements(EvalScope ofLists, ListColumn lists, boolean multiplies, int first, Chunk elements) {
        begin(elements);
        multiplying = multiplies ? lists : null;
        outer = ofLists;
        if (owners.length < size()) {
            owners = new int[activeRows().length];
        }
        byte[] active = openGuard();
        byte[] activeLists = ofLists.activeRows();
        for (int row = 0, element = 0; element < size(); row++) {
            for (int end = Math.min(lists.end(row) - first, size()); element < end; element++) {
                owners[element] = row;
                active[element] = activeLists[row];
            }
        }
        firstIndex = size() == 0 ? 0 : first - lists.start(owners[0]);
    }

    /** Returns a number that changes whenever it moves to another chunk. */
    long chunkNumber() {
        return chunkNumber;
    }

    /** Returns a number that changes whenever it takes back buffers that were not released. */
    long generation() {
        return generation;
    }

    /** Tells whether each row that the guards let through is marked with a 1. */
    boolean letsThroughOnly(byte[] marks) {
        byte[] active = activeRows();
        int unmarked = 0;
        for (int row = 0; row < size(); row++) {
            unmarked |= active[row] & ~marks[row];
        }
        return unmarked == 0;
    }

    /** Returns how many lambdas stand around the rows. */
    int depth() {
        return outer == null ? 0 : 1 + outer.depth();
    }

    /** Returns the product of the lengths of the lists that a row is an element of, in this scope and those around. */
    double combinations(int row) {
        return outer == null
                ? 1
                : (multiplying == null ? 1 : multiplying.length(owners[row])) * outer.combinations(owners[row]);
    }

    /** Tells whether the guards let any row through. */
    boolean hasActiveRows() {
        int row = 0;
        while (row < size() && activeRows()[row] == 0) {
            row++;
        }
        return row < size();
    }

    /** Returns the index of the first element in its list. */
    int firstIndex() {
        return firstIndex;
    }

    /** Returns an action that takes back the buffers and guards that are taken from now on, here and in the scopes around. */
    Runnable checkpoint() {
        int kept = taken.size();
        int guardsKept = openGuards;
        int listsKept = rowLists.taken();
        Runnable around = outer == null ? () -> {} : outer.checkpoint();
        return () -> {
            List<ColumnBuffer> later = taken.subList(kept, taken.size());
            free.addAll(later);
            later.clear();
            generation++;
            openGuards = guardsKept;
            rowLists.releaseAllBut(listsKept);
            around.run();
        };
    }

    EvalScope outer() {
        return Objects.requireNonNull(outer);
    }

    int[] owners() {
        return owners;
    }

    public int size() {
        return chunk.size();
    }

    public Column column(int position) {
        return chunk.column(position);
    }

    /** Returns an empty buffer. */
    public ColumnBuffer take(Type type) {
        int index = free.size() - 1;
        while (index >= 0 && !free.get(index).type().equals(type)) {
            index--;
        }
        ColumnBuffer buffer = index < 0 ? limit(ColumnBuffer.of(type)) : free.remove(index);
        buffer.clear();
        taken.add(buffer);
        return buffer;
    }

    /** Holds a buffer to the {@link GrowthLimit} of this scope, and returns it. */
    ColumnBuffer limit(ColumnBuffer buffer) {
        PackageAccess.get().watchGrowth(buffer, growthLimit);
        return buffer;
    }

    /** Throws as a buffer would that grew to so many bytes. */
    public void requireRoom(long bytes) {
        growthLimit.beforeGrowth(bytes, 0);
    }

    /** Returns what the chunk takes that the whole expression reads. */
    long inputBytes() {
        return outer == null ? chunk.byteSize(0, size()) : outer.inputBytes();
    }

    public void release(ValueVector values) {
        if (values.buffer() != null) {
            taken.remove(values.buffer());
            free.add(values.buffer());
        }
    }

    void release(ValueVector[] arguments) {
        for (ValueVector argument : arguments) {
            release(argument);
        }
    }

    /** Tells whether a guard is open, which may keep rows out. */
    public boolean isGuarded() {
        return openGuards > 0;
    }

    public RowLists rowLists() {
        return rowLists;
    }

    /** Lists the rows that the open guards let through, and returns their number. */
    public int listActiveRows(int[] rows) {
        int size = size();
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        return openGuards == 0 ? size : RowLists.keepMarked(activeRows(), false, rows, size);
    }

    /** Evaluates an expression under a guard that lets only the listed rows through. */
    public ValueVector evaluateFor(BoundExpr bound, int[] rows, int count) {
        if (count == size() || bound instanceof ColumnExpr || bound instanceof ConstantExpr) {
            return bound.evaluate(this);
        }
        byte[] listed = openGuard();
        Arrays.fill(listed, 0, size(), (byte) 0);
        RowLists.mark(rows, count, listed);
        ValueVector values = bound.evaluate(this);
        closeGuard();
        return values;
    }

    public ColumnPrinter printer(Type type) {
        return printers.computeIfAbsent(type, absent -> new ColumnPrinter(type, growthLimit));
    }

    /** Returns 1 for each row that the open guards let through, and 0 for the others. */
    byte[] activeRows() {
        return guards.get(openGuards);
    }

    /** Opens a guard, and returns its copy of the active rows for the caller to narrow. */
    public byte[] openGuard() {
        byte[] outer = activeRows();
        if (++openGuards == guards.size()) {
            guards.add(new byte[outer.length]);
        }
        System.arraycopy(outer, 0, activeRows(), 0, size());
        return activeRows();
    }

    /** Opens a guard that undoes the last one, and returns the rows that it lets through. */
    byte[] liftGuard() {
        byte[] rows = openGuard();
        System.arraycopy(guards.get(openGuards - 2), 0, rows, 0, size());
        return rows;
    }

    public void closeGuard() {
        openGuards--;
    }

    RowException failure(int row, Diagnostic problem) {
        return outer == null ? new RowException(row, about(problem)) : outer.failure(owners[row], problem);
    }

    /** Returns a problem with the name of the whole expression. */
    Diagnostic about(Diagnostic problem) {
        if (outer != null) {
            return outer.about(problem);
        }
        Diagnostic fault = Diagnostic.of(subject + ": ", problem);
        return column == null ? fault : fault.inColumn(column);
    }
}
