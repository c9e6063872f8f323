package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;

/** Joins the input, on the left, with another table, on the right. */
public record JoinStep(OtherTable other, JoinOn on) implements CombiningStep, HintedStep {
    /** A column is gathered by the probe, and in a join that spills also by partition. */
    private static final int BUFFERS_PER_COLUMN = 2;

    /** The hashes of the keys and the lists of matches take about as much as so many columns. */
    private static final int OWN_COLUMNS = 3;

    /** Each side has a schema as it is converted and as it is numbered, and so has the result. */
    private static final int SCHEMAS = 4;

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        return combine(input, columnsOf.apply(other.source()), PlanHints.NONE);
    }

    @Override
    public Stage plan(Schema input, Run run, PlanHints hints) {
        MemoryBudget.of(run).countSource();
        return combine(input, other.source().draftSchema(run), hints);
    }

    private Stage combine(Schema input, Schema table, PlanHints hints) {
        int[] leftKeys = ColumnNames.positions(input, on.leftKeys());
        int[] rightKeys = keysOfRight(input, table, leftKeys.length);
        JoinSide left = JoinSide.left(
                input, leftKeys, Arrays.stream(rightKeys).mapToObj(table::field).toList(), joinType());
        JoinSide right = JoinSide.right(table, rightKeys, left, joinType());
        Schema output = JoinColumns.joined(
                left.schema(),
                right.schema().fields().subList(rightKeys.length, right.schema().size()));
        return ScanStage.of(
                output,
                wanted -> left.needs(wanted.get(0, input.size())),
                wanted -> Footprint.ofBuffers(
                                BUFFERS_PER_COLUMN * ((long) wanted.cardinality() + leftKeys.length + OWN_COLUMNS))
                        .plusBytes(SCHEMAS * Footprint.bytesOfPlan(output)),
                (rows, request) ->
                        open(rows, left, right, JoinPlan.of(joinType(), left, right, output, request), hints));
    }

    private Dstream open(Dstream input, JoinSide left, JoinSide right, JoinPlan plan, PlanHints hints) {
        Request ofLeft = new Request(plan.run(), plan.left().columns());
        Request ofRight = new Request(plan.run(), plan.right().columns());
        Dstream lefts = convert(input, left, "left", needsUniqueLeft(), ofLeft);
        JoinSequence streams = new JoinSequence(plan, lefts, () -> openRight(right, ofRight), hints);
        return MorselScan.of(plan.output(), streams, plan.run());
    }

    private Dstream openRight(JoinSide right, Request request) {
        Dstream rows = other.source().scan(new Request(request.run(), right.needs(request.columns())));
        boolean needsUnique = on.expect() == Expect.MANY_TO_ONE || on.expect() == Expect.ONE_TO_ONE;
        return convert(rows, right, "right", needsUnique, request);
    }

    private static Dstream convert(Dstream rows, JoinSide side, String name, boolean needsUnique, Request request) {
        return side.stage()
                .open(needsUnique ? side.withUniqueKeys(rows, name, request.columns(), request.run()) : rows, request);
    }

    private JoinType joinType() {
        return JoinType.of(on.how());
    }

    private boolean needsUniqueLeft() {
        return on.expect() == Expect.ONE_TO_MANY || on.expect() == Expect.ONE_TO_ONE;
    }

    private int[] keysOfRight(Schema input, Schema table, int count) {
        int[] keys;
        try {
            keys = ColumnNames.positions(table, JoinColumns.rightKeys(on, input));
        } catch (PlanException unknown) {
            throw new PlanException(Diagnostic.of(
                    "In the right table of join: ",
                    unknown,
                    " If its key has another name, give that with ",
                    Remedy.of("right-on"),
                    "."));
        }
        if (keys.length != count) {
            throw new PlanException(
                    "join has " + Messages.count(count, "key") + " on the left, but " + keys.length + " on the right.");
        }
        return keys;
    }

    @Override
    public Locality locality() {
        return joinType().keepsUnmatchedRight() || needsUniqueLeft() ? Locality.STREAM : Locality.ROW;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return !joinType().keepsUnmatchedRight();
    }

    @Override
    public String describe() {
        return on.how().name().toLowerCase(Locale.ROOT) + " join " + other.describe() + " on "
                + String.join(", ", on.leftKeys());
    }
}
