package io.dstream.cli.syntax;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code $name} stands for. They go in only once the line has been cut into steps, options and arguments, and in a way
 * that suits the argument, so that no value is parsed as code. The label of an argument, such as {@code EXPR}, says what it holds.
 */
public final class Parameters {
    /** Those of a line that has none, in which a dollar is a character like any other. */
    public static final Parameters NONE = new Parameters(null);

    /** The pattern of a parameter's name. */
    public static final String NAME = "[A-Za-z_]\\w*";

    private static final String NUMBER = "-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?";

    private final @Nullable Map<String, String> values;

    private Parameters(@Nullable Map<String, String> values) {
        this.values = values;
    }

    /** Returns those with the given values, by name. */
    public static Parameters of(Map<String, String> values) {
        return new Parameters(Map.copyOf(values));
    }

    /** Returns the text of an argument with the values in it. */
    String fill(String text, String label) {
        if (values == null) {
            return text;
        }
        Context context = Context.of(label, text);
        // An item of a list loses its quotes, and what is left may be read as a formula.
        boolean losesQuotes = context == Context.EXPRESSION && !isExpression(label) && QuotedNames.hasQuotedItem(text);
        Matcher use = Pattern.compile("\\$(?:\\$|(" + NAME + ")|\\{(" + NAME + ")})|['\"]")
                .matcher(text);
        StringBuilder filled = new StringBuilder();
        String openQuote = "";
        while (use.find()) {
            String name = use.group(1) != null ? use.group(1) : use.group(2);
            use.appendReplacement(filled, "");
            if (name != null) {
                Context place = losesQuotes && openQuote.equals("\"") ? Context.WORDS : context;
                filled.append(place.spell(name, valueOf(name, values), openQuote));
            } else if (use.group().equals("$$")) {
                filled.append('$');
            } else {
                filled.append(use.group());
                openQuote = openQuote.isEmpty() ? use.group() : openQuote.equals(use.group()) ? "" : openQuote;
            }
        }
        return use.appendTail(filled).toString();
    }

    private static boolean isExpression(String label) {
        return label.contains("EXPR") || label.contains("CONDITION");
    }

    private static String valueOf(String name, Map<String, String> values) {
        String value = values.get(name);
        if (value == null) {
            throw new PlanException("$" + name + " has no value. Give it one with --set " + name
                    + "=VALUE, or write $$ for a dollar sign.");
        }
        return value;
    }

    private enum Context {
        EXPRESSION("(?s).*", ""),
        /** Databases differ on quotes and comments, so only what needs no escape is safe in all. */
        QUERY("(?!.*--)[\\p{L}\\p{N}_.:@+-]*", "in a query, it must be one word, number or time"),
        /** Names among which a formula, or some other syntax, could stand. */
        WORDS("[\\p{L}\\p{M}\\p{N}_]+|[0-9]+\\.[0-9]+", "there it must be one word or number"),
        COLUMNS(
                "(?is)(?!.*\\.\\.|.*\\bas\\s)[^,\"*?!:/]+",
                "in a list of columns, it cannot be empty, or hold \"as\", .. or any of , \" * ? ! : /"),
        /** A text that may start with a column and an equals sign. */
        SETTING("[^=]*", "there it cannot hold ="),
        /** A bracket would start a pipeline. */
        FILE("(?s)(?!\\[$).*", "a file of that name must be given as ./["),
        TEXT("(?s).*", "");

        private final String allowed;
        private final String rule;

        Context(String allowed, String rule) {
            this.allowed = allowed;
            this.rule = rule;
        }

        static Context of(String label, String text) {
            if (isExpression(label)) {
                return EXPRESSION;
            }
            boolean isKey = label.contains("KEY") || label.contains(":desc");
            if ((isKey || label.equals("COL")) && text.matches("(?is).*\\sas\\s.*")) {
                return EXPRESSION;
            }
            if (isKey) {
                return text.matches("(?s).*[(=<>'|].*") ? EXPRESSION : WORDS;
            }
            if (label.startsWith("[COL=]")) {
                return SETTING;
            }
            if (label.contains("=") || label.equals("FORMULA")) {
                return WORDS;
            }
            return label.startsWith("COL") ? COLUMNS : label.equals("SQL") ? QUERY : label.equals("FILE") ? FILE : TEXT;
        }

        /** Returns a value as it is written inside some quotes, or inside none. */
        String spell(String name, String value, String quote) {
            if (!value.matches(allowed)) {
                throw new PlanException("$" + name + " cannot be " + Messages.quote(value) + ": " + rule + ".");
            }
            if (this != EXPRESSION && this != QUERY) {
                return value;
            }
            if (!quote.isEmpty()) {
                return value.replace(quote, quote + quote);
            }
            boolean isBare = value.matches(NUMBER) || List.of("true", "false").contains(value);
            // The spaces keep it from becoming part of a neighbour.
            return isBare ? " " + value + " " : " '" + value.replace("'", "''") + "' ";
        }
    }
}
