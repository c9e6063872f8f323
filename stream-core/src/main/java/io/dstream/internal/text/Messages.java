package io.dstream.internal.text;

import io.dstream.DataFrame;
import io.dstream.DstreamException.Kind;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words users' text for messages, so that it stays short and cannot drive a terminal. */
public final class Messages {
    /** Ends the message for an unknown column that stands where text often does. It names no option, so it is no remedy. */
    public static final String TEXT_ADVICE = " If that is text, put it in single quotes.";

    private static final int MAX_QUOTED = 80;
    private static final int MAX_LISTED = 30;

    private Messages() {}

    /** Returns text in double quotes, cut short if it is long, with control characters spelt out. */
    public static String quote(String text) {
        return '"' + visible(shortened(text)) + '"';
    }

    /** Returns as much of a text as a message shows. */
    public static String shortened(String text) {
        boolean isLong = text.length() > MAX_QUOTED && text.codePointCount(0, text.length()) > MAX_QUOTED;
        return isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "..." : text;
    }

    /** Returns text with its control and formatting characters spelt out as escapes. */
    public static String visible(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (Character.isISOControl(character) || Character.getType(character) == Character.FORMAT) {
                        out.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
                    } else {
                        out.append(character);
                    }
                }
            }
        }
        return out.toString();
    }

    /** Returns a count with its noun, such as {@code 1 row} or {@code 2 rows}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns a few words for a source in a plan. A frame's own text is its rows, which do not belong there. */
    public static String describe(Source source) {
        return source instanceof DataFrame frame
                ? count(frame.numObs(), "row") + " of " + frame.schema()
                : source.toString();
    }

    /** Returns the first names of a list, separated by commas. */
    public static String list(List<String> names) {
        String shown = names.stream()
                .limit(MAX_LISTED)
                .map(name -> name.length() > MAX_QUOTED ? quote(name) : visible(name))
                .collect(Collectors.joining(", "));
        return names.size() > MAX_LISTED ? shown + " and " + (names.size() - MAX_LISTED) + " more" : shown;
    }

    /** Returns words that start with a file, given as a path or a name, which is also their place. */
    public static Diagnostic aboutFile(Object file, Object... rest) {
        return Diagnostic.of(visible(file.toString()), Diagnostic.of(rest)).at(Place.of(file.toString()));
    }

    /** Returns the message for a name that is not among the valid ones, with the nearest if one is near. */
    public static Diagnostic unknown(String noun, String name, List<String> valid) {
        String suggestion = nearest(name, valid)
                .map(near -> " Did you mean " + quote(near) + "?")
                .orElse("");
        String choices = valid.isEmpty() ? " There are none." : " The " + noun + "s are: " + list(valid) + ".";
        Diagnostic unknown = Diagnostic.of("No " + noun + " " + quote(name) + "." + suggestion + choices)
                .about(name)
                .among(valid);
        return noun.equals("column") ? unknown.as(Kind.UNKNOWN_COLUMN).inColumn(name) : unknown.as(Kind.UNKNOWN_NAME);
    }

    /** Returns the failure of a name in an expression, with advice if it is the first word of a column such as {@code km/h}. */
    public static PlanException withAdviceOnQuotes(PlanException unknown, String name) {
        if (!name.matches("(?U)\\w+")) {
            return unknown;
        }
        for (String column : unknown.diagnostic().candidates()) {
            if (column.startsWith(name) && column.substring(name.length()).matches("(?U)\\W.*")) {
                return new PlanException(Diagnostic.of(
                        unknown, " In an expression, a name such as " + quote(column) + " needs those double quotes."));
            }
        }
        return unknown;
    }

    /** Returns the valid name that another is most likely a misspelling of. */
    public static Optional<String> nearest(String name, List<String> valid) {
        String nearest = null;
        int best = Math.max(2, name.length() / 3) + 1;
        for (String candidate : valid) {
            boolean mayBeNear = name.length() <= MAX_QUOTED && Math.abs(candidate.length() - name.length()) < best;
            int distance = mayBeNear ? editDistance(name, candidate) : best;
            if (distance < best && distance < Math.max(name.length(), candidate.length())) {
                best = distance;
                nearest = candidate;
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static int editDistance(String from, String to) {
        int[] costs = new int[to.length() + 1];
        for (int j = 0; j < costs.length; j++) {
            costs[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int replaced = diagonal + (from.regionMatches(true, i, to, j - 1, 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
