package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.transforms.internal.operator.summary.ChunkConsumers;
import io.dstream.transforms.internal.operator.summary.SchemaStep;
import io.dstream.transforms.internal.operator.summary.Sparkline;
import io.dstream.transforms.internal.operator.summary.StreamTotals;
import io.dstream.transforms.internal.operator.summary.SummaryStage;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives a row of statistics for each column, in one pass. They are those that the aggregates give. */
public final class Describe implements Step {
    private static final long serialVersionUID = 1;

    /** The state of its aggregates, and its row of the result. */
    private static final long BYTES_PER_COLUMN = 500;

    /** Those of the aggregates' arguments, which each thread has. */
    private static final long BUFFERS = 4;

    private final boolean drawsHistograms;

    Describe(boolean drawsHistograms) {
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
    }

    @Override
    public Stage plan(Schema input) {
        List<Field> fields = new ArrayList<>(SchemaStep.SCHEMA.fields());
        if (drawsHistograms) {
            fields.add(new Field("histogram", Type.STRING));
        }
        for (Statistic statistic : Statistic.values()) {
            fields.add(new Field(statistic.name().toLowerCase(Locale.ROOT), statistic.type));
        }
        long bytes = BYTES_PER_COLUMN + (drawsHistograms ? Sparkline.BYTES : 0);
        Footprint footprint = Footprint.ofBuffers(BUFFERS).plusBytes(bytes * input.size());
        return new SummaryStage(Schema.of(fields), Request.allColumns(input), footprint, this::summarize);
    }

    private Column[] summarize(Dstream rows, Run run) {
        Schema input = rows.schema();
        StreamTotals totals =
                new StreamTotals(input, IntStream.range(0, input.size()).toArray(), Describe::aggregates, run);
        input.fields().forEach(field -> Inference.of(field).orderCaveat().onOrder());
        List<Sparkline> histograms = drawsHistograms
                ? input.fields().stream()
                        .map(field -> new Sparkline(field.type()))
                        .toList()
                : List.of();
        List<Consumer<Chunk>> consumers = new ArrayList<>(totals.parts());
        IntStream.range(0, histograms.size())
                .forEach(position ->
                        consumers.add(chunk -> histograms.get(position).add(chunk.column(position))));
        ChunkConsumers.feed(rows, consumers, run);
        List<Column> columns = new ArrayList<>(List.of(SchemaStep.columnsOf(input)));
        if (drawsHistograms) {
            columns.add(Column.of(
                    Type.STRING, histograms.stream().map(Sparkline::draw).toArray()));
        }
        columns.addAll(statistics(input, totals));
        return columns.toArray(Column[]::new);
    }

    private static List<Column> statistics(Schema input, StreamTotals totals) {
        Map<Statistic, ColumnBuffer> columns = new EnumMap<>(Statistic.class);
        Arrays.stream(Statistic.values()).forEach(statistic -> columns.put(statistic, ColumnBuffer.of(statistic.type)));
        for (int position = 0; position < input.size(); position++) {
            Type type = input.field(position).type();
            Chunk results = totals.results(position);
            columns.forEach((statistic, values) -> {
                if (statistic.appliesTo(type)) {
                    Column result = results.get(statistic.name());
                    values.append(
                            statistic.type.equals(Type.STRING) ? new ColumnPrinter(type).print(result) : result, 0, 1);
                } else {
                    values.appendNull();
                }
            });
        }
        return columns.values().stream().<Column>map(ColumnBuffer::column).toList();
    }

    private static List<Assignment> aggregates(Type type) {
        return Arrays.stream(Statistic.values())
                .filter(statistic -> statistic.appliesTo(type))
                .map(statistic -> new Assignment(statistic.name(), statistic.of(StreamTotals.VALUE)))
                .toList();
    }

    @Override
    public String describe() {
        return "describe";
    }
}
