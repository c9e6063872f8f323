package io.dstream.sources.csv.internal.scan;

import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.convert.FieldConverter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Applies the bad-row policy to values that do not fit their declared types. It checks all declared columns, read or not,
 * so that which rows there are does not depend on which columns a run uses. One for each worker.
 */
final class MisfitPolicy {
    private final CsvColumns columns;
    private final List<FieldConverter> converters = new ArrayList<>();
    private final BitSet badRows = new BitSet();

    /** Takes the columns that {@link CsvFindings#checked} gives. */
    MisfitPolicy(CsvFindings findings, BitSet checked) {
        this.columns = findings.columns;
        for (int column = checked.nextSetBit(0); column >= 0; column = checked.nextSetBit(column + 1)) {
            converters.add(findings.newConverter(column));
        }
    }

    void apply(CsvBlock block) {
        badRows.clear();
        for (FieldConverter converter : converters) {
            converter.read(block, columns.field(block.file, converter.spec.position()));
            badRows.or(converter.misfits);
        }
        for (int row = badRows.nextSetBit(0); row >= 0; row = badRows.nextSetBit(row + 1)) {
            block.badRecords.set(block.table.recordStarts[row]);
        }
        if (!badRows.isEmpty() && columns.options.dropsBadRows()) {
            block.table.remove(badRows);
        }
    }
}
