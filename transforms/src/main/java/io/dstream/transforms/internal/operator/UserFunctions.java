package io.dstream.transforms.internal.operator;

import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Substitution;
import io.dstream.expr.UserFunction;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The functions that a pipeline knows by name. They hide built-in ones, so that a new one of those breaks no program. */
public record UserFunctions(Map<String, UserFunction> byName) implements Serializable {
    public static final UserFunctions NONE = new UserFunctions(Map.of());

    /** A step that may name functions. */
    public interface Caller extends Step {
        /** Returns the step with the names resolved. It keeps the functions for texts that it reads only when it is planned. */
        Step using(UserFunctions functions);
    }

    public UserFunctions {
        byName = Map.copyOf(byName);
    }

    /** Returns these and some more, which hide earlier ones of the same name. */
    public UserFunctions and(List<UserFunction> more) {
        Map<String, UserFunction> all = new HashMap<>(byName);
        more.forEach(function -> all.put(function.name(), function));
        return new UserFunctions(all);
    }

    /** Returns those that some texts may name, so that a step carries no others to a cluster. */
    public UserFunctions namedIn(List<String> texts) {
        String all = String.join(",", texts).toLowerCase(Locale.ROOT);
        Map<String, UserFunction> named = new HashMap<>(byName);
        named.keySet().removeIf(name -> !all.contains(name));
        return new UserFunctions(named);
    }

    public Step resolve(Step step) {
        return !byName.isEmpty() && step instanceof Caller caller ? caller.using(this) : step;
    }

    public List<Assignment> resolve(List<Assignment> assignments) {
        return assignments.stream()
                .map(assignment -> new Assignment(assignment.name(), resolve(assignment.value())))
                .toList();
    }

    public Expr resolve(Expr expr) {
        return byName.isEmpty() ? expr : Substitution.apply(expr, this::resolveRoot);
    }

    private Expr resolveRoot(Expr expr) {
        UserFunction function = expr.node() instanceof Node.Call call ? byName.get(call.function()) : null;
        return function == null ? expr : function.call(expr.operands().toArray());
    }
}
