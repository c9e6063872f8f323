package io.dstream.sources.csv;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Messages;
import io.dstream.Type;
import java.util.BitSet;

/** Turns one field of each row of a block into a column. A subclass for each family of types holds the hot loop. */
abstract class ColumnReader {
    final ColumnSpec spec;
    final Reading reading;
    final Cell cell = new Cell();

    /** The rows of the latest block whose values do not fit. They are null in the column. */
    final BitSet misfits = new BitSet();

    ColumnReader(ColumnSpec spec, Reading reading) {
        this.spec = spec;
        this.reading = reading;
    }

    static ColumnReader of(ColumnSpec spec, Reading reading, CsvOptions options) {
        Type type = reading.type();
        if (reading.isText()) {
            return new TextReader(spec, reading, options.spacedColumns.contains(spec.name()));
        }
        if (type.isDecimal() && !reading.declared()) {
            return new DecimalReader(spec, reading, options);
        }
        if (type.kind() == Type.Kind.BINARY || type.isDecimal() || type.isNested()) {
            return new DeclaredReader(spec, reading, options);
        }
        return type.isNumber() ? new NumberReader(spec, reading, options) : new TimeOrBoolReader(spec, reading);
    }

    /** Reads a field, or nulls if it is negative because the file lacks this column. */
    final Column read(Block block, int field) {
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

    void startBlock(Block block) {}

    /** Passes on what the user should know of the latest block. It is called in the order of the blocks. */
    void tell(ValueNotices notices, Block block) {}

    abstract ColumnBuffer buffer();

    abstract void readField(FieldTable table, int field, Dialect dialect);

    /** Moves the cell to a field of a type other than text. If that is null, it marks the row so and returns false. */
    final boolean moveToValue(FieldTable table, int row, int field, Dialect dialect) {
        cell.moveTo(table, row, field, dialect);
        if (reading.declared()) {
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
    final Block.Fault firstFault(Block block, int field) {
        int row = misfits.nextSetBit(0);
        cell.moveTo(block.table, row, field, block.file.dialect());
        String zone = reading.declared() ? spec.zoneProblem(cell.text()) : null;
        return new Block.Fault(
                block.table.recordStarts[row],
                reading.declared() ? Block.Cause.CONTENT : Block.Cause.WRONG_GUESS,
                zone == null
                        ? CsvErrors.misfit(spec.name(), cell.text(), reading)
                        : ", column " + Messages.quote(spec.name()) + ": " + Messages.quote(cell.text())
                                + " is no one instant.\n" + zone);
    }
}
