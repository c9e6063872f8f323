package io.dstream.expr;

import java.util.List;

/** Writes an expression with no more brackets than it needs to be read back as the same tree. */
final class Printer {
    private final StringBuilder out = new StringBuilder();

    private Printer() {}

    static String print(Expr expr) {
        return new Printer().add(expr).out.toString();
    }

    private Printer add(String text) {
        out.append(text);
        return this;
    }

    private Printer add(Expr expr, Precedence needed) {
        return precedence(expr).compareTo(needed) < 0 ? add("(").add(expr).add(")") : add(expr);
    }

    private Printer add(Expr expr) {
        Node node = expr.node();
        List<Expr> operands = expr.operands();
        if (node instanceof Node.Name name) {
            return addName(name.name());
        }
        if (node instanceof Node.Access access) {
            return addWhole(operands.get(0)).add(".").addName(access.field());
        }
        if (node instanceof Node.Lambda lambda) {
            return addName(lambda.parameter()).add(" -> ").add(operands.get(0));
        }
        if (node instanceof Node.Literal literal) {
            return add(literal.value() instanceof String text ? quoted(text, "'") : String.valueOf(literal.value()));
        }
        if (node instanceof Node.Call call) {
            return add(call.function()).addList(operands);
        }
        if (node instanceof Node.UserCall call) {
            return add(call.function().name()).addList(operands);
        }
        if (node instanceof Node.Cast cast) {
            return add(cast.orNull() ? "try_cast(" : "cast(")
                    .add(operands.get(0))
                    .add(" as " + cast.type() + ")");
        }
        return node instanceof Node.Chain chain ? addChain(chain, operands) : addForm(expr);
    }

    private Printer addName(String name) {
        return add(Tokens.isPlainName(name) ? name : quoted(name, "\""));
    }

    /** Adds what a field or an index is taken of. A number would swallow the point, and its sign would bind last. */
    private Printer addWhole(Expr expr) {
        return expr.node() instanceof Node.Literal ? add("(").add(expr).add(")") : add(expr, Precedence.ATOM);
    }

    private Printer addChain(Node.Chain chain, List<Expr> operands) {
        Precedence needed = chain.precedence().tighter();
        add(operands.get(0), needed);
        for (int index = 1; index < operands.size(); index++) {
            add(" " + chain.operators().get(index - 1).symbol() + " ").add(operands.get(index), needed);
        }
        return this;
    }

    private Printer addForm(Expr expr) {
        Expr first = expr.operands().get(0);
        return switch ((Node.Form) expr.node()) {
            case NEGATE ->
                first.node() instanceof Node.Literal
                        ? add("-(").add(first).add(")")
                        : add("-").add(first, Precedence.ATOM);
            case NOT -> isTest(first) ? addTest(first, "not ") : add("not ").add(first, Precedence.NOT);
            case IS_NULL, IN, BETWEEN, LIKE, ILIKE -> addTest(expr, "");
            case FILTER ->
                (first.node() instanceof Node.Name ? add("(").add(first).add(")") : addWhole(first))
                        .add(" filter (where ")
                        .add(expr.operands().get(1))
                        .add(")");
            case INDEX -> addWhole(first).add("[").add(expr.operands().get(1)).add("]");
            case CASE -> addCase(expr.operands());
        };
    }

    private Printer addTest(Expr test, String negation) {
        List<Expr> operands = test.operands();
        add(operands.get(0), Precedence.CONCAT);
        return switch ((Node.Form) test.node()) {
            case IN -> add(" " + negation + "in ").addList(operands.subList(1, operands.size()));
            case BETWEEN ->
                add(" " + negation + "between ")
                        .add(operands.get(1), Precedence.CONCAT)
                        .add(" and ")
                        .add(operands.get(2), Precedence.CONCAT);
            case LIKE, ILIKE -> {
                add(" " + negation + (test.node() == Node.Form.LIKE ? "like " : "ilike "))
                        .add(operands.get(1), Precedence.CONCAT);
                yield operands.size() > 2 ? add(" escape ").add(operands.get(2), Precedence.CONCAT) : this;
            }
            default -> add(" is " + negation + "null");
        };
    }

    private Printer addCase(List<Expr> operands) {
        add("case");
        int last = operands.size() - 1;
        for (int index = 0; index < last; index += 2) {
            add(" when ").add(operands.get(index)).add(" then ").add(operands.get(index + 1));
        }
        if (!operands.get(last).equals(Expr.lit(null))) {
            add(" else ").add(operands.get(last));
        }
        return add(" end");
    }

    private Printer addList(List<Expr> items) {
        add("(");
        for (int index = 0; index < items.size(); index++) {
            add(index == 0 ? "" : ", ").add(items.get(index));
        }
        return add(")");
    }

    private static boolean isTest(Expr expr) {
        return expr.node() instanceof Node.Form && precedence(expr) == Precedence.COMPARISON;
    }

    private static Precedence precedence(Expr expr) {
        if (expr.node() instanceof Node.Form form) {
            return switch (form) {
                case NEGATE -> Precedence.SIGN;
                case NOT -> Precedence.NOT;
                case IS_NULL, IN, BETWEEN, LIKE, ILIKE -> Precedence.COMPARISON;
                case CASE, INDEX, FILTER -> Precedence.ATOM;
            };
        }
        return expr.node() instanceof Node.Chain chain ? chain.precedence() : Precedence.ATOM;
    }

    private static String quoted(String text, String mark) {
        return mark + text.replace(mark, mark + mark) + mark;
    }
}
