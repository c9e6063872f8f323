package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ColumnPrinter;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Gives a row of statistics for each column, in one pass. They are those that the aggregates give. */
public final class Describe implements Step {
    private static final long serialVersionUID = 1;

    // Each column has half a dozen aggregates.
    private static final long BUFFERS_PER_COLUMN = 4;
    private static final long BYTES_PER_COLUMN = 7000;

    private final boolean drawsHistograms;

    Describe() {
        this(false);
    }

    private Describe(boolean drawsHistograms) {
        this.drawsHistograms = drawsHistograms;
    }

    /** Returns what {@link Pipeline#describe} adds, with a column of small histograms after the types. */
    public static Step withHistograms() {
        return new Describe(true);
    }

    private enum Statistic {
        COUNT(Type.INT64),
        NULLS(Type.INT64),
        MEAN(Type.FLOAT64),
        SD(Type.FLOAT64),
        MIN(Type.STRING),
        MAX(Type.STRING),
        NANS(Type.INT64),
        INFINITIES(Type.INT64),
        MIN_LENGTH(Type.INT64),
        MAX_LENGTH(Type.INT64);

        @SuppressWarnings("ImmutableEnumChecker") // A type is immutable, but does not say so.
        private final Type type;

        Statistic(Type type) {
            this.type = type;
        }

        boolean appliesTo(Type column) {
            return switch (this) {
                case COUNT, NULLS -> true;
                case MIN, MAX -> !column.isNested();
                case MEAN, SD -> column.isNumber() || column.isDecimal() || column.equals(Type.BOOL);
                case NANS, INFINITIES -> column.isFloat();
                case MIN_LENGTH, MAX_LENGTH -> column.equals(Type.STRING);
            };
        }

        Expr of(Expr column) {
            return switch (this) {
                case COUNT -> Expr.call("count", column);
                case NULLS -> Expr.call("count").minus(COUNT.of(column));
                case MEAN -> Expr.call("mean", column);
                case SD -> Expr.call("sd", column);
                case MIN -> Expr.call("min", column);
                case MAX -> Expr.call("max", column);
                case NANS -> countOf(Expr.call("is_nan", column));
                case INFINITIES -> countOf(Expr.call("abs", column).eq(Double.POSITIVE_INFINITY));
                case MIN_LENGTH -> Expr.call("min", Expr.call("length", column));
                case MAX_LENGTH -> Expr.call("max", Expr.call("length", column));
            };
        }

        private static Expr countOf(Expr condition) {
            return Expr.call("coalesce", Expr.call("sum", condition), 0);
        }

        String label(Field column) {
            return name() + " " + column.name();
        }
    }

    @Override
    public Stage plan(Schema input) {
        List<Field> fields = new ArrayList<>(SchemaTable.SCHEMA.fields());
        if (drawsHistograms) {
            fields.add(new Field("histogram", Type.STRING));
        }
        for (Statistic statistic : Statistic.values()) {
            fields.add(new Field(statistic.name().toLowerCase(Locale.ROOT), statistic.type));
        }
        Footprint footprint =
                Footprint.ofBuffers(BUFFERS_PER_COLUMN * input.size()).plusBytes(BYTES_PER_COLUMN * input.size());
        return new Summary(Schema.of(fields), Request.allColumns(input), footprint, this::summarize);
    }

    private Column[] summarize(Dstream rows) {
        Totals totals = new Totals(aggregates(rows.schema()), rows.schema());
        List<SmallHistogram> histograms = drawsHistograms
                ? rows.schema().fields().stream()
                        .map(field -> new SmallHistogram(field.type()))
                        .toList()
                : List.of();
        while (rows.next()) {
            totals.add(rows.chunk());
            for (int position = 0; position < histograms.size(); position++) {
                histograms.get(position).add(rows.chunk().column(position));
            }
        }
        Chunk results = totals.results();
        List<Column> columns = new ArrayList<>(List.of(SchemaTable.columnsOf(rows.schema())));
        if (drawsHistograms) {
            columns.add(Column.of(
                    Type.STRING, histograms.stream().map(SmallHistogram::draw).toArray()));
        }
        for (Statistic statistic : Statistic.values()) {
            ColumnBuffer values = ColumnBuffer.of(statistic.type);
            for (Field field : rows.schema().fields()) {
                if (statistic.appliesTo(field.type())) {
                    Column result = results.get(statistic.label(field));
                    values.append(
                            statistic.type.equals(Type.STRING) ? new ColumnPrinter(field.type()).print(result) : result,
                            0,
                            1);
                } else {
                    values.appendNull();
                }
            }
            columns.add(values.column());
        }
        return columns.toArray(Column[]::new);
    }

    private static List<Assignment> aggregates(Schema input) {
        return input.fields().stream()
                .flatMap(field -> Arrays.stream(Statistic.values())
                        .filter(statistic -> statistic.appliesTo(field.type()))
                        .map(statistic -> new Assignment(statistic.label(field), statistic.of(Expr.col(field.name())))))
                .toList();
    }

    @Override
    public String describe() {
        return "describe";
    }
}
