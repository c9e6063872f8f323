package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.EmptyColumns;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Subtracts from columns their means over the whole stream or its training part, and may divide by their deviations. It takes two
 * passes. NaN counts for nothing, as null does, and stays NaN.
 */
public record CenterStep(List<String> columns, boolean scales) implements InputAwareStep {
    /** The state of a mean, a deviation and a range. */
    private static final long BYTES_PER_COLUMN = 500;

    private static final double PART_OF_FIRST_PASS = 0.4;

    public CenterStep {
        columns = ColumnNames.atLeastOne("center", columns);
    }

    @Override
    public Stage plan(Schema input) {
        return plan(input, null, learnt -> {});
    }

    @Override
    public Step following(Pipeline rows) {
        return new Placed(rows);
    }

    private Stage plan(Schema input, @Nullable TrainingPart training, Consumer<List<Derivation>> listener) {
        int[] positions = ColumnNames.distinctPositions(input, columns);
        return EmptyColumns.asNumbers(input, positions, typed -> stage(typed, positions, training, listener));
    }

    private ScanStage stage(
            Schema input, int[] positions, @Nullable TrainingPart training, Consumer<List<Derivation>> listener) {
        ColumnNames.requireNumbers("center", input, positions);
        Projection.Builder builder = Projection.from(input);
        for (int position : positions) {
            builder.replace(position, new Field(input.names().get(position), Type.FLOAT64));
        }
        Projection output = builder.build();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(training == null ? wanted : training.with(wanted, input), positions),
                wanted -> Footprint.ofBuffers(2L * positions.length).plusBytes(BYTES_PER_COLUMN * positions.length),
                (stream, request) -> {
                    Run run = request.run();
                    run.expectResets();
                    Measurement passes = new Measurement(
                            stream, training == null ? stream : training.of(stream), positions, listener, run);
                    return MorselScan.append(
                            MorselScan.of(stream.schema(), passes, run),
                            new RowOperator(output.schema(), () -> passes.newFunction(output)),
                            run);
                });
    }

    @Override
    public boolean readsInputTwice() {
        return true;
    }

    @Override
    public String describe() {
        return (scales ? "center and scale " : "center ") + String.join(", ", columns);
    }

    @SuppressWarnings("serial") // It stays within its pipeline.
    private final class Placed implements LearningStep {
        private final Pipeline rows;
        private volatile @Nullable List<Derivation> learnt;

        Placed(Pipeline rows) {
            this.rows = rows;
        }

        @Override
        public Stage plan(Schema input) {
            return CenterStep.this.plan(input, TrainingPart.of(rows, () -> input), found -> learnt = found);
        }

        @Override
        public List<Derivation> derivations(Schema input) {
            List<String> names = ColumnNames.exact(input, columns);
            return Objects.requireNonNullElse(
                    learnt, List.of(Derivation.unrepeatable(CenterStep.this.describe(), names, names)));
        }
    }

    /** Measures the columns in a first pass, and then gives the input again. */
    private final class Measurement implements StreamSequence {
        private final Dstream input;
        private final Dstream training;
        private final Consumer<List<Derivation>> listener;
        private final int[] positions;
        private final Run run;
        private final PreciseMean[] means;
        private final double[] divisors;

        /** It outlasts a reset, which so takes one pass. */
        private boolean measured;

        private boolean isGiven;

        Measurement(Dstream input, Dstream training, int[] positions, Consumer<List<Derivation>> listener, Run run) {
            this.input = input;
            this.training = training;
            this.listener = listener;
            this.positions = positions;
            this.run = run;
            this.means = new PreciseMean[positions.length];
            this.divisors = new double[positions.length];
        }

        @Override
        public @Nullable Dstream next() {
            if (!measured) {
                Progress.of(run).phase(PART_OF_FIRST_PASS, this::measure);
                input.reset();
                measured = true;
            }
            boolean wasGiven = isGiven;
            isGiven = true;
            return wasGiven ? null : input;
        }

        @Override
        public void rewind() {
            isGiven = false;
            input.reset();
        }

        @Override
        public void close() {
            input.close();
        }

        private void measure() {
            List<String> names =
                    Arrays.stream(positions).mapToObj(input.names()::get).toList();
            StreamTotals totals = new StreamTotals(input.schema(), positions, this::measuresOfSpread, run);
            List<Consumer<Chunk>> consumers = new ArrayList<>(totals.parts());
            for (int index = 0; index < means.length; index++) {
                PreciseMean mean = new PreciseMean();
                int position = positions[index];
                means[index] = mean;
                consumers.add(chunk -> mean.add(chunk.column(position)));
            }
            ChunkConsumers.feed(training, consumers, run);
            Arrays.setAll(
                    divisors,
                    index -> divisor(
                            names.get(index),
                            means[index],
                            totals.results(index).column(0).asDoubles()));
            listener.accept(IntStream.range(0, positions.length)
                    .mapToObj(index -> derivation(index, spread(totals.results(index))))
                    .toList());
        }

        private Derivation derivation(int index, Derivation.Spread spread) {
            Field field = input.schema().field(positions[index]);
            Step replay = new MutateStep(List.of(
                    new Assignment(field.name(), means[index].distanceOf(field).divide(divisors[index]))));
            List<String> column = List.of(field.name());
            return new Derivation(
                    new CenterStep(column, scales).describe(),
                    column,
                    column,
                    replay,
                    true,
                    new Derivation.Rescaling(means[index].mean(), divisors[index], spread));
        }

        private List<Assignment> measuresOfSpread(Type type) {
            Expr number = type.isFloat() ? Expr.call("null_if", StreamTotals.VALUE, Double.NaN) : StreamTotals.VALUE;
            return Stream.of("sd", "min", "max")
                    .map(function ->
                            new Assignment(function, Expr.call(function, number).cast(Type.FLOAT64)))
                    .toList();
        }

        private static Derivation.Spread spread(Chunk measures) {
            double[] values = Arrays.stream(measures.columns())
                    .mapToDouble(measure ->
                            measure.isNull(0) ? Double.NaN : measure.asDoubles().get(0))
                    .toArray();
            return new Derivation.Spread(values[0], values[1], values[2]);
        }

        private double divisor(String name, PreciseMean mean, DoubleColumn deviation) {
            if (!mean.isFinite() || (scales && !deviation.isNull(0) && !Double.isFinite(deviation.get(0)))) {
                throw new DataException(ColumnErrors.naming(
                        "The column ",
                        name,
                        " has values that are infinite or too large"
                                + " to add up, so it has no center. Replace them first, as in null_if(x, 1 / 0)."));
            }
            if (!scales) {
                return 1;
            }
            if (deviation.isNull(0) || deviation.get(0) == 0) {
                run.notice(
                        ColumnErrors.naming("The column ", name, " does not vary, so it is centered but not scaled."));
                return 1;
            }
            return deviation.get(0);
        }

        UnaryOperator<Chunk> newFunction(Projection output) {
            DoubleColumnBuffer[] buffers = new DoubleColumnBuffer[positions.length];
            Arrays.setAll(buffers, index -> new DoubleColumnBuffer(Type.FLOAT64));
            return chunk -> {
                Column[] results = new Column[positions.length];
                Arrays.setAll(
                        results,
                        index -> means[index].subtractFrom(
                                chunk.column(positions[index]), divisors[index], buffers[index]));
                return output.apply(chunk, results);
            };
        }
    }
}
