package io.dstream.transforms.internal.operator.row;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.NameOrder;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Changes the types of columns in place, as {@code cast} or {@code try_cast} does. */
public record ConvertStep(Map<String, Type> types, boolean orNull) implements Step {
    public ConvertStep {
        ColumnNames.atLeastOne("convert", List.copyOf(types.keySet()));
        types = NameOrder.copyOf(types);
    }

    @Override
    public Stage plan(Schema input) {
        // By position, so that which of two bad values in a row is reported does not depend on the order of a map.
        Map<Integer, Assignment> casts = new TreeMap<>();
        types.forEach((names, type) -> {
            for (int position : ColumnNames.positions(input, List.of(names))) {
                String name = input.names().get(position);
                Expr cast =
                        orNull ? Expr.col(name).tryCast(type) : Expr.col(name).cast(type);
                if (casts.put(position, new Assignment(name, cast)) != null) {
                    throw new PlanException(ColumnErrors.naming("convert names the column ", name, " twice."));
                }
            }
        });
        return new MutateStep(List.copyOf(casts.values())).plan(input);
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return !ColumnNames.exact(input, List.copyOf(types.keySet())).contains(column);
    }

    @Override
    public String describe() {
        return types.entrySet().stream()
                .map(entry -> entry.getKey() + " to " + entry.getValue())
                .collect(Collectors.joining(", ", "convert ", orNull ? ", or null" : ""));
    }
}
