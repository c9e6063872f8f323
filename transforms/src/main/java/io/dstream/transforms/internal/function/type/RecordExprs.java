package io.dstream.transforms.internal.function.type;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.RecordColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** Builds records, takes them apart and converts them. */
public final class RecordExprs {
    private RecordExprs() {}

    /** Returns {@code record('a', x, 'b', y)}, which is never null. */
    public static BoundExpr bindRecord(CallArguments call) {
        if (call.size() % 2 != 0) {
            throw new PlanException("record needs a name before each value, as in record('x', 1, 'y', 2).");
        }
        List<Field> fields = new ArrayList<>();
        List<BoundExpr> parts = new ArrayList<>(List.of(CaseExpr.spread(ConstantExpr.of(true))));
        for (int index = 0; index < call.size(); index += 2) {
            Operand value = call.get(index + 1);
            fields.add(new Field(call.constantText(index, "name of a field", "x"), value.type()));
            parts.add(CaseExpr.spread(value.bound()));
        }
        return CallExpr.seeingNulls(
                Type.recordOf(fields), Kernel.infallible(RecordExprs::assemble), parts.toArray(BoundExpr[]::new));
    }

    /** Returns {@code x.name}: the field of a record, or the list of those of a list of records. */
    public static BoundExpr field(Operand operand, String name) {
        if (TypeRules.isList(operand.type())) {
            return ElementwiseExpr.fused(operand.bound(), element -> field(operand.with(element), name));
        }
        BoundExpr records = operand.require(
                type -> type.kind() == Type.Kind.RECORD, "The field " + Messages.quote(name), "a record");
        return field(records, records.type().fieldPosition(name));
    }

    /** Returns the field of a record at a position. */
    public static BoundExpr field(BoundExpr records, int position) {
        return records instanceof ConstantExpr constant
                ? new ConstantExpr(constant.column().asRecords().field(position))
                : new FieldOf(records, position);
    }

    /** Tells whether each field of one type has its exact name in another, so that a conversion would lose none. */
    static boolean fitsIn(Type from, Type to, BiPredicate<Type, Type> converts) {
        return from.fields().stream().allMatch(field -> {
            int position = positionIn(to, field.name());
            return position >= 0
                    && converts.test(field.type(), to.fields().get(position).type());
        });
    }

    /** Converts each field to the type of that name in another record, whose further fields are null. */
    static BoundExpr convert(BoundExpr records, Type to, BiFunction<BoundExpr, Type, BoundExpr> convertField) {
        return LetExpr.of(new Operand(null, CaseExpr.spread(records), null), shared -> {
            List<BoundExpr> parts = new ArrayList<>(List.of(shared.bound()));
            for (Field field : to.fields()) {
                int position = positionIn(records.type(), field.name());
                parts.add(CaseExpr.spread(
                        position < 0
                                ? ConstantExpr.nullOf(field.type())
                                : convertField.apply(field(shared.bound(), position), field.type())));
            }
            return CallExpr.seeingNulls(to, RecordExprs::assemble, parts.toArray(BoundExpr[]::new));
        });
    }

    private static int positionIn(Type type, String name) {
        return type.fields().stream().map(Field::name).toList().indexOf(name);
    }

    /** The first argument says which records are null, and the others are the fields. */
    private static void assemble(KernelCall batch) {
        RecordColumnBuffer result = (RecordColumnBuffer) batch.result();
        for (int field = 1; field < batch.argumentCount(); field++) {
            result.field(field - 1).append(batch.argument(field).column(), 0, batch.size());
        }
        result.resize(batch.size());
        result.addNullsOf(batch.argument(0).column());
    }

    /** A view, which holds on to the buffer of its records. */
    private record FieldOf(BoundExpr records, int position) implements BoundExpr {
        @Override
        public Type type() {
            return records.type().fields().get(position).type();
        }

        @Override
        public boolean canFail() {
            return records.canFail();
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            ValueVector values = records.evaluate(scope);
            return new ValueVector(values.column().asRecords().field(position), values.rowMask(), values.buffer());
        }
    }
}
