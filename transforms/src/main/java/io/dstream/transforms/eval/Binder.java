package io.dstream.transforms.eval;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import java.util.ArrayList;
import java.util.List;

/** Turns expressions into terms, checking their types. A subclass says what columns and aggregates stand for. */
abstract class Binder {
    /** Unlike the rest of a chain, each operator between two lists takes room on the stack. */
    private static final int MAX_LIST_PAIRS = 300;

    private int listPairs;

    abstract Operand column(Expr expr, String name);

    abstract Operand aggregate(Expr call, Signature<Measure> function);

    Operand bind(Expr expr) {
        Node node = expr.node();
        if (node instanceof Node.Name name) {
            return column(expr, name.name());
        }
        if (node instanceof Node.Literal literal) {
            return new Operand(expr, Constant.of(literal.value()), null);
        }
        if (node instanceof Node.Cast cast) {
            return new Operand(expr, Casts.bind(bind(expr.operands().get(0)), cast.type(), cast.orNull()), null);
        }
        if (node instanceof Node.Call call) {
            return call(expr, call.function());
        }
        if (node instanceof Node.Access access) {
            Operand whole = bindWhole(expr.operands().get(0));
            return new Operand(expr, Records.field(whole, access.field()), whole.source());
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

    /** Binds what stands before a point, which the user may have meant as part of a column's name. */
    private Operand bindWhole(Expr expr) {
        try {
            return bind(expr);
        } catch (PlanException unknown) {
            throw expr.node() instanceof Node.Name && !(unknown instanceof TypeException)
                    ? new PlanException(unknown.getMessage() + " Put a name that has a point in double quotes.")
                    : unknown;
        }
    }

    final List<Operand> bindOperands(Expr expr) {
        List<Operand> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(bind(operand));
        }
        return operands;
    }

    /** Binds an expression of which it matters only whether it is true, so that it may give false for null. */
    final Term condition(Expr expr, String user) {
        if (expr.node() instanceof Node.Chain chain
                && isLogical(chain.operators().get(0))) {
            Operator operator = chain.operators().get(0);
            List<Term> terms = new ArrayList<>();
            for (Expr operand : expr.operands()) {
                terms.add(condition(operand, describe(operator)));
            }
            return operator == Operator.AND ? Logic.allTrue(terms) : Logic.or(terms);
        }
        return bind(expr).bool(user);
    }

    private Operand call(Expr expr, String name) {
        Signature<Measure> aggregate = AggregateFunctions.find(name);
        if (aggregate != null) {
            return aggregate(expr, aggregate);
        }
        if (ListFunctions.hasLambda(name, expr.operands())) {
            Operand lists = bind(expr.operands().get(0));
            Term term = ListFunctions.bindWithLambda(
                    new Arguments(name, List.of(lists)), expr.operands().get(1), this);
            return new Operand(expr, term, lists.source());
        }
        Signature<Term> function = Functions.find(name);
        List<Operand> operands = bindOperands(expr);
        return Operand.derived(expr, function.bind(new Arguments(name, operands)), operands);
    }

    private Operand chain(Expr expr, List<Operator> operators) {
        List<Operand> operands = bindOperands(expr);
        Operator first = operators.get(0);
        if (first.isComparison()) {
            return new Operand(expr, Comparison.bind(first, operands.get(0), operands.get(1)), null);
        }
        if (isLogical(first)) {
            List<Term> terms = operands.stream()
                    .map(operand -> operand.bool(describe(first)))
                    .toList();
            return new Operand(expr, first == Operator.AND ? Logic.and(terms) : Logic.or(terms), null);
        }
        Operand left = operands.get(0);
        for (int index = 0; index < operators.size(); index++) {
            Operand right = operands.get(index + 1);
            if (Types.isList(left.type()) && Types.isList(right.type()) && ++listPairs > MAX_LIST_PAIRS) {
                throw new PlanException("The expression has more than " + MAX_LIST_PAIRS
                        + " operators between lists. Compute its parts as columns with mutate.");
            }
            left = Operand.derived(null, Arithmetic.bind(operators.get(index), left, right), List.of(left, right));
        }
        return new Operand(expr, left.term(), left.source());
    }

    private Operand form(Expr expr, Node.Form form) {
        List<Operand> operands = bindOperands(expr);
        Operand first = operands.get(0);
        Term term = switch (form) {
            case NEGATE -> Arithmetic.negate(first);
            case INDEX -> {
                Arguments parts = new Arguments("An index", operands);
                yield ListLookup.index(parts.list(0), parts.integer(1));
            }
            case NOT -> Logic.not(first.bool("The operator not"));
            case IS_NULL -> ChoiceFunctions.isNull(first.term());
            case IN -> Membership.bind(first, operands.subList(1, operands.size()));
            default -> between(first, operands.get(1), operands.get(2));
        };
        return new Operand(expr, term, form == Node.Form.NEGATE || form == Node.Form.INDEX ? first.source() : null);
    }

    private static Term between(Operand value, Operand low, Operand high) {
        return Shared.of(
                value,
                shared -> Logic.and(List.of(
                        Comparison.bind(Operator.GREATER_OR_EQUAL, shared, low),
                        Comparison.bind(Operator.LESS_OR_EQUAL, shared, high))));
    }

    private Operand branches(Expr expr) {
        List<Expr> parts = expr.operands();
        List<Term> conditions = new ArrayList<>();
        List<Operand> alternatives = new ArrayList<>();
        for (int index = 0; index < parts.size() - 1; index += 2) {
            conditions.add(condition(parts.get(index), "when"));
            alternatives.add(bind(parts.get(index + 1)));
        }
        alternatives.add(bind(parts.get(parts.size() - 1)));
        List<Term> values = Coercion.toCommonType("case", alternatives);
        List<Choice.Branch> branches = new ArrayList<>();
        for (int index = 0; index < conditions.size(); index++) {
            branches.add(new Choice.Branch(conditions.get(index), values.get(index)));
        }
        return Operand.derived(expr, new Choice(branches, values.get(conditions.size())), alternatives);
    }

    private static boolean isLogical(Operator operator) {
        return operator == Operator.AND || operator == Operator.OR;
    }

    private static String describe(Operator operator) {
        return "The operator " + operator.symbol();
    }
}
