package io.dstream.sinks.packed.internal;

import io.dstream.Chunk;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.packed.internal.MatrixDescription;

/** Turns the chunks of one table into row-major doubles, a tile that stays in cache at a time. */
final class RowPacker {
    private static final int TILE_VALUES = 1 << 15;
    private static final double MARKED_NAN = Double.longBitsToDouble(MatrixDescription.NAN_BITS);

    private final Schema schema;
    private final int width;
    private final int tileRows;
    private final double[] tile;
    private long rowsBefore;

    /** Takes rows that lie end to end at the start of an array, which is valid only during the call. */
    interface Tiles {
        void take(double[] values, int rows);
    }

    RowPacker(Schema schema) {
        for (Field field : schema.fields()) {
            Type type = field.type();
            if (!type.isInteger() && !type.isFloat() && type.kind() != Type.Kind.BOOL) {
                throw new TypeException(
                        "Column " + Messages.quote(field.name()) + " is " + type.withArticle()
                                + ", and a packed matrix holds only integers, floats and bools. " + advice(type),
                        field);
            }
        }
        this.schema = schema;
        this.width = schema.size();
        this.tileRows = Math.max(1, TILE_VALUES / Math.max(width, 1));
        this.tile = new double[tileRows * width];
    }

    private static String advice(Type type) {
        if (type.isDecimal()) {
            return "Convert it to float64, which keeps about 15 digits.";
        }
        return switch (type.kind()) {
            case DATE, TIMESTAMP, INSTANT -> "Make a number of it with epoch(x), or drop it.";
            case TIME, DURATION -> "Make a number of it with seconds(x), or drop it.";
            case STRING -> "Make numbers of it with convert or encode, or drop it.";
            default -> "Drop it, or write a .dstream file.";
        };
    }

    long rows() {
        return rowsBefore;
    }

    void pack(Chunk chunk, Tiles tiles) {
        for (int from = 0; from < chunk.size(); from += tileRows) {
            int rows = Math.min(tileRows, chunk.size() - from);
            int soundRows = rows;
            int atFault = -1;
            for (int position = 0; position < width; position++) {
                if (chunk.column(position) instanceof DoubleColumn floats) {
                    packFloats(floats, from, rows, position);
                } else {
                    int exact = packIntegers((LongColumn) chunk.column(position), from, soundRows, position);
                    atFault = exact < soundRows ? position : atFault;
                    soundRows = exact;
                }
            }
            if (atFault >= 0) {
                throw RowException.inColumn(
                        rowsBefore + soundRows,
                        schema.names().get(atFault),
                        "a double cannot hold " + chunk.column(atFault).text(from + soundRows)
                                + " exactly. Write a .dstream file to keep it, or convert the column to float64 to round it.");
            }
            tiles.take(tile, rows);
            rowsBefore += rows;
        }
    }

    private void packFloats(DoubleColumn column, int from, int rows, int position) {
        for (int row = 0; row < rows; row++) {
            double value = column.get(from + row);
            tile[row * width + position] = Double.isNaN(value) && !column.isNull(from + row) ? MARKED_NAN : value;
        }
    }

    /** Returns the number of rows before the first that would be rounded. */
    private int packIntegers(LongColumn column, int from, int rows, int position) {
        boolean unsigned = column.type().kind() == Type.Kind.UINT64;
        for (int row = 0; row < rows; row++) {
            long value = column.raw(from + row);
            if (column.isNull(from + row)) {
                tile[row * width + position] = Double.NaN;
            } else if (!Doubles.holdsExactly(value, unsigned)) {
                return row;
            } else {
                tile[row * width + position] = Doubles.nearest(value, unsigned);
            }
        }
        return rows;
    }
}
