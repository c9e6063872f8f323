package io.dstream.transforms.internal.operator;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.NameOrder;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Handles the lists of {@code NAME = EXPR} that steps are given. */
public final class Assignments {
    private Assignments() {}

    public static List<Assignment> parse(String... texts) {
        return Arrays.stream(texts).map(Assignment::parse).toList();
    }

    /** Parses those of {@code aggregate}, among which bare names were likely meant as keys. */
    public static List<Assignment> parseAggregates(String... texts) {
        return Arrays.stream(texts).map(Assignments::parseAggregate).toList();
    }

    private static Assignment parseAggregate(String text) {
        try {
            return Assignment.parse(text);
        } catch (PlanException malformed) {
            if (!text.matches("(?U)[\\w, ]+")) {
                throw malformed;
            }
            throw new PlanException(Diagnostic.of(
                            Messages.quote(text)
                                    + " is not an aggregate such as m = mean(x). Give keys to group by with ",
                            new Remedy("by", "--by KEY", "aggregate(List.of(KEY), ...)"),
                            ".")
                    .as(PlanException.Kind.SYNTAX_ERROR)
                    .about(text));
        }
    }

    /** Returns expressions by name as assignments, in the order of the map if it has one, and else by name. */
    public static List<Assignment> of(Map<String, Expr> values) {
        return NameOrder.copyOf(values).entrySet().stream()
                .map(entry -> new Assignment(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Returns an immutable copy of the assignments that a step needs at least one of. */
    public static List<Assignment> atLeastOne(String step, List<Assignment> assignments) {
        if (assignments.isEmpty()) {
            throw new PlanException(step + " needs at least one 'NAME = EXPRESSION'.");
        }
        return List.copyOf(assignments);
    }

    /** Returns the parameters of lambdas, which hide columns, that the operands of an expression can see. */
    public static Set<String> parametersInside(Expr expr, Set<String> around) {
        if (!(expr.node() instanceof Node.Lambda lambda)) {
            return around;
        }
        Set<String> inside = new HashSet<>(around);
        inside.add(lambda.parameter());
        return inside;
    }

    /** Returns the line of a plan for a step with its assignments. */
    public static String describe(String step, List<Assignment> assignments) {
        return assignments.stream().map(Assignment::toString).collect(Collectors.joining(", ", step + " ", ""));
    }
}
