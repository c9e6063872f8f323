package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;

/** A column of numbers or times, read as positions on an axis. Times count seconds. */
final class AxisColumn {
    private final Field field;
    private final int position;
    private double[] values = {};
    private long nulls;
    private long nans;
    private long infinities;

    /** Takes what to advise if the column has no order. */
    AxisColumn(Schema schema, String name, String advice) {
        position = schema.position(name);
        field = schema.field(position);
        Type type = field.type();
        if (type.isNested() || type.equals(Type.STRING) || type.equals(Type.BINARY)) {
            throw new TypeException(Messages.quote(field.name()) + " is " + type.withArticle() + ". " + advice, field);
        }
    }

    Field field() {
        return field;
    }

    /** Returns the position of each row, or NaN for one that has none. Valid until the next call. */
    double[] read(Chunk chunk) {
        Column column = chunk.column(position);
        values = values.length < column.size() ? new double[column.size()] : values;
        if (field.type().isFloat() || field.type().isDecimal()) {
            readFloats(column.asDoubles());
        } else {
            readLongs((LongColumn) column);
        }
        for (int row = 0; column.mayHaveNulls() && row < column.size(); row++) {
            if (column.isNull(row)) {
                values[row] = Double.NaN;
                nulls++;
            }
        }
        return values;
    }

    private void readFloats(DoubleColumn column) {
        for (int row = 0; row < column.size(); row++) {
            double value = column.raw(row);
            values[row] = value;
            if (!Double.isFinite(value) && !column.isNull(row)) {
                values[row] = Double.NaN;
                nans += Double.isNaN(value) ? 1 : 0;
                infinities += Double.isNaN(value) ? 0 : 1;
            }
        }
    }

    private void readLongs(LongColumn column) {
        Type type = field.type();
        double factor = type.equals(Type.DATE) ? TimeTicks.DAY : 1;
        double divisor = type.hasUnit() ? (double) type.unit().perSecond() : 1;
        double wrap = type.equals(Type.UINT64) ? 0x1p64 : 0;
        for (int row = 0; row < column.size(); row++) {
            double value = (double) column.raw(row);
            values[row] = (value < 0 ? value + wrap : value) * factor / divisor;
        }
    }

    /** Tells the user of the rows so far that had no position. */
    void reportLeftOut(Run run) {
        List<String> causes = new ArrayList<>();
        if (nulls > 0) {
            causes.add("null in " + Messages.count(nulls, "row"));
        }
        if (nans > 0) {
            causes.add("NaN in " + Messages.count(nans, "row"));
        }
        if (infinities > 0) {
            causes.add("infinite in " + Messages.count(infinities, "row"));
        }
        if (!causes.isEmpty()) {
            run.notice(Messages.quote(field.name()) + " is " + String.join(" and ", causes)
                    + ", which the chart leaves out.");
        }
    }
}
