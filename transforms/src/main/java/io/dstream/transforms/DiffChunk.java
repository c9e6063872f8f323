package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.transforms.step.ColumnNames;
import io.dstream.transforms.step.FallibleTransform;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Adds the k-th differences of columns within each segment, and drops the rows too early in it to have them all. */
record DiffChunk(Map<String, Integer> orders) implements Step {
    DiffChunk {
        orders = Orders.checked("diff-chunk", "difference", orders);
    }

    @Override
    public Stage plan(Schema input) {
        List<Difference> differences = new ArrayList<>();
        Projection.Builder output = Projection.from(input);
        orders.forEach((name, order) -> {
            for (int position : ColumnNames.positions(input, List.of(name))) {
                Field field = input.field(position);
                Field result = new Field(field.name() + "_d" + order, differenceType(field, order));
                differences.add(new Difference(position, order, result));
                output.addAfter(position, result);
            }
        });
        return new Planned(differences, output.build());
    }

    private static Type differenceType(Field field, int order) {
        Type type = field.type();
        if (type.isInteger() || type.kind() == Type.Kind.DATE) {
            return Type.INT64;
        }
        if (type.hasUnit()) {
            return Type.DURATION.withUnit(type.unit());
        }
        if (type.isDecimal()) {
            // Each order at most doubles a value, so three of them add at most a digit.
            return Type.decimal(Math.min(type.precision() + (order + 2) / 3, Type.MAX_PRECISION), type.scale());
        }
        if (type.isFloat()) {
            return Type.FLOAT64;
        }
        throw new TypeException(
                "diff-chunk needs numbers or times, but " + Messages.quote(field.name()) + " is " + type.withArticle()
                        + ". Convert it first.",
                field);
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return Orders.describe("diff-chunk", orders);
    }

    private record Difference(int position, int order, Field result) {}

    private record Planned(List<Difference> differences, Projection output) implements ScanStage {
        @Override
        public Schema schema() {
            return output.schema();
        }

        @Override
        public BitSet needs(BitSet wanted) {
            BitSet needed = output.needs(wanted);
            differences.forEach(difference -> needed.set(difference.position()));
            return needed;
        }

        @Override
        public Dstream open(Dstream input, Request request) {
            return new Differencing(input, this, request.columns());
        }
    }

    private static final class Differencing extends FallibleTransform {
        private final Planned plan;
        private final List<Differencer> differencers = new ArrayList<>();
        private final SegmentDepths segmentDepths;
        private final ChunkBuffer kept;

        Differencing(Dstream input, Planned plan, BitSet wanted) {
            super(input, plan.schema());
            this.plan = plan;
            int highestOrder = 0;
            for (Difference difference : plan.differences()) {
                differencers.add(new Differencer(difference.result().type(), difference.order()));
                highestOrder = Math.max(highestOrder, difference.order());
            }
            this.segmentDepths = new SegmentDepths(highestOrder);
            this.kept = new ChunkBuffer(plan.schema(), wanted);
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            int[] depths = segmentDepths.of(chunk);
            Column[] results = new Column[differencers.size()];
            int goodRows = chunk.size();
            for (int index = 0; index < results.length; index++) {
                Difference difference = plan.differences().get(index);
                Column column = chunk.column(difference.position());
                results[index] = differencers.get(index).apply(column, depths);
                if (differencers.get(index).firstOverflow() < goodRows) {
                    goodRows = differencers.get(index).firstOverflow();
                    failAt(
                            goodRows,
                            difference.result().name(),
                            "the difference at " + column.text(goodRows) + " overflows "
                                    + difference.result().type() + "."
                                    + (column.type().isInteger() ? " Convert the column to float64 first." : ""));
                }
            }
            return kept.filter(plan.output().apply(chunk, results), segmentDepths.rowsAtLimit(goodRows));
        }

        @Override
        protected void forget() {
            super.forget();
            segmentDepths.forget();
            differencers.forEach(Differencer::forget);
        }
    }
}
