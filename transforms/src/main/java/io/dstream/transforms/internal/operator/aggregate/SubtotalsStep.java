package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of an aggregate, and then those that it gives without some of its keys, which are null there. A last key has a bit
 * for each that is left out, as SQL's {@code GROUPING} does, and the rows come in its order.
 *
 * @param isCube whether any keys are left out, rather than only the last ones
 */
public record SubtotalsStep(AggregateStep aggregate, boolean isCube) implements AssigningStep {
    private static final String GROUPING = "grouping";
    private static final int MOST_KEYS_OF_CUBE = 8;
    private static final int MOST_KEYS_OF_ROLLUP = Long.SIZE - 1;

    @Override
    public List<Assignment> assignments() {
        return aggregate.assignments();
    }

    @Override
    public Step withAssignments(List<Assignment> others) {
        return new SubtotalsStep((AggregateStep) aggregate.withAssignments(others), isCube);
    }

    @Override
    public List<String> keyColumns(Schema input) {
        return aggregate.keyColumns(input);
    }

    @Override
    public boolean assignsInTurn() {
        return false;
    }

    @Override
    public Step using(UserFunctions known) {
        return new SubtotalsStep((AggregateStep) aggregate.using(known), isCube);
    }

    @Override
    public Stage plan(Schema input) {
        List<Assignment> keys =
                new ArrayList<>(GroupKeys.withThoseOfSegments(aggregate.by(), input, aggregate.functions()));
        long[] groupings = groupings(keys.size() - input.segmentKeys().size());
        keys.add(new Assignment(GROUPING, Expr.lit(0L)));
        StageChain chain = new StageChain(input);
        chain.add(grouping(keys, groupings, input));
        chain.add(new SortStep(List.of(GROUPING)).plan(chain.schema()));
        if (!input.isSegmented()) {
            Supplier<Chunk> ofNoRows = () -> totalOfNoRows(keys, groupings[groupings.length - 1], input);
            chain.add(ScanStage.of(
                    chain.schema(), wanted -> wanted, (rows, request) -> new AtLeastOneRow(rows, ofNoRows)));
        }
        return DividedGroupDetector.watch("aggregate", aggregate.by(), input, chain);
    }

    private ScanStage grouping(List<Assignment> keys, long[] groupings, Schema input) {
        ScanStage ofRows = AggregateStep.stage(keys, aggregate.assignments(), input, PlanHints.NONE, groupings);
        // The first phase would end the segments.
        TwoPhaseTotals phases =
                input.isSegmented() ? null : TwoPhaseTotals.of(aggregate.assignments(), input, ofRows.schema());
        if (phases == null) {
            return ofRows;
        }
        List<Assignment> again = new ArrayList<>(keys);
        again.subList(0, keys.size() - 1).replaceAll(key -> new Assignment(key.name(), Expr.col(key.name())));
        return AggregateStep.stage(keys.subList(0, keys.size() - 1), phases.ofRows(), input)
                .then(groups -> AggregateStep.stage(again, phases.ofGroups(), groups, PlanHints.NONE, groupings));
    }

    private long[] groupings(int keys) {
        int most = isCube ? MOST_KEYS_OF_CUBE : MOST_KEYS_OF_ROLLUP;
        if (keys < 1 || keys > most) {
            throw new PlanException("A " + name() + " needs from 1 to " + most
                    + " keys beside those of any segments, not " + keys + ".");
        }
        return isCube
                ? LongStream.range(0, 1L << keys).toArray()
                : LongStream.rangeClosed(0, keys).map(left -> (1L << left) - 1).toArray();
    }

    private Chunk totalOfNoRows(List<Assignment> keys, long grouping, Schema input) {
        Aggregation aggregation = new Aggregation(keys, aggregate.assignments(), input);
        Column[] values = new Column[keys.size()];
        Arrays.setAll(
                values,
                key -> Column.of(
                        aggregation.schema().field(key).type(),
                        new Object[] {key == values.length - 1 ? grouping : null}));
        return aggregation.resultsOfNoRows(values);
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return aggregate.describe() + ", as a " + name();
    }

    private String name() {
        return isCube ? "cube" : "rollup";
    }

    private static final class AtLeastOneRow extends Transform {
        private final Supplier<Chunk> ofNoRows;
        private boolean hasRows;

        AtLeastOneRow(Dstream input, Supplier<Chunk> ofNoRows) {
            super(input, input.schema());
            this.ofNoRows = ofNoRows;
        }

        @Override
        protected @Nullable Chunk produce() {
            Chunk chunk = nextInput();
            boolean isEmpty = chunk == null && !hasRows;
            hasRows = true;
            if (!isEmpty) {
                return chunk;
            }
            Chunk total = ofNoRows.get();
            return Chunk.of(schema(), total.size(), total.columns(), null);
        }

        @Override
        protected void forget() {
            hasRows = false;
        }
    }
}
