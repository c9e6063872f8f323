package io.dstream.expr;

import io.dstream.Remedy;
import io.dstream.Type;
import io.dstream.expr.Tokens.Kind;
import io.dstream.expr.Tokens.Token;
import io.dstream.internal.text.NumberParser;
import io.dstream.spi.Diagnostic;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one text by recursive descent. Only brackets and {@code case} recurse, and they count against the limit. */
final class Parser {
    private static final String CASE_ADVICE = "Write case when CONDITION then VALUE ... else VALUE end.";
    private static final String CAST_ADVICE = "Write cast(x as int64).";
    private static final String ASSIGNMENT_ADVICE =
            "Write NAME = EXPRESSION or EXPRESSION as NAME, with the name in double quotes if it is not one plain word.";
    private static final String LIST_ADVICE =
            "Separate the values with commas, and put a column's name with spaces in double quotes.";
    private static final String FILTER_ADVICE = "Write sum(x) filter (where CONDITION).";

    private final String text;
    private final Tokens tokens;
    private final NumberParser numbers = new NumberParser('.');
    private int nesting;

    Parser(String text) {
        this.text = text;
        this.tokens = new Tokens(text);
    }

    static boolean isCast(String function) {
        return function.equals("cast") || function.equals("try_cast");
    }

    Expr wholeExpression() {
        return ended(expression());
    }

    private Expr ended(Expr expr) {
        if (tokens.peek().kind() != Kind.END) {
            throw tokens.unexpected(
                    "an operator or its end", adviceAtEnd(tokens.peek().text()));
        }
        return expr;
    }

    private static Object adviceAtEnd(String extra) {
        return switch (extra.toLowerCase(Locale.ROOT)) {
            case ")" -> "Remove it, or open a bracket for it.";
            case "," -> "Give each expression as an argument of its own.";
            case "over" ->
                Diagnostic.of(
                        "Leave that out: the step window takes ",
                        Remedy.of("by", "Over.by()"),
                        ", ",
                        Remedy.of("rows", "Over.rows()"),
                        " and ",
                        Remedy.of("span", "Over.span()"),
                        ".");
            default -> "Put text in single quotes, and a column's name with spaces in double quotes.";
        };
    }

    Assignment wholeAssignment() {
        if (!tokens.peek().isName() || !tokens.peekSecond().is("=")) {
            return namedAfterwards();
        }
        String name = tokens.take().text();
        tokens.take();
        Expr value = expression();
        // In "gear = 0 as parked", the equals sign turns out to compare.
        return tokens.peek().is("as") ? new Parser(text).namedAfterwards() : new Assignment(name, ended(value));
    }

    /** Only what starts with a call may be named by its text, since {@code top-speed = 1} is no comparison to its author. */
    private Assignment namedAfterwards() {
        boolean startsWithCall =
                tokens.peek().kind() == Kind.WORD && tokens.peekSecond().is("(");
        Expr value = expression();
        if (tokens.skip("as")) {
            if (!tokens.peek().isName()) {
                throw tokens.unexpected("a name", ASSIGNMENT_ADVICE);
            }
            return new Assignment(tokens.take().text(), ended(value));
        }
        if (!startsWithCall) {
            throw tokens.unexpected("a name", ASSIGNMENT_ADVICE);
        }
        return new Assignment(text.strip(), ended(value));
    }

    private Expr expression() {
        if (nesting++ > Expr.MAX_NESTING) {
            throw tokens.failure(tokens.peek().start(), Expr.TOO_DEEP);
        }
        Expr expr = at(Precedence.OR);
        nesting--;
        return expr;
    }

    private Expr at(Precedence precedence) {
        return switch (precedence) {
            case OR, AND, CONCAT, SUM, PRODUCT -> chain(precedence);
            case NOT -> negation();
            case COMPARISON -> comparison();
            case SIGN -> signed();
            case ATOM -> atom();
        };
    }

    private Expr chain(Precedence precedence) {
        Expr first = at(precedence.tighter());
        List<Operator> operators = new ArrayList<>();
        List<Expr> others = new ArrayList<>();
        for (Operator next = skipOperator(precedence); next != null; next = skipOperator(precedence)) {
            operators.add(next);
            others.add(at(precedence.tighter()));
        }
        return operators.isEmpty() ? first : first.followedBy(operators, others);
    }

    private @Nullable Operator skipOperator(Precedence precedence) {
        for (Operator operator : Operator.values()) {
            if (operator.precedence() == precedence
                    && (tokens.skip(operator.symbol())
                            || (operator == Operator.EQUAL && tokens.skip("=="))
                            || (operator == Operator.NOT_EQUAL && tokens.skip("<>")))) {
                return operator;
            }
        }
        return null;
    }

    private Expr negation() {
        int count = skipAll("not");
        Expr expr = comparison();
        for (; count > 0; count--) {
            expr = expr.not();
        }
        return expr;
    }

