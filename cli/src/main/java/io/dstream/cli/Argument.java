package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What the user gave for one option, or for the operands. Where one value is wanted, the last counts. */
final class Argument {
    private final ArgSpec spec;

    Argument(ArgSpec spec) {
        this.spec = spec;
    }

    boolean isGiven() {
        return !texts().isEmpty();
    }

    List<String> texts() {
        return spec.originalStringValues();
    }

    String text() {
        return texts().get(texts().size() - 1);
    }

    /** Returns the values as names of columns, for a step that takes lists. */
    String[] columns() {
        return texts().stream().flatMap(text -> Names.list(text).stream()).toArray(String[]::new);
    }

    /** Returns the {@link #columns} in order, each with the same value. */
    <T> Map<String, T> eachColumnWith(T value) {
        Map<String, T> values = new LinkedHashMap<>();
        for (String column : columns()) {
            values.put(column, value);
        }
        return values;
    }

    /** Returns values of the form {@code NAME=VALUE}, in order. */
    <T> Map<String, T> pairs(Function<String, T> parseValue) {
        Map<String, T> pairs = new LinkedHashMap<>();
        for (String text : texts()) {
            for (String pair : Names.pairs(text)) {
                List<String> sides = Names.splitOutsideQuotes(pair, '=');
                if (sides.size() < 2) {
                    throw new PlanException(Messages.quote(pair) + " must have the form " + spec.paramLabel() + ".");
                }
                String name = Names.unquote(String.join("=", sides.subList(0, sides.size() - 1)));
                if (pairs.put(name, parseValue.apply(Names.unquote(sides.get(sides.size() - 1)))) != null) {
                    throw new PlanException("The column " + Messages.quote(name) + " is given twice. Keep one.");
                }
            }
        }
        return pairs;
    }

    long asLong(long fallback) {
        return isGiven() ? parse(Long::parseLong, "a whole number") : fallback;
    }

    int asInt() {
        return parse(Integer::parseInt, "a whole number up to " + Integer.MAX_VALUE);
    }

    double asDouble(double fallback) {
        return isGiven() ? parse(text -> new BigDecimal(text).doubleValue(), "a number") : fallback;
    }

    char asCharacter() {
        if (text().length() != 1) {
            throw invalid("one character");
        }
        return text().charAt(0);
    }

    /** Returns a separator of fields. A tab is hard to type, so it has names. */
    String asDelimiter() {
        return text().equals("tab") || text().equals("\\t") ? "\t" : text();
    }

    /** Returns the value as a parser reads it, which refuses text by an {@code IllegalArgumentException}. */
    <T> T parse(Function<String, T> parser, String expected) {
        try {
            return parser.apply(text());
        } catch (IllegalArgumentException | ArithmeticException refused) {
            throw invalid(expected);
        }
    }

    String name() {
        return spec instanceof OptionSpec option ? option.longestName() : spec.paramLabel();
    }

    PlanException invalid(String expected) {
        return new PlanException(name() + " must be " + expected + ", not " + Messages.quote(text()) + ".");
    }
}
