package io.dstream.transforms.internal.function.bind;

import io.dstream.PlanException;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.aggregate.UserAccumulator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.LogicalExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.scalar.Arithmetic;
import io.dstream.transforms.internal.function.scalar.ConditionalFunctions;
import io.dstream.transforms.internal.function.scalar.ListLookup;
import io.dstream.transforms.internal.function.scalar.text.LikeKernel;
import io.dstream.transforms.internal.function.scalar.text.TextFunctions;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import io.dstream.transforms.internal.function.type.InList;
import io.dstream.transforms.internal.function.type.LetExpr;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.type.RecordExprs;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.function.user.UserFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns expressions into bound ones, checking their types. A subclass says what columns and aggregates stand for. */
abstract class Binder {
    /** Unlike the rest of a chain, each operator between two lists takes room on the stack. */
    private static final int MAX_LIST_PAIRS = 300;

    private int listPairs;

    abstract Operand column(Expr expr, String name);

    abstract Operand aggregate(Expr call);

    /** Checks the arguments of a call of an aggregate, and returns what computes it. */
    static BoundAggregate bindAggregate(Expr call, List<Operand> operands, UserFailure.Earliest failures) {
        if (call.node() instanceof Node.UserCall own) {
            return UserAccumulator.bind(own.function(), operands, failures);
        }
        return ((AggregateFunction) Objects.requireNonNull(FunctionRegistry.calledBy(call))).bind(operands);
    }

    public final Operand bind(Expr expr) {
        return bind(expr, NamePosition.ELSEWHERE);
    }

    Operand bind(Expr expr, NamePosition position) {
        Node node = expr.node();
        if (node instanceof Node.Name name) {
            try {
                return column(expr, name.name());
            } catch (PlanException refused) {
                throw position.advise(refused, name.name());
            }
        }
        if (node instanceof Node.Literal literal) {
            return new Operand(expr, ConstantExpr.of(literal.value()), null);
        }
        if (node instanceof Node.Cast cast) {
            return new Operand(expr, Casts.bind(bind(expr.operands().get(0)), cast.type(), cast.orNull()), null);
        }
        if (node instanceof Node.Call call) {
            return call(expr, call.function());
        }
        if (node instanceof Node.UserCall call) {
            return call.function().isAggregate()
                    ? aggregate(expr)
                    : new Operand(expr, UserCalls.bindScalar(call.function(), bindOperands(expr)), null);
        }
        if (node instanceof Node.Access access) {
            Operand whole = bind(expr.operands().get(0), NamePosition.BEFORE_POINT);
            return new Operand(expr, RecordExprs.field(whole, access.field()), whole.source());
        }
        if (node instanceof Node.Lambda) {
            throw new PlanException(Messages.quote(expr.toString())
                    + " can only be the second of two arguments of list_map or list_filter.");
        }
        if (node instanceof Node.Chain chain) {
            return chain(expr, chain.operators());
        }
        return node == Node.Form.CASE ? branches(expr) : form(expr, (Node.Form) node);
    }

