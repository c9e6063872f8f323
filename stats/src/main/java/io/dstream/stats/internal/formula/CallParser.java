package io.dstream.stats.internal.formula;

import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;

/** Reads a call in a formula as an expression, which may also have R's {@code ^}, backticks and dotted names. */
final class CallParser {
    private final FormulaLexer tokens;

    CallParser(FormulaLexer tokens) {
        this.tokens = tokens;
    }

    /** Reads the bracket after the name of a function, which starts at a position. */
    Variable variable(String function, int position) {
        String arguments = operand();
        String label = tokens.textFrom(position);
        return switch (function) {
            case "I", "offset" -> Variable.of(label, parse(label, arguments));
            case "factor", "as.factor", "relevel" -> factor(label, parse(label, "factor" + arguments));
            default -> Variable.of(label, parse(label, function + arguments));
        };
    }

    private static Expr parse(String label, String expression) {
        try {
            return Expr.parse(expression);
        } catch (PlanException malformed) {
            throw new PlanException(Diagnostic.of("In " + Messages.quote(label) + " of the formula. ", malformed));
        }
    }

    private static Variable factor(String label, Expr call) {
        List<Expr> arguments = call.operands();
        if (arguments.isEmpty() || arguments.size() > 2) {
            throw badFactor(label);
        }
        Expr value = arguments.get(0);
        while (value.node().equals(call.node()) && value.operands().size() == 1) {
            value = value.operands().get(0);
        }
        String name = value.node() instanceof Node.Name column ? column.name() : value.toString();
        return new Variable(name, value, true, arguments.size() == 1 ? null : level(label, arguments.get(1)));
    }

    private static String level(String label, Expr argument) {
        boolean isNamed = argument.node().equals(new Node.Chain(List.of(Operator.EQUAL)))
                && argument.operands().get(0).equals(Expr.col("ref"));
        Node level = (isNamed ? argument.operands().get(1) : argument).node();
        if (level instanceof Node.Literal literal) {
            return String.valueOf(literal.value());
        }
        // R's text in double quotes reads as a name.
        if (level instanceof Node.Name name) {
            return name.name();
        }
        throw badFactor(label);
    }

    private static PlanException badFactor(String label) {
        return new PlanException("The formula has " + Messages.quote(label)
                + ". Write factor(COLUMN), or relevel(COLUMN, ref = 'LEVEL') to name the reference.");
    }

    private String power() {
        String base = operand();
        if (!tokens.skip("^")) {
            return base;
        }
        return "pow(" + base + ", " + (tokens.skip("-") ? "-" : "") + tokens.nested(this::power) + ")";
    }

    private String operand() {
        if (tokens.peek().isEmpty()) {
            throw tokens.unexpected("\")\"", "Close the bracket.");
        }
        String token = tokens.take();
        if (token.equals("(")) {
            return tokens.nested(this::restOfBracket);
        }
        if (!FormulaLexer.isWord(token)) {
            String name = FormulaLexer.quotedName(token);
            return name == null ? token : Expr.col(name).toString();
        }
        if (tokens.peek().equals("(")) {
            return (token.equals("as.factor") ? "factor" : token) + operand();
        }
        return token.contains(".") ? Expr.col(token).toString() : token;
    }

    private String restOfBracket() {
        List<String> parts = new ArrayList<>();
        while (!tokens.skip(")")) {
            parts.add(power());
        }
        return "(" + String.join(" ", parts) + ")";
    }
}
