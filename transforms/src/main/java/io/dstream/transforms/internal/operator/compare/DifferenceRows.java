package io.dstream.transforms.internal.operator.compare;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.read.ComparisonOptions;
import io.dstream.transforms.internal.operator.compare.read.SchemaDifferences;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the chunks of the table of {@link Differences}. */
public final class DifferenceRows {
    private static final List<String> OWN_NAMES = List.of("change", "column", "left", "right");
    private static final int CHUNK_BYTES = 1 << 20;

    public final Schema schema;

    private final List<ColumnPair> values;
    private final boolean numbersRows;
    private final List<Label> labels = new ArrayList<>();
    private final List<ColumnBuffer> buffers = new ArrayList<>();
    private final LongColumnBuffer rowNumbers = new LongColumnBuffer(Type.INT64);
    private final StringColumnBuffer changes = new StringColumnBuffer();
    private final StringColumnBuffer names = new StringColumnBuffer();
    private final StringColumnBuffer lefts = new StringColumnBuffer();
    private final StringColumnBuffer rights = new StringColumnBuffer();
    private final Map<Type, ColumnPrinter> printers = new HashMap<>();
    private int nextPair = RowPairs.NONE;
    private long bytes;

    /** A key or a carried column, with its position on each side, which is negative if that lacks it. */
    private record Label(int left, int right, @Nullable ColumnPair compared, ColumnBuffer buffer) {
        Column cell(RowPairs pairs, Side side, int pair) {
            int row = pairs.row(side, pair);
            return compared == null
                    ? pairs.chunk(side).column(side.of(left, right)).slice(row, row + 1)
                    : compared.cell(pairs.chunk(side), row);
        }
    }

    public DifferenceRows(ComparedColumns columns, ComparisonOptions options) {
        values = columns.values;
        numbersRows = options.isByPosition();
        List<Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>(OWN_NAMES);
        if (numbersRows) {
            fields.add(new Field(unused("row", taken), Type.INT64));
            buffers.add(rowNumbers);
        }
        List<ColumnPair> compared = columns.compared();
        List<ColumnPair> keys = numbersRows || !columns.keys.isEmpty() ? columns.keys : columns.values;
        Stream.concat(keys.stream().map(ColumnPair::name), columns.carried.stream())
                .distinct()
                .forEach(name -> {
                    Label label = label(name, columns.schema(Side.LEFT), columns.schema(Side.RIGHT), compared);
                    fields.add(new Field(unused(name, taken), label.buffer.type()));
                    labels.add(label);
                    buffers.add(label.buffer);
                });
        OWN_NAMES.forEach(name -> fields.add(new Field(name, Type.STRING)));
        buffers.addAll(List.of(changes, names, lefts, rights));
        schema = Schema.of(fields);
    }

    private static String unused(String name, Set<String> taken) {
        String free = name;
        for (int suffix = 2; !taken.add(free); suffix++) {
            free = name + "_" + suffix;
        }
        return free;
    }

    private static Label label(String name, Schema left, Schema right, List<ColumnPair> compared) {
        int inLeft = left.findExact(name);
        int inRight = right.findExact(name);
        Field first = inLeft < 0 ? right.field(inRight) : left.field(inLeft);
        Field second = inRight < 0 ? first : right.field(inRight);
        boolean hasValues = !Inference.isUntyped(first) && !Inference.isUntyped(second);
        ColumnPair pair = hasValues && inLeft >= 0 && inLeft < compared.size() ? compared.get(inLeft) : null;
        Type type = pair != null && pair.isParsed() ? Type.STRING : typeOfBoth(first, second);
        return new Label(inLeft, inRight, pair, ColumnBuffer.of(type));
    }

    /** Returns text where no other type is sure to hold both. */
    private static Type typeOfBoth(Field left, Field right) {
        if (left.type().equals(right.type()) || Inference.isUntyped(right)) {
            return left.type();
        }
        if (Inference.isUntyped(left)) {
            return right.type();
        }
        return Stream.of(left.type(), right.type()).allMatch(type -> type.isInteger() && !type.equals(Type.UINT64))
                ? Type.INT64
                : Type.STRING;
    }

    /** Tells whether the last chunk stopped short of the end of its pairs. */
    public boolean isAmidPairs() {
        return nextPair != RowPairs.NONE;
    }

    public void forget() {
        nextPair = RowPairs.NONE;
    }

    /** Returns the next rows for the pairs that a comparison is at. */
    public Chunk next(ComparisonPass comparison) {
        BitSet differing = comparison.changed.differing;
        if (!isAmidPairs()) {
            nextPair = differing.nextSetBit(0);
        }
        clear();
        for (; isAmidPairs() && bytes < CHUNK_BYTES; nextPair = differing.nextSetBit(nextPair + 1)) {
            add(comparison, nextPair);
        }
        return chunk();
    }

    /** Returns the rows for columns that differ as a whole. */
    public Chunk ofColumns(List<SchemaDifferences.Entry> entries) {
        clear();
        for (SchemaDifferences.Entry entry : entries) {
            buffers.subList(0, buffers.size() - OWN_NAMES.size()).forEach(ColumnBuffer::appendNull);
            changes.append(entry.change().toString());
            names.append(entry.column());
            lefts.appendObject(entry.left());
            rights.appendObject(entry.right());
        }
        return chunk();
    }

    private void add(ComparisonPass comparison, int pair) {
        if (!comparison.pairs.isWhole(pair)) {
            startRow(comparison, pair);
            names.appendNull();
            lefts.appendNull();
            rights.appendNull();
            return;
        }
        for (int index = 0; index < values.size(); index++) {
            if (comparison.changed.in(index).get(pair)) {
                ColumnPair column = values.get(index);
                startRow(comparison, pair);
                names.append(column.name());
                copy(column.cell(comparison.pairs.left, comparison.pairs.leftRows[pair]), lefts);
                copy(column.cell(comparison.pairs.right, comparison.pairs.rightRows[pair]), rights);
            }
        }
    }

    private void startRow(ComparisonPass comparison, int pair) {
        RowPairs pairs = comparison.pairs;
        if (numbersRows) {
            rowNumbers.append(pairs.rowNumber(pair));
        }
        for (Label label : labels) {
            if (label.left >= 0 && pairs.leftRows[pair] != RowPairs.NONE) {
                copy(label.cell(pairs, Side.LEFT, pair), label.buffer);
            } else if (label.right >= 0 && pairs.rightRows[pair] != RowPairs.NONE) {
                copy(label.cell(pairs, Side.RIGHT, pair), label.buffer);
            } else {
                label.buffer.appendNull();
            }
        }
        changes.append(pairs.change(pair).toString());
    }

    private void copy(Column cell, ColumnBuffer target) {
        if (cell.isNull(0)) {
            target.appendNull();
            return;
        }
        if (target.type().kind() == Type.Kind.STRING) {
            cell = printers.computeIfAbsent(cell.type(), ColumnPrinter::new).print(cell);
        }
        target.append(cell, 0, 1);
        bytes += cell.byteSize(0, 1);
    }

    private void clear() {
        buffers.forEach(ColumnBuffer::clear);
        bytes = 0;
    }

    private Chunk chunk() {
        return Chunk.of(schema, buffers.stream().map(ColumnBuffer::column).toArray(Column[]::new));
    }
}