    private Expr comparison() {
        Expr left = at(Precedence.CONCAT);
        Operator operator = skipOperator(Precedence.COMPARISON);
        Expr expr = operator == null ? test(left) : left.apply(operator, at(Precedence.CONCAT));
        Token next = tokens.peek();
        if (next.is("is") || next.is("in") || next.is("between") || skipOperator(Precedence.COMPARISON) != null) {
            throw tokens.failure(
                    next.start(), "has two comparisons in a row. Join them with and, or put one in brackets.");
        }
        return expr;
    }

    /** Reads {@code is null}, {@code in}, {@code between} or {@code like}, if one follows a value. */
    private Expr test(Expr value) {
        if (tokens.skip("is")) {
            boolean negated = tokens.skip("not");
            tokens.expect("null", "Compare with other values by = or !=.");
            return negated ? value.isNotNull() : value.isNull();
        }
        boolean negated = tokens.skip("not");
        Expr expr = value;
        if (tokens.skip("in")) {
            tokens.expect("(", "Write x in (1, 2, 3).");
            expr = value.in(list().toArray());
        } else if (tokens.skip("between")) {
            Expr low = at(Precedence.CONCAT);
            tokens.expect("and", "Write x between 1 and 3.");
            expr = value.between(low, at(Precedence.CONCAT));
        } else if (tokens.peek().is("like") || tokens.peek().is("ilike")) {
            expr = like(value);
        } else if (negated) {
            throw tokens.unexpected("\"in\", \"between\" or \"like\"", "Write x is not null, or x != y.");
        }
        return negated ? expr.not() : expr;
    }

    private Expr like(Expr value) {
        Node form = tokens.take().is("like") ? Node.Form.LIKE : Node.Form.ILIKE;
        Expr pattern = at(Precedence.CONCAT);
        return new Expr(
                form, tokens.skip("escape") ? List.of(value, pattern, at(Precedence.CONCAT)) : List.of(value, pattern));
    }

    private Expr signed() {
        int count = skipAll("-");
        // The sign belongs to the literal, or the smallest int64 could not be written.
        boolean isNegativeNumber = count > 0 && tokens.peek().kind() == Kind.NUMBER;
        Expr expr = suffixed(isNegativeNumber ? number("-") : atom());
        for (count -= isNegativeNumber ? 1 : 0; count > 0; count--) {
            expr = expr.negate();
        }
        return expr;
    }

    /** Reads the casts and the filters of aggregates that follow a value, between any fields and indexes. */
    private Expr suffixed(Expr value) {
        Expr expr = reachInto(value);
        while (tokens.peek().is("::")
                || (tokens.peek().is("filter") && tokens.peekSecond().is("("))) {
            expr = reachInto(tokens.take().is("::") ? expr.cast(typeAfterColons()) : expr.filter(where()));
        }
        return expr;
    }

    private Type typeAfterColons() {
        if (tokens.peek().kind() != Kind.WORD) {
            throw tokens.unexpected("a type", "Write x::int64.");
        }
        return Type.parse(tokens.takeType());
    }

    private Expr where() {
        tokens.expect("(", FILTER_ADVICE);
        tokens.expect("where", FILTER_ADVICE);
        Expr condition = expression();
        tokens.expect(")", FILTER_ADVICE);
        return condition;
    }

    /** Reads the fields and indexes that follow a value. */
    private Expr reachInto(Expr value) {
        Expr expr = value;
        while (tokens.peek().is(".") || tokens.peek().is("[")) {
            if (tokens.take().is("[")) {
                expr = indexOrSlice(expr);
                tokens.expect("]", "Close the bracket.");
            } else if (tokens.peek().isName()) {
                expr = expr.field(tokens.take().text());
            } else {
                throw tokens.unexpected("the name of a field", "Put it in double quotes if it is not one plain word.");
            }
        }
        return expr;
    }

    private Expr indexOrSlice(Expr list) {
        Expr from = tokens.peek().is(":") ? Expr.lit(0) : expression();
        if (!tokens.skip(":")) {
            return list.get(from);
        }
        return tokens.peek().is("]") ? Expr.call("slice", list, from) : Expr.call("slice", list, from, expression());
    }

    /** Reads what follows the bracket of {@code [a, b]}, or of {@code {name: a}}. */
    private Expr listOrRecord(boolean isRecord) {
        String closing = isRecord ? "}" : "]";
        List<Expr> items = new ArrayList<>();
        while (items.isEmpty() ? !tokens.peek().is(closing) : tokens.skip(",")) {
            if (isRecord) {
                if (!Set.of(Kind.WORD, Kind.QUOTED_NAME, Kind.TEXT)
                        .contains(tokens.peek().kind())) {
                    throw tokens.unexpected("the name of a field", "Write {name: value}.");
                }
                items.add(Expr.lit(tokens.take().text()));
                tokens.expect(":", "Write {name: value}.");
            }
            items.add(expression());
        }
        tokens.expect(closing, LIST_ADVICE);
        return Expr.call(isRecord ? "record" : "list_value", items.toArray());
    }

