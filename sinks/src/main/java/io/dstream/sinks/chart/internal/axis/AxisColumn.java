package io.dstream.sinks.chart.internal.axis;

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
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A column of numbers or times, read as positions on an axis. Times count seconds, and a log axis powers of ten. */
public final class AxisColumn {
    private final Field field;
    private final int position;
    private final boolean isLog;
    private double[] values = {};
    private long nulls;
    private long nans;
    private long infinities;
    private long notPositive;

    /** Takes what to advise if the column has no order. */
    public AxisColumn(Schema schema, String name, boolean isLog, String advice) {
        this.isLog = isLog;
        position = schema.position(name);
        field = schema.field(position);
        Type type = field.type();
        if (type.isNested() || type.equals(Type.STRING) || type.equals(Type.BINARY)) {
            throw unfit(field, advice);
        }
        if (isLog && TimeTicks.suit(type)) {
            throw unfit(field, "A log axis needs numbers or durations.");
        }
    }

    /** Returns the failure of a column whose type does not suit its place in the chart. */
    public static TypeException unfit(Field field, String advice) {
        return new TypeException(
                Messages.quote(field.name()) + " is " + field.type().withArticle() + ". " + advice, field);
    }

    /** Returns columns that are drawn against one axis, and so must measure the same kind of thing. */
    public static List<AxisColumn> sharingAxis(Schema schema, List<String> names, boolean isLog, String advice) {
        List<AxisColumn> columns = names.stream()
                .map(name -> new AxisColumn(schema, name, isLog, advice))
                .toList();
        for (AxisColumn column : columns) {
            Field first = columns.get(0).field;
            if (!measure(first.type()).equals(measure(column.field.type()))) {
                throw new TypeException(
                        Messages.quote(column.field.name()) + " is "
                                + column.field.type().withArticle() + " and " + Messages.quote(first.name()) + " is "
                                + first.type().withArticle() + ", so they cannot share an axis.",
                        column.field);
            }
        }
        return columns;
    }

    private static Type.Kind measure(Type type) {
        return type.equals(Type.DATE) || type.hasUnit() ? type.kind() : Type.FLOAT64.kind();
    }

    /** Returns the name and the type of an axis that some columns share. */
    public static Field commonField(List<AxisColumn> columns) {
        return new Field(
                columns.stream().map(column -> column.field.name()).collect(Collectors.joining(", ")),
                columns.stream()
                        .map(column -> column.field.type())
                        .min(Comparator.comparingDouble(Axis::grain))
                        .orElseThrow());
    }

    public Field field() {
        return field;
    }

    /** Returns the position of each row, or NaN for one that has none. Valid until the next call. */
    public double[] read(Chunk chunk) {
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
        for (int row = 0; isLog && row < column.size(); row++) {
            notPositive += values[row] <= 0 ? 1 : 0;
            values[row] = values[row] > 0 ? Math.log10(values[row]) : Double.NaN;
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
    public void reportLeftOut(Run run) {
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
        if (notPositive > 0) {
            causes.add("zero or negative on a log axis in " + Messages.count(notPositive, "row"));
        }
        if (!causes.isEmpty()) {
            run.notice(Messages.quote(field.name()) + " is " + String.join(" and ", causes)
                    + ", which the chart leaves out.");
        }
    }
}
