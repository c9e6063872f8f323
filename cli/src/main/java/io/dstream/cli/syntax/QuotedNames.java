package io.dstream.cli.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads names of columns, in which double quotes protect commas, equals signs and words such as {@code then}. */
public final class QuotedNames {
    private QuotedNames() {}

    /** Returns the names in a list. One without quoted names stays whole: only a step knows if it is itself a name. */
    static List<String> list(String text) {
        return hasQuotedItem(text)
                ? items(text).stream().map(QuotedNames::unquote).toList()
                : List.of(text);
    }

    static boolean hasQuotedItem(String text) {
        return items(text).stream().anyMatch(QuotedNames::isQuoted);
    }

    /** Splits a list at its commas, but not at those between the brackets of a formula. */
    private static List<String> items(String text) {
        List<String> parts = splitOutsideQuotes(text, ',');
        List<String> items = new ArrayList<>();
        int first = 0;
        int depth = 0;
        for (int index = 0; index < parts.size(); index++) {
            depth += bracketsOpenedBy(parts.get(index));
            if (depth <= 0) {
                items.add(String.join(",", parts.subList(first, index + 1)));
                first = index + 1;
                depth = 0;
            }
        }
        // A bracket that never closes is part of a name.
        items.addAll(parts.subList(first, parts.size()));
        return items;
    }

    private static int bracketsOpenedBy(String text) {
        return splitOutsideQuotes(text, '(').size()
                - splitOutsideQuotes(text, ')').size();
    }

    /** Returns the pairs in {@code a=b,c=d}. If some part is no pair, the commas belong to a name. */
    public static List<String> pairs(String text) {
        List<String> pairs = new ArrayList<>();
        for (String part : splitOutsideQuotes(text, ',')) {
            int last = pairs.size() - 1;
            if (splitOutsideQuotes(part, '=').size() > 1) {
                pairs.add(part);
            } else if (last >= 0 && endsInsideBrackets(pairs.get(last))) {
                pairs.set(last, pairs.get(last) + "," + part);
            } else {
                return List.of(text);
            }
        }
        return pairs;
    }

    /** Tells whether a pair stops short in a type such as {@code decimal(10,2)} or {@code record<a: bool, b: bool>}. */
    private static boolean endsInsideBrackets(String pair) {
        String value = pair.substring(splitOutsideQuotes(pair, '=').get(0).length());
        return bracketsOpenedBy(value) > 0
                || splitOutsideQuotes(value, '<').size()
                        > splitOutsideQuotes(value, '>').size();
    }

    /** Splits text at a separator. Quotes that do not pair up, as in {@code 3" pipe}, are ordinary characters. */
    public static List<String> splitOutsideQuotes(String text, char separator) {
        boolean quotesPairUp = (text.length() - text.replace("\"", "").length()) % 2 == 0;
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int index = 0; index < text.length(); index++) {
            quoted ^= quotesPairUp && text.charAt(index) == '"';
            if (text.charAt(index) == separator && !quoted) {
                parts.add(text.substring(start, index));
                start = index + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** Splits text likewise, and takes the quotes off each part. */
    public static List<String> unquotedParts(String text, char separator) {
        return splitOutsideQuotes(text, separator).stream()
                .map(QuotedNames::unquote)
                .toList();
    }

    /** Takes off the quotes around a name, if it has them. Inside them, two quotes stand for one. */
    public static String unquote(String text) {
        String name = text.strip();
        return isQuoted(name) ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
    }

    /** Returns a word as steps and choices are spelt: in lower case, with dashes. */
    public static String dashed(String word) {
        return word.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static boolean isQuoted(String text) {
        String name = text.strip();
        // In "a" + "b", the first quote is closed before the end.
        return name.length() > 1
                && name.startsWith("\"")
                && name.endsWith("\"")
                && splitOutsideQuotes(name, ' ').size() == 1;
    }
}
