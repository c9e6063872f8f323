package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.hash.FewKeys;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A join fitted to its tables. It appends the columns that it computes to each, joins them, and drops those again. */
public final class JoinStage implements ScanStage {
    /** A column is gathered by the probe, and in a join that spills also by partition. */
    private static final int BUFFERS_PER_COLUMN = 2;

    /** The hashes of the keys and the lists of matches take about as much as so many columns. */
    private static final int OWN_COLUMNS = 3;

    /** And so many more for the candidates of a condition. */
    private static final int COLUMNS_OF_CONDITION = 4;

    /** Each side has a schema as it is converted and as it is numbered, and so has the result. */
    private static final int SCHEMAS = 4;

    private final Source other;
    private final JoinType type;
    private final Expect expect;
    private final boolean isCross;
    private final PlanHints hints;
    private final JoinTables tables;
    private final JoinSide left;
    private final JoinSide right;

    /** The columns of the result, with those that are computed for the join. */
    private final Schema pairs;

    private final @Nullable PairCondition condition;
    private final Projection output;

    JoinStage(JoinStep step, Schema input, Schema table, PlanHints hints) {
        this.other = step.other().source();
        this.type = JoinType.of(step.on().how());
        this.expect = step.on().expect();
        this.isCross = step.isCross();
        this.hints = hints;
        this.tables = new JoinTables(step.on(), step.functions(), input, table);
        Schema rights = tables.right.schema();
        int[] rightKeys = tables.right.keys();
        this.left = JoinSide.left(
                tables.left.schema(),
                tables.left.keys(),
                Arrays.stream(rightKeys).mapToObj(rights::field).toList(),
                type);
        this.right = JoinSide.right(rights, rightKeys, left, type, type.pairsRows() || tables.hasCondition());
        this.pairs = JoinColumns.joined(
                left.schema(),
                right.schema().fields().subList(rightKeys.length, right.schema().size()),
                "");
        this.condition = tables.conditionOver(pairs, right);
        int leftWidth = left.schema().size();
        IntStream ofRight = IntStream.range(leftWidth, leftWidth + (type.pairsRows() ? tables.rightColumns.length : 0));
        this.output = Projection.keeping(
                pairs,
                IntStream.concat(IntStream.range(0, input.size()), ofRight).toArray());
    }

    /** Returns the positions in one input of the keys that are columns of both. */
    public int[] namedKeys(int input) {
        return Arrays.copyOf((input == PlanHints.LEFT ? tables.left : tables.right).keys(), tables.namedKeys);
    }

    /** Returns the positions in the right table of its columns but those keys. */
    public int[] rightColumns() {
        return tables.rightColumns;
    }

    /** Tells whether a key or a bound that is computed from one table can fail for some rows. */
    public boolean canFormulasFail() {
        boolean canFail = tables.left.canFail() || tables.right.canFail();
        for (int key = tables.namedKeys; key < left.keys().length && type.keepsUnmatchedRight(); key++) {
            canFail |= !left.inputKeyType(key).equals(right.inputKeyType(key));
        }
        return canFail;
    }

    /** Tells whether the test of a pair can fail. */
    public boolean canTestFail() {
        return condition != null && condition.canFail();
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return tables.left.stage().needs(left.needs(leftColumns(wanted)));
    }

    private BitSet leftColumns(BitSet wanted) {
        BitSet columns = output.needs(wanted).get(0, left.schema().size());
        columns.or(condition == null ? new BitSet() : condition.leftColumns());
        return columns;
    }

    /** Returns the columns of the right table that are read if the given ones of its own are. */
    public BitSet needsOfRight(BitSet wanted) {
        return tables.right.stage().needs(right.needs(rightColumns(wanted)));
    }

    private BitSet rightColumns(BitSet wanted) {
        BitSet columns = condition == null ? new BitSet() : condition.rightColumns();
        output.needs(wanted).get(left.schema().size(), pairs.size()).stream()
                .forEach(index -> columns.set(right.keys().length + index));
        return columns;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        long columns = (long) wanted.cardinality() + left.keys().length + OWN_COLUMNS;
        if (condition != null) {
            columns += COLUMNS_OF_CONDITION
                    + condition.leftColumns().cardinality()
                    + condition.rightColumns().cardinality();
        }
        return Footprint.ofBuffers(BUFFERS_PER_COLUMN * columns)
                .plusBuffers(FewKeys.buffersFor(left.keys().length))
                .plusBytes(SCHEMAS * Footprint.bytesOfPlan(pairs))
                .plus(tables.left.stage().footprint(left.needs(leftColumns(wanted))))
                .plus(tables.right.stage().footprint(right.needs(rightColumns(wanted))));
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        Request ofPairs = new Request(request.run(), output.needs(request.columns()), request.limit(), null);
        JoinPlan plan = JoinPlan.of(type, left, right, condition, hints, pairs, ofPairs);
        Request ofLeft = new Request(plan.run(), plan.left().columns());
        Request ofRight = new Request(plan.run(), plan.right().columns());
        Dstream lefts = convert(input, tables.left, left, "left", needsUniqueLeft(expect), ofLeft);
        JoinSequence streams =
                new JoinSequence(plan, lefts, () -> openRight(request.columns(), ofRight), hints, isCross);
        Dstream joined = MorselScan.of(pairs, streams, plan.run());
        return schema().size() == pairs.size() ? joined : output.open(joined, request);
    }

    private Dstream openRight(BitSet wanted, Request request) {
        Dstream rows = other.scan(new Request(request.run(), needsOfRight(wanted)));
        boolean needsUnique = expect == Expect.MANY_TO_ONE || expect == Expect.ONE_TO_ONE;
        return convert(rows, tables.right, right, "right", needsUnique, request);
    }

    private static Dstream convert(
            Dstream table, JoinInput input, JoinSide side, String name, boolean needsUnique, Request request) {
        Dstream rows = input.stage().open(table, new Request(request.run(), side.needs(request.columns())));
        return side.stage()
                .open(needsUnique ? side.withUniqueKeys(rows, name, request.columns(), request.run()) : rows, request);
    }

    static boolean needsUniqueLeft(Expect expect) {
        return expect == Expect.ONE_TO_MANY || expect == Expect.ONE_TO_ONE;
    }
}
