package io.dstream.sources.parquet.internal.scan;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.NodeLevels;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import java.util.HashMap;
import java.util.Map;

/** Makes columns of streamed leaves. Plain columns are views of their pieces; lists and records are built from the levels. */
final class ColumnAssembler {
    private final Map<Integer, ColumnBuffer> nested = new HashMap<>();

    /** Returns rows that are valid until the next call with the same position. */
    Column column(int position, SchemaNode node, LeafSlices cut) {
        Leaf leaf = node.leaves().get(0);
        if (!leaf.isNested()) {
            return cut.slice(node).values;
        }
        ColumnBuffer buffer = nested.computeIfAbsent(position, unused -> ColumnBuffer.of(node.type()));
        buffer.clear();
        try {
            fill(buffer, node, cut, cut.rows());
        } catch (ParquetDecodingException fault) {
            throw cut.file().explain(fault, leaf.place());
        }
        Column column = buffer.column();
        if (!cut.memory().mayKeep(column.byteSize(0, column.size()))) {
            nested.remove(position);
        }
        return column;
    }

    /** Any leaf below a node tells its shape, and in a sound file they agree on the number of rows. */
    private static void fill(ColumnBuffer buffer, SchemaNode node, LeafSlices cut, int rows) {
        LeafBatch.Slice slice = cut.slice(node);
        if (buffer instanceof ListColumnBuffer lists) {
            SchemaNode element = node.children().get(0);
            int[] offsets = lists.resize(rows);
            markNulls(lists, node.levels(), slice);
            fill(lists.elements(), element, cut, findOffsets(offsets, node.levels(), element.levels(), slice));
        } else if (buffer instanceof RecordColumnBuffer records) {
            records.resize(rows);
            markNulls(records, node.levels(), slice);
            for (int field = 0; field < node.children().size(); field++) {
                fill(records.field(field), node.children().get(field), cut, rows);
            }
        } else {
            requireAgreement(slice.values.size() == rows);
            buffer.append(slice.values, 0, rows);
        }
    }

    private static void markNulls(ColumnBuffer buffer, NodeLevels levels, LeafBatch.Slice slice) {
        int row = 0;
        for (int entry = slice.from; entry < slice.to; entry++) {
            if (levels.startsRow(slice.repetition(entry), slice.definition(entry))) {
                requireAgreement(row < buffer.size());
                if (slice.definition(entry) < levels.defined()) {
                    buffer.setNull(row);
                }
                row++;
            }
        }
        requireAgreement(row == buffer.size());
    }

    /** Returns the number of elements. */
    private static int findOffsets(int[] offsets, NodeLevels list, NodeLevels element, LeafBatch.Slice slice) {
        int rows = 0;
        int elements = 0;
        boolean isOpen = false;
        for (int entry = slice.from; entry < slice.to; entry++) {
            int repetition = slice.repetition(entry);
            int definition = slice.definition(entry);
            boolean hasElement = definition >= element.present();
            ParquetDecodingException.damageUnless(
                    repetition <= list.repetition() || (isOpen && hasElement), "an empty list goes on");
            isOpen = hasElement;
            rows += list.startsRow(repetition, definition) ? 1 : 0;
            elements += element.startsRow(repetition, definition) ? 1 : 0;
            offsets[rows] = elements;
        }
        return elements;
    }

    private static void requireAgreement(boolean agree) {
        ParquetDecodingException.damageUnless(agree, "the fields of a record differ in their number of values");
    }
}
