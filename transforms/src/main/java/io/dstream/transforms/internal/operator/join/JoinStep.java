package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.SelfClosingScan;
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
public record JoinStep(OtherTable other, JoinOn on) implements CombiningStep {
    /** A join that spills reads a column back from two sorts, as records and as values, and gathers it. */
    private static final int BUFFERS_PER_COLUMN = 4;

    /** The numbers of rows, the lists of matches and the hash table of a batch take about as much as so many columns. */
    private static final int OWN_COLUMNS = 8;

    /** Each side has a schema as it is converted and as it is numbered, and so has the result. */
    private static final int SCHEMAS = 4;

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        Schema table = columnsOf.apply(other.source());
        int[] leftKeys = ColumnNames.positions(input, on.leftKeys());
        int[] rightKeys = keysOfRight(table, leftKeys.length);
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
                                BUFFERS_PER_COLUMN * (wanted.cardinality() + 2L * leftKeys.length + OWN_COLUMNS))
                        .plusBytes(SCHEMAS * Footprint.bytesOfPlan(output)),
                (rows, request) -> open(rows, new JoinPlan(joinType(), left, right, output, request)));
    }

    private Dstream open(Dstream input, JoinPlan plan) {
        Run run = plan.run();
        Dstream lefts = input;
        Dstream rights =
                SelfClosingScan.of(other.source(), new Request(run, plan.right().needs(plan.rightColumns())));
        if (needsUniqueLeft()) {
            lefts = plan.left().withUniqueKeys(lefts, "left", plan.leftColumns(), run);
        }
        if (on.expect() == Expect.MANY_TO_ONE || on.expect() == Expect.ONE_TO_ONE) {
            rights = plan.right().withUniqueKeys(rights, "right", plan.rightColumns(), run);
        }
        return new JoinOperator(
                plan.left().stage().open(lefts, new Request(run, plan.leftColumns())),
                plan.right().stage().open(rights, new Request(run, plan.rightColumns())),
                plan);
    }

    private JoinType joinType() {
        return JoinType.of(on.how());
    }

    private boolean needsUniqueLeft() {
        return on.expect() == Expect.ONE_TO_MANY || on.expect() == Expect.ONE_TO_ONE;
    }

    private int[] keysOfRight(Schema table, int count) {
        int[] keys;
        try {
            keys = ColumnNames.positions(table, on.rightKeys());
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
