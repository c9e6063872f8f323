package io.dstream.transforms;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.group.Aggregate;
import io.dstream.transforms.group.GroupKeys;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives a row for each group, with every column that is not a key as the list of its values.
 *
 * @param keys the keys, as {@link GroupKeys} reads them
 */
record By(List<String> keys) implements Step {
    By {
        keys = List.copyOf(keys);
    }

    @Override
    public Stage plan(Schema input) {
        Set<String> taken = GroupKeys.withThoseOfSegments(keys, input).stream()
                .map(Assignment::name)
                .collect(Collectors.toSet());
        List<Assignment> lists = input.names().stream()
                .filter(name -> !taken.contains(name))
                .map(name -> new Assignment(name, Expr.call("list", Expr.col(name))))
                .toList();
        return new Aggregate(keys.isEmpty() ? input.segmentKeys() : keys, lists).plan(input);
    }

    @Override
    public String describe() {
        return ("by " + String.join(", ", keys)).strip();
    }
}
