package io.dstream.cli.syntax;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the user gave for one option, or for the operands. Where one value is wanted, the last counts. */
public final class Argument {
    private final String name;
    final String label;
    private List<String> texts = List.of();

    Argument(String name, String label) {
        this.name = name;
        this.label = label;
    }

    void give(List<String> values, Parameters parameters) {
        List<String> filled = new ArrayList<>();
        for (String value : values) {
            filled.add(parameters.fill(value, label));
        }
        texts = List.copyOf(filled);
    }

    /** Returns how many of some options that exclude each other were given. */
    public static int countGiven(Argument... options) {
        int count = 0;
        for (Argument option : options) {
            count += option.isGiven() ? 1 : 0;
        }
        return count;
    }

    /** Returns the option as it is typed, or what the help calls the operand. */
    public String name() {
        return name;
    }

    /** Tells whether it is on the command line. */
    public boolean isGiven() {
        return !texts().isEmpty();
    }

    /** Returns every value, as typed. */
    public List<String> texts() {
        return texts;
    }

    /** Returns the value, as typed. */
    public String text() {
        return texts().get(texts().size() - 1);
    }

    /** Returns the value, as typed, or null if none was given. */
    public @Nullable String textOrNull() {
        return isGiven() ? text() : null;
    }

    /** Returns every value, for a step that takes expressions. */
    public String[] expressions() {
        return texts().toArray(new String[0]);
    }

    /** Returns the value as the name of a column. */
    public String column() {
        return QuotedNames.unquote(text());
    }

    /** Returns the values as names of columns, for a step that takes lists. */
    public String[] columns() {
        List<String> names = new ArrayList<>();
        for (String text : texts()) {
            names.addAll(QuotedNames.list(text));
        }
        return names.toArray(new String[0]);
    }

    /** Returns each value as a list of columns of its own. */
    public List<List<String>> columnLists() {
        return texts().stream().map(QuotedNames::list).toList();
    }

    /** Returns the {@link #columns} in order, each with the same value. */
    public <T> Map<String, T> eachColumnWith(T value) {
        Map<String, T> values = new LinkedHashMap<>();
        for (String column : columns()) {
            values.put(column, value);
        }
        return values;
    }

    /** Returns values of the form {@code NAME=VALUE}, in order. */
    public <T> Map<String, T> pairs(Function<String, T> parseValue) {
        Map<String, T> pairs = new LinkedHashMap<>();
        for (String text : texts()) {
            for (String pair : QuotedNames.pairs(text)) {
                List<String> sides = QuotedNames.splitOutsideQuotes(pair, '=');
                if (sides.size() < 2) {
                    throw new PlanException(Diagnostic.of(Messages.quote(pair) + " must have the form " + label + ".")
                            .about(pair));
                }
                String name = QuotedNames.unquote(String.join("=", sides.subList(0, sides.size() - 1)));
                if (pairs.put(name, parseValue.apply(QuotedNames.unquote(sides.get(sides.size() - 1)))) != null) {
                    throw new PlanException(
                            Diagnostic.of("The column " + Messages.quote(name) + " is given twice. Keep one.")
                                    .inColumn(name));
                }
            }
        }
        return pairs;
    }

    /** Returns the value, which must have been given, as a number. */
    public long asLong() {
        return parse(Long::parseLong, "a whole number");
    }

    /** Returns the value as a number, or the fallback if none was given. */
    public long asLong(long fallback) {
        return isGiven() ? asLong() : fallback;
    }

    /** Returns the value, which must have been given, as a number. */
    public int asInt() {
        return parse(Integer::parseInt, "a whole number up to " + Integer.MAX_VALUE);
    }

    /** Returns the value as a number, or the fallback if none was given. */
    public int asInt(int fallback) {
        return isGiven() ? asInt() : fallback;
    }

    /** Returns the value as a number, or the fallback if none was given. */
    public double asDouble(double fallback) {
        return isGiven() ? parse(text -> new BigDecimal(text).doubleValue(), "a number") : fallback;
    }

    /** Returns the value as one character. */
    public char asCharacter() {
        if (text().length() != 1) {
            throw invalid("one character");
        }
        return text().charAt(0);
    }

    /** Returns a separator of fields. A tab is hard to type, so it has names. */
    public String asDelimiter() {
        return text().equals("tab") || text().equals("\\t") ? "\t" : text();
    }

    /** Returns the constant that the value names, in any letter case and with dashes. */
    public <E extends Enum<E>> E asChoice(String noun, E[] constants) {
        return choice(noun, text(), constants);
    }

    /** Returns the constant that the value names, or the fallback if none was given. */
    public <E extends Enum<E>> E asChoice(String noun, E fallback) {
        return isGiven() ? asChoice(noun, fallback.getDeclaringClass().getEnumConstants()) : fallback;
    }

    /** Returns the constants that the values name, with commas between them. */
    public <E extends Enum<E>> List<E> asChoices(String noun, E[] constants) {
        return texts().stream()
                .flatMap(text -> Arrays.stream(text.split(",", -1)))
                .map(word -> choice(noun, word, constants))
                .toList();
    }

    private static <E extends Enum<E>> E choice(String noun, String word, E[] constants) {
        List<String> words = new ArrayList<>();
        for (E constant : constants) {
            if (QuotedNames.dashed(constant.name()).equals(QuotedNames.dashed(word))) {
                return constant;
            }
            words.add(QuotedNames.dashed(constant.name()));
        }
        throw new PlanException(Messages.unknown(noun, word, words));
    }

    /** Returns the value as a parser reads it, which refuses text by an {@code IllegalArgumentException}. */
    public <T> T parse(Function<String, T> parser, String expected) {
        try {
            return parser.apply(text());
        } catch (IllegalArgumentException | ArithmeticException refused) {
            throw invalid(expected);
        }
    }

    /** Throws if the option was given, since it does not apply to something, such as {@code the parquet format}. */
    public void refuse(String what) {
        if (isGiven()) {
            throw new PlanException(name() + " does not apply to " + what + ". Leave it out.");
        }
    }

    /** Returns the failure of a value that is not what is expected, such as {@code a whole number}. */
    public PlanException invalid(String expected) {
        return new PlanException(
                Diagnostic.of(name() + " must be " + expected + ", not " + Messages.quote(text()) + ".")
                        .about(text()));
    }
}
