package io.dstream.transforms.eval;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.RecordColumnBuffer;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** Takes records apart and converts them. */
final class Records {
    private Records() {}

    /** Returns {@code x.name}: the field of a record, or the list of those of a list of records. */
    static Term field(Operand operand, String name) {
        if (Types.isList(operand.type())) {
            return EachElement.fused(operand.term(), element -> field(operand.with(element), name));
        }
        Term records = operand.require(
                type -> type.kind() == Type.Kind.RECORD, "The field " + Messages.quote(name), "a record");
        return field(records, records.type().fieldPosition(name));
    }

    private static Term field(Term records, int position) {
        return records instanceof Constant constant
                ? new Constant(constant.column().asRecords().field(position))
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
    static Term convert(Term records, Type to, BiFunction<Term, Type, Term> convertField) {
        return Shared.of(new Operand(null, Choice.spread(records), null), shared -> {
            List<Term> parts = new ArrayList<>(List.of(shared.term()));
            for (Field field : to.fields()) {
                int position = positionIn(records.type(), field.name());
                parts.add(Choice.spread(
                        position < 0
                                ? Constant.nullOf(field.type())
                                : convertField.apply(field(shared.term(), position), field.type())));
            }
            return Application.seeingNulls(to, Records::assemble, parts.toArray(Term[]::new));
        });
    }

    private static int positionIn(Type type, String name) {
        return type.fields().stream().map(Field::name).toList().indexOf(name);
    }

    /** The first argument says which records are null, and the others are the fields. */
    private static void assemble(Batch batch) {
        RecordColumnBuffer result = (RecordColumnBuffer) batch.result();
        for (int field = 1; field < batch.argumentCount(); field++) {
            result.field(field - 1).append(batch.argument(field).column(), 0, batch.size());
        }
        result.resize(batch.size());
        result.addNullsOf(batch.argument(0).column());
    }

    /** A view, which holds on to the buffer of its records. */
    private record FieldOf(Term records, int position) implements Term {
        @Override
        public Type type() {
            return records.type().fields().get(position).type();
        }

        @Override
        public Values evaluate(Scope scope) {
            Values values = records.evaluate(scope);
            return new Values(values.column().asRecords().field(position), values.rowMask(), values.buffer());
        }
    }
}
