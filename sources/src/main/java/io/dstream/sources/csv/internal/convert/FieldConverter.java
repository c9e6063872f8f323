package io.dstream.sources.csv.internal.convert;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.io.TextErrors;
import java.util.BitSet;

/** Turns one field of each row of a block into a column. A subclass for each family of types holds the hot loop. */
public abstract class FieldConverter {
    public final CsvColumnSpec spec;
    public final ColumnFormat format;
    final CsvCell cell = new CsvCell();

    /** The rows of the latest block whose values do not fit. They are null in the column. */
    public final BitSet misfits = new BitSet();

    FieldConverter(CsvColumnSpec spec, ColumnFormat format) {
        this.spec = spec;
        this.format = format;
    }

    public static FieldConverter of(CsvColumnSpec spec, ColumnFormat format, CsvOptions options) {
        Type type = format.type();
        if (format.isText()) {
            return new TextConverter(spec, format, options.spacedColumns.contains(spec.name()));
        }
        if (type.isDecimal() && !format.declared()) {
            return new DecimalConverter(spec, format, options);
        }
        if (type.isHeldAsBytes() || type.isNested()) {
            return new DeclaredTypeConverter(spec, format, options);
        }
        return type.isNumber() || type.isDecimal()
                ? new NumberConverter(spec, format, options)
                : new TimeOrBoolConverter(spec, format);
    }

    /** Reads a field, or nulls if it is negative because the file lacks this column. */
    public final Column read(CsvBlock block, int field) {
        misfits.clear();
        startBlock(block);
        if (field >= 0) {
            readField(block.table, field, block.file.dialect());
        } else {
            buffer().clear();
            for (int row = 0; row < block.table.rows; row++) {
                buffer().appendNull();
            }
        }
        return buffer().column();
    }

    void startBlock(CsvBlock block) {}

    /** Passes on what the user should know of the latest block. It is called in the order of the blocks. */
    public void tell(ValueObserver notices, CsvBlock block) {}

    abstract ColumnBuffer buffer();

    abstract void readField(FieldTable table, int field, CsvDialect dialect);

    /** Moves the cell to a field of a type other than text. If that is null, it marks the row so and returns false. */
    final boolean moveToValue(FieldTable table, int row, int field, CsvDialect dialect) {
        cell.moveTo(table, row, field, dialect);
        if (format.declared()) {
            cell.trim();
        }
        if (spec.nulls().isNull(cell)) {
            buffer().setNull(row);
            return false;
        }
        return true;
    }

    final void misfit(int row) {
        misfits.set(row);
        buffer().setNull(row);
    }

    /** Returns the fault of the first misfit of the latest block. */
    public final CsvBlock.Fault firstFault(CsvBlock block, int field) {
        int row = misfits.nextSetBit(0);
        cell.moveTo(block.table, row, field, block.file.dialect());
        String zone = format.declared() ? spec.zoneProblem(cell.text()) : null;
        return new CsvBlock.Fault(
                block.table.recordStarts[row],
                format.declared() ? CsvBlock.Cause.CONTENT : CsvBlock.Cause.WRONG_GUESS,
                zone == null
                        ? CsvErrors.misfit(spec.name(), cell.text(), format)
                        : TextErrors.misfit(spec.name(), cell.text(), "no one instant.\n" + zone));
    }
}
