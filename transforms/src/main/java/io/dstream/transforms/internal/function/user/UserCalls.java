package io.dstream.transforms.internal.function.user;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.UserFunction;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.ArrayList;
import java.util.List;

/** Finds and binds the calls of users' functions. */
public final class UserCalls {
    private UserCalls() {}

    /** Returns the functions that an expression calls, in the order of its text. */
    public static List<UserFunction> in(Expr expr) {
        List<UserFunction> functions = new ArrayList<>();
        collect(expr, functions);
        return functions;
    }

    private static void collect(Expr expr, List<UserFunction> functions) {
        if (expr.node() instanceof Node.UserCall call) {
            functions.add(call.function());
        }
        for (Expr operand : expr.operands()) {
            collect(operand, functions);
        }
    }

    /** Returns the slots of all calls of aggregates in some assignments. */
    public static int slotsIn(List<Assignment> assignments) {
        int slots = 0;
        for (Assignment assignment : assignments) {
            for (UserFunction function : in(assignment.value())) {
                slots += function.slots();
            }
        }
        return slots;
    }

    /** Returns what is equal for equal expressions. Text alone will not do, since two functions may share a name. */
    public static Object keyOf(Expr expr) {
        // Not the expression itself, because hashing records is slow to start.
        return List.of(expr.toString(), in(expr));
    }

    /** Binds a call of a scalar function. Even with constant arguments it is not made now, since a guard may rule it out. */
    public static BoundExpr bindScalar(UserFunction function, List<Operand> operands) {
        return CallExpr.unfolded(
                function.type(),
                new UserKernel(function),
                arguments(function, operands).toArray(new BoundExpr[0]));
    }

    /** Returns the arguments of a call as their declared types, or throws if they cannot be. */
    public static List<BoundExpr> arguments(UserFunction function, List<Operand> operands) {
        List<Type> parameters = function.parameters();
        if (operands.size() != parameters.size()) {
            throw new PlanException(
                    Diagnostic.of(function.name() + " has too " + (operands.size() < parameters.size() ? "few" : "many")
                                    + " arguments. Write " + function + ".")
                            .about(function.name()));
        }
        CallArguments call = new CallArguments(function.name(), operands);
        List<BoundExpr> arguments = new ArrayList<>();
        for (Type declared : parameters) {
            arguments.add(Casts.exact(argument(call, arguments.size(), declared), declared));
        }
        return arguments;
    }

    private static BoundExpr argument(CallArguments call, int index, Type declared) {
        if (declared.equals(Type.FLOAT64)) {
            return call.floats(index);
        }
        String needed = declared.withArticle();
        if (TypeRules.isTime(declared)) {
            return call.time(index, declared, given -> TypeRules.areComparable(given, declared), needed);
        }
        return call.get(index)
                .typedAs(declared)
                .require(
                        given -> declared.isInteger() ? given.isInteger() : TypeRules.areComparable(given, declared),
                        call.function(),
                        needed);
    }
}
