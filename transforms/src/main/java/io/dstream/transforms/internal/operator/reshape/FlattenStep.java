package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.row.SelectStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts a column for each field, at any depth, in the place of some records, or of all if none is named. */
public record FlattenStep(List<String> columns) implements CompoundStep {
    public FlattenStep {
        columns = List.copyOf(columns);
    }

    @Override
    public List<Step> parts(Schema input) {
        BitSet named = ColumnNames.setOf(ColumnNames.positions(input, columns));
        List<Assignment> fields = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int position = 0; position < input.size(); position++) {
            Field column = input.field(position);
            if (named.get(position) && column.type().kind() != Type.Kind.RECORD) {
                throw ColumnErrors.wrongType("flatten needs records", column, "For a list, use ungroup.");
            }
            if (hasFields(column) && (columns.isEmpty() || named.get(position))) {
                int first = fields.size();
                addFields(column, column.name(), Expr.col(column.name()), fields);
                fields.subList(first, fields.size()).forEach(field -> names.add(field.name()));
            } else {
                names.add(column.name());
            }
        }
        requireNewNames(input, fields);
        SelectStep select = new SelectStep(names);
        return fields.isEmpty() ? List.of(select) : List.of(new MutateStep(fields), select);
    }

    private static boolean hasFields(Field field) {
        return field.type().kind() == Type.Kind.RECORD && !field.type().fields().isEmpty();
    }

    private static void addFields(Field part, String name, Expr value, List<Assignment> fields) {
        if (!hasFields(part)) {
            fields.add(new Assignment(name, value));
            return;
        }
        for (Field field : part.type().fields()) {
            addFields(field, name + "." + field.name(), value.field(field.name()), fields);
        }
    }

    private static void requireNewNames(Schema input, List<Assignment> fields) {
        Set<String> taken = new HashSet<>(input.names());
        for (Assignment field : fields) {
            if (!taken.add(field.name())) {
                throw new PlanException(ColumnErrors.naming(
                        "flatten would make a second column ",
                        field.name(),
                        ". Rename the column or the record first."));
            }
        }
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return !hasFields(input.field(column));
    }

    @Override
    public String describe() {
        return ("flatten " + String.join(", ", columns)).strip();
    }
}