    private int skipAll(String prefix) {
        int count = 0;
        for (; tokens.peek().is(prefix); tokens.take()) {
            if (++count > Expr.MAX_NESTING) {
                throw tokens.failure(tokens.peek().start(), Expr.TOO_DEEP);
            }
        }
        return count;
    }

    private Expr atom() {
        return switch (tokens.peek().kind()) {
            case NUMBER -> number("");
            case TEXT -> Expr.lit(tokens.take().text());
            case QUOTED_NAME -> Expr.col(tokens.take().text());
            case WORD -> nameOrCall(tokens.take().text());
            case SYMBOL, END -> construct();
        };
    }

    private Expr construct() {
        if (tokens.skip("(")) {
            Expr inner = expression();
            tokens.expect(")", "Close the bracket.");
            return inner;
        }
        if (tokens.peek().is("[") || tokens.peek().is("{")) {
            return listOrRecord(tokens.take().is("{"));
        }
        if (tokens.skip("case")) {
            return branches();
        }
        if (tokens.skip("null")) {
            return Expr.lit(null);
        }
        if (tokens.peek().is("true") || tokens.peek().is("false")) {
            return Expr.lit(tokens.take().is("true"));
        }
        throw tokens.unexpected("a value", "Give a number, 'text', a column or a \"column in quotes\".");
    }

    private Expr number(String sign) {
        Token token = tokens.take();
        byte[] text = (sign + token.text()).getBytes(StandardCharsets.US_ASCII);
        if (!numbers.parse(text, 0, text.length) || numbers.isLostIn(numbers.toDouble())) {
            throw tokens.failure(token.start(), "has a number that no float64 holds. Put text in single quotes.");
        }
        if (!numbers.isWrittenAsInteger()) {
            return Literals.ofFloat(sign + token.text(), numbers.toDouble());
        }
        BigInteger integer = new BigInteger(sign + token.text());
        if (!Literals.fits64Bits(integer)) {
            throw tokens.failure(
                    token.start(),
                    "has an integer beyond 64 bits. Add .0 to round it to a float, or to keep it exact beside a decimal.");
        }
        return Expr.lit(integer);
    }

    private Expr nameOrCall(String word) {
        if (!tokens.skip("(")) {
            return Expr.col(word);
        }
        String function = word.toLowerCase(Locale.ROOT);
        if (isCast(function)) {
            Expr value = expression();
            tokens.expect("as", CAST_ADVICE);
            Type type = type();
            tokens.expect(")", CAST_ADVICE);
            return function.equals("cast") ? value.cast(type) : value.tryCast(type);
        }
        if (function.equals("count") && tokens.skip("*")) {
            tokens.expect(")", "Write count().");
            return Expr.call(function);
        }
        if (tokens.peek().is("distinct") && startsValue(tokens.peekSecond())) {
            if (!function.equals("count")) {
                throw tokens.failure(
                        tokens.peek().start(), "has distinct, which only count takes. Put the step distinct first.");
            }
            tokens.take();
            return Expr.call("count_distinct", list().toArray());
        }
        return Expr.call(function, list().toArray());
    }

    /** A column may be called {@code distinct}, and an operator or a bracket then follows it. */
    private static boolean startsValue(Token token) {
        return token.kind() == Kind.SYMBOL
                ? token.is("(") || token.is("case")
                : !token.is("like") && !token.is("ilike");
    }

    private Type type() {
        if (tokens.peek().kind() != Kind.WORD) {
            throw tokens.unexpected("a type", CAST_ADVICE);
        }
        return Type.parse(tokens.takeUpToClosingBracket());
    }

    /** Reads what follows an opening bracket. */
    private List<Expr> list() {
        List<Expr> items = new ArrayList<>();
        if (!tokens.peek().is(")")) {
            do {
                Expr item = expression();
                items.add(
                        item.node() instanceof Node.Name name && tokens.skip("->")
                                ? Expr.lambda(name.name(), expression())
                                : item);
            } while (tokens.skip(","));
        }
        tokens.expect(")", tokens.peek().kind() == Kind.END ? "Close the bracket." : LIST_ADVICE);
        return items;
    }

    private Expr branches() {
        List<Expr> operands = new ArrayList<>();
        tokens.expect("when", CASE_ADVICE);
        do {
            operands.add(expression());
            tokens.expect("then", CASE_ADVICE);
            operands.add(expression());
        } while (tokens.skip("when"));
        operands.add(tokens.skip("else") ? expression() : Expr.lit(null));
        tokens.expect("end", CASE_ADVICE);
        return new Expr(Node.Form.CASE, operands);
    }
}
