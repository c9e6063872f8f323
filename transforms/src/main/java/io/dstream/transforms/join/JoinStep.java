package io.dstream.transforms.join;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.ColumnNames;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.OtherTable;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Joins the input, on the left, with another table.
 *
 * @param other the right table
 * @param on the keys and the kind of join
 */
record JoinStep(OtherTable other, JoinOn on) implements CombiningStep {
    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        Schema table = columnsOf.apply(other.source());
        int[] leftKeys = ColumnNames.positions(input, on.leftKeys());
        int[] rightKeys = keysOfRight(table, leftKeys.length);
        JoinSide left = leftSide(input, leftKeys, table, rightKeys);
        JoinSide right = rightSide(left, table, rightKeys);
        Schema output = Sides.joined(
                left.schema(),
                right.schema().fields().subList(rightKeys.length, right.schema().size()));
        return ScanStage.of(output, wanted -> left.needs(wanted.get(0, input.size())), (rows, request) -> {
            JoinPlan plan = new JoinPlan(on.how(), left, right, output, request);
            Request ofOther = new Request(request.run(), right.needs(plan.rightColumns()));
            Dstream rights = right.open(other.source().scan(ofOther), new Request(request.run(), plan.rightColumns()));
            Dstream lefts = left.open(rows, new Request(request.run(), plan.leftColumns()));
            if (on.expect().needsUniqueRight()) {
                List<String> names =
                        Arrays.stream(rightKeys).mapToObj(table.names()::get).toList();
                rights = new UniqueKeys(
                        rights, "right", right.keyPositions(), names, plan.rightColumns(), request.run());
            }
            if (on.expect().needsUniqueLeft()) {
                List<String> names =
                        Arrays.stream(leftKeys).mapToObj(input.names()::get).toList();
                lefts = new UniqueKeys(lefts, "left", leftKeys, names, plan.leftColumns(), request.run());
            }
            return new JoinStream(lefts, rights, plan);
        });
    }

    private int[] keysOfRight(Schema table, int count) {
        int[] keys;
        try {
            keys = ColumnNames.positions(table, on.rightKeys());
        } catch (PlanException unknown) {
            throw new PlanException("In the right table of join: " + unknown.getMessage()
                    + " If its key has another name, give that with --right-on.");
        }
        if (keys.length != count) {
            throw new PlanException(
                    "join has " + Messages.count(count, "key") + " on the left, but " + keys.length + " on the right.");
        }
        return keys;
    }

    /** Where right rows come out alone, their keys go in the left columns, which must then hold those of both sides. */
    private JoinSide leftSide(Schema input, int[] keys, Schema table, int[] rightKeys) {
        List<Field> fields = new ArrayList<>(input.fields());
        List<Supplier<Evaluator>> conversions = new ArrayList<>();
        for (int index = 0; index < keys.length && on.how().keepsUnmatchedRight(); index++) {
            Field key = fields.get(keys[index]);
            Type type = Sides.commonType("join", key, table.field(rightKeys[index]));
            fields.set(
                    keys[index],
                    type.equals(key.type()) && !key.isTextForWantOfValues() ? key : new Field(key.name(), type));
        }
        for (int key : keys) {
            conversions.add(() -> converted(input.field(key), fields.get(key).type(), input));
        }
        return new JoinSide(
                input.withFields(fields),
                IntStream.range(0, input.size()).boxed().toList(),
                IntStream.of(keys).boxed().toList(),
                conversions);
    }

    /** Puts the keys first, under names that nothing shows, and then the columns that come out. */
    private JoinSide rightSide(JoinSide left, Schema table, int[] keys) {
        List<Field> fields = new ArrayList<>();
        List<Integer> origins = new ArrayList<>();
        List<Supplier<Evaluator>> conversions = new ArrayList<>();
        for (int index = 0; index < keys.length; index++) {
            Field leftKey = left.schema().field(left.keys().get(index));
            Field key = table.field(keys[index]);
            Supplier<Evaluator> conversion = on.how().keepsUnmatchedRight()
                    ? () -> converted(key, leftKey.type(), table)
                    : () -> Evaluator.of(new Assignment("key", Sides.matching("join", leftKey, key)), table);
            fields.add(new Field(
                    ColumnNames.unused(table, "(key " + index + ")"),
                    conversion.get().field().type()));
            origins.add(keys[index]);
            conversions.add(conversion);
        }
        BitSet areKeys = ColumnNames.union(new BitSet(), keys);
        for (int position = 0; position < table.size() && on.how().pairsRows(); position++) {
            if (!areKeys.get(position)) {
                fields.add(table.field(position));
                origins.add(position);
            }
        }
        return new JoinSide(
                Schema.of(fields),
                origins,
                IntStream.range(0, keys.length).boxed().toList(),
                conversions);
    }

    private static Evaluator converted(Field key, Type type, Schema table) {
        return key.isTextForWantOfValues()
                ? Evaluator.of(
                        new Assignment(
                                "key",
                                key.type().equals(type)
                                        ? Expr.col(key.name())
                                        : Expr.lit(null).cast(type)),
                        table)
                : Evaluator.ofExactCast(key.name(), type, table);
    }

    @Override
    public Locality locality() {
        return on.how().keepsUnmatchedRight() || on.expect().needsUniqueLeft() ? Locality.STREAM : Locality.ROW;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return !on.how().keepsUnmatchedRight();
    }

    @Override
    public String describe() {
        return on.how().name().toLowerCase(Locale.ROOT) + " join " + other.describe() + " on "
                + String.join(", ", on.leftKeys());
    }
}