    final List<Operand> bindOperands(Expr expr) {
        List<Operand> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            boolean isCompared = !operands.isEmpty() && isComparison(expr.node());
            operands.add(bind(operand, isCompared ? NamePosition.COMPARED : NamePosition.ELSEWHERE));
        }
        return operands;
    }

    private static boolean isComparison(Node node) {
        return node instanceof Node.Chain chain
                ? chain.operators().get(0).isComparison()
                : node == Node.Form.IN || node == Node.Form.LIKE || node == Node.Form.ILIKE;
    }

    /** Binds an expression of which it matters only whether it is true, so that it may give false for null. */
    public final BoundExpr condition(Expr expr, String user) {
        if (expr.node() instanceof Node.Chain chain
                && isLogical(chain.operators().get(0))) {
            Operator operator = chain.operators().get(0);
            List<BoundExpr> parts = new ArrayList<>();
            for (Expr operand : expr.operands()) {
                parts.add(condition(operand, describe(operator)));
            }
            return operator == Operator.AND ? LogicalExpr.allTrue(parts) : LogicalExpr.or(parts);
        }
        Operand condition = bind(expr);
        try {
            return condition.bool(user);
        } catch (PlanException refused) {
            Diagnostic why = refused.diagnostic().as(PlanException.Kind.NOT_A_CONDITION);
            throw refused instanceof TypeException ? new TypeException(why) : new PlanException(why);
        }
    }

    private Operand call(Expr expr, String name) {
        BuiltInFunction function = FunctionRegistry.find(name);
        if (function instanceof ScalarFunction scalar) {
            if (LambdaBinder.isLambdaCall(scalar, expr.operands())) {
                return LambdaBinder.bindCall(this, expr, scalar);
            }
            List<Operand> operands = bindOperands(expr);
            return Operand.derived(expr, scalar.bind(operands), operands);
        }
        if (function instanceof AggregateFunction) {
            return aggregate(expr);
        }
        throw function == null
                ? FunctionRegistry.unknown(name)
                : new PlanException(name + " looks at other rows. Use it in the step window.");
    }

    private Operand chain(Expr expr, List<Operator> operators) {
        List<Operand> operands = bindOperands(expr);
        Operator first = operators.get(0);
        if (first.isComparison()) {
            return new Operand(expr, ComparisonKernel.bind(first, operands.get(0), operands.get(1)), null);
        }
        if (isLogical(first)) {
            List<BoundExpr> parts = operands.stream()
                    .map(operand -> operand.bool(describe(first)))
                    .toList();
            return new Operand(expr, first == Operator.AND ? LogicalExpr.and(parts) : LogicalExpr.or(parts), null);
        }
        if (first == Operator.CONCAT) {
            return new Operand(expr, TextFunctions.bindConcatOperator(operands), null);
        }
        Operand left = operands.get(0);
        for (int index = 0; index < operators.size(); index++) {
            Operand right = operands.get(index + 1);
            if (TypeRules.isList(left.type()) && TypeRules.isList(right.type()) && ++listPairs > MAX_LIST_PAIRS) {
                throw new PlanException("The expression has more than " + MAX_LIST_PAIRS
                        + " operators between lists. Compute its parts as columns with mutate.");
            }
            left = Operand.derived(null, Arithmetic.bind(operators.get(index), left, right), List.of(left, right));
        }
        return new Operand(expr, left.bound(), left.source());
    }

    private Operand form(Expr expr, Node.Form form) {
        List<Operand> operands = bindOperands(expr);
        Operand first = operands.get(0);
        BoundExpr bound = switch (form) {
            case NEGATE -> Arithmetic.negate(first);
            case INDEX -> {
                CallArguments parts = new CallArguments("An index", operands);
                yield ListLookup.index(parts.list(0), parts.integer(1));
            }
            case NOT -> LogicalExpr.not(first.bool("The operator not"));
            case IS_NULL -> ConditionalFunctions.isNull(first.bound());
            case IN -> InList.bind(first, operands.subList(1, operands.size()));
            case LIKE -> LikeKernel.bind(new CallArguments("like", operands), false);
            case ILIKE -> LikeKernel.bind(new CallArguments("ilike", operands), true);
            case FILTER -> throw AggregateFilters.misplaced(expr);
            default -> between(first, operands.get(1), operands.get(2));
        };
        return new Operand(expr, bound, form == Node.Form.NEGATE || form == Node.Form.INDEX ? first.source() : null);
    }

    private static BoundExpr between(Operand value, Operand low, Operand high) {
        return LetExpr.of(
                value,
                shared -> LogicalExpr.and(List.of(
                        ComparisonKernel.bind(Operator.GREATER_OR_EQUAL, shared, low),
                        ComparisonKernel.bind(Operator.LESS_OR_EQUAL, shared, high))));
    }

    private Operand branches(Expr expr) {
        List<Expr> parts = expr.operands();
        List<BoundExpr> conditions = new ArrayList<>();
        List<Operand> alternatives = new ArrayList<>();
        for (int index = 0; index < parts.size() - 1; index += 2) {
            conditions.add(condition(parts.get(index), "when"));
            alternatives.add(bind(parts.get(index + 1)));
        }
        alternatives.add(bind(parts.get(parts.size() - 1)));
        List<BoundExpr> values = Coercion.toCommonType("case", alternatives);
        List<CaseExpr.Branch> branches = new ArrayList<>();
        for (int index = 0; index < conditions.size(); index++) {
            branches.add(new CaseExpr.Branch(conditions.get(index), values.get(index)));
        }
        return Operand.derived(expr, new CaseExpr(branches, values.get(conditions.size())), alternatives);
    }

    private static boolean isLogical(Operator operator) {
        return operator == Operator.AND || operator == Operator.OR;
    }

    private static String describe(Operator operator) {
        return "The operator " + operator.symbol();
    }
}
