package io.dstream.transforms.internal.function.type;

import io.dstream.Remedy;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says how to keep a value that a cast refuses. What is wrong with one value is mostly wrong with the whole column, so
 * making such values null is advised only where the value holds nothing to keep.
 */
public final class CastAdvice {
    /** For integers that overflow. A float64 would round them. */
    public static final String WIDEN = "Cast to decimal(38,0) first, which keeps every digit.";

    private static final Type WHOLE = Type.parse("decimal(38,0)");
    private static final List<Type> TIMES = List.of(
            Type.TIMESTAMP,
            Type.INSTANT,
            Type.TIME,
            Type.DURATION,
            Type.TIMESTAMP.withUnit(TickUnit.NANOS),
            Type.INSTANT.withUnit(TickUnit.NANOS),
            Type.TIME.withUnit(TickUnit.NANOS),
            Type.DURATION.withUnit(TickUnit.NANOS));
    private static final Set<String> PLACEHOLDERS =
            Set.of("", "na", "nan", "null", "none", "nil", "missing", "unknown");

    /** One number with a mark before it, between its thousands or after it. */
    private static final Pattern MARKED_NUMBER = Pattern.compile("[-+]?(?:([^0-9]*[^0-9.-])-?\\.?[0-9][0-9.,]*"
            + "|[0-9]{1,3}([\\h'’_.])[0-9]{3}(?:\\2[0-9]{3}){0,12}(?:[.,][0-9]+)?" + "|[0-9.,]++([^0-9]+))");

    private CastAdvice() {}

    /** Returns the sentences for a value, given as it prints. */
    static Diagnostic of(Type from, Type to, String printed) {
        String advice = toKeep(from, to, printed);
        return advice != null
                ? Diagnostic.of(advice)
                : Diagnostic.of(
                        "To give words a number, use case. Only if all such text stands for missing values, use try_cast or ",
                        new Remedy("or-null", "convert --or-null", "convertOrNull()"),
                        ".");
    }

    /** Returns null for words that were to be a number. */
    private static @Nullable String toKeep(Type from, Type to, String printed) {
        String value = printed.strip();
        if (TypeRules.isTime(from)) {
            return forTime(from, to, "x");
        }
        if (value.length() <= "(unknown)".length()
                && PLACEHOLDERS.contains(value.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\p{Pd}]", ""))) {
            String missing = TypeRules.isText(from) ? literal(printed) : "0 / 0";
            return "If it stands for a missing value, cast null_if(x, " + missing + "), which makes only that null.";
        }
        if (to.isNested()) {
            return "Only JSON of that type converts. Choose a type that holds it, or cut up other text with split.";
        }
        if (to.equals(Type.BOOL)) {
            return "Say what is true by a comparison, such as "
                    + (TypeRules.isText(from) ? "lower(x) = 'yes'." : "x != 0.");
        }
        if (TypeRules.isTime(to)) {
            return forTextOfTime(to, value);
        }
        return value.matches("(?i)[-+]?(inf|infinity|[0-9]*\\.?[0-9]+(e[-+]?[0-9]+)?)")
                ? forNumber(from, to, value)
                : forTextOfNumber(value);
    }

    private static String forNumber(Type from, Type to, String value) {
        if (to.isFloat()) {
            return fits(value, Type.FLOAT64)
                    ? "Choose float64, which holds it."
                    : "No float holds it, so keep it as text.";
        }
        if (fits(value, WHOLE)) {
            return "Choose a type that holds it, such as " + (fits(value, Type.INT64) ? Type.INT64 : WHOLE) + ".";
        }
        String number = TypeRules.isText(from) ? "cast(x as float64)" : "x";
        String wider = "a type that holds it, such as " + (to.isDecimal() ? "a decimal with more digits." : "float64.");
        int point = value.indexOf('.');
        boolean hasExtraDigits = point >= 0 && (value.length() - point - 1 > to.scale() || value.contains("e-"));
        return hasExtraDigits
                ? "Round it first, with round(" + number + (to.isDecimal() ? ", " + to.scale() : "") + "), or choose "
                        + wider
                : "Choose " + wider;
    }

    private static @Nullable String forTextOfNumber(String value) {
        if (value.matches("[-+]?[0-9.]*,[0-9.,]+")) {
            return "If commas group its digits, cast replace(x, ',', ''). If the comma is its decimal mark, cast"
                    + " replace(replace(x, '.', ''), ',', '.').";
        }
        if (!value.matches("(?s).*[0-9].*")) {
            return null;
        }
        if (value.startsWith("(") && value.endsWith(")")) {
            return "If brackets make it negative, cast replace(replace(x, '(', '-'), ')', '').";
        }
        if (value.endsWith("-")) {
            return "If it is negative, cast case when ends_with(x, '-') then concat('-', replace(x, '-', '')) else x end.";
        }
        Matcher marked = MARKED_NUMBER.matcher(value);
        if (!marked.matches()) {
            return "Cut it into its numbers with split or substr and compute the value, or keep it as text.";
        }
        String mark = literal(Stream.of(marked.group(1), marked.group(2), marked.group(3))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow());
        return "If " + mark + " does not change the value, as a multiplier would, cast replace(x, " + mark
                + ", ''). Or keep it as text.";
    }

    private static String forTextOfTime(Type to, String value) {
        for (Type written : TIMES) {
            if (fits(value, written)
                    && (written.kind() == to.kind() || (TypeRules.isMoment(written) && TypeRules.isMoment(to)))) {
                return "It is " + written.withArticle() + ". " + forTime(written, to, "cast(x as " + written + ")");
            }
        }
        if (TypeRules.isMoment(to) && value.matches("[0-9]{9,10}|[0-9]{13}")) {
            return "If it counts from 1970, write from_epoch(cast(x as int64), '" + (value.length() > 10 ? "ms" : "s")
                    + "').";
        }
        if (TypeRules.isMoment(to)) {
            return "Give its pattern, as in "
                    + (TypeRules.isDate(to) ? "parse_date(x, 'd/M/yyyy')." : "parse_timestamp(x, 'd/M/yyyy H:mm').");
        }
        return to.kind() == Type.Kind.TIME
                ? "Bring it into the form 09:30 or 09:30:15 first, with replace, substr or concat."
                : "Bring it into the form 90s or PT1H30M first, as in concat(x, 's').";
    }

    private static String forTime(Type from, Type to, String time) {
        if (TypeRules.needZone(from, to)) {
            return TypeRules.isInstant(to)
                    ? "Name its zone, as in at_zone(" + time + ", 'UTC')."
                    : "Name the zone whose clocks you want, as in to_local(" + time + ", 'UTC').";
        }
        if (TypeRules.isDate(to)) {
            return "For its date, write date(" + time + ").";
        }
        return to.unit() == TickUnit.NANOS
                ? "Choose " + to.withUnit(TickUnit.MICROS) + ", which reaches further."
                : "Keep it as " + from + ", or drop the finer digits with truncate(" + time + ", '1us').";
    }

    private static boolean fits(String value, Type type) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        return new ValueParser(type).parse(bytes, 0, bytes.length);
    }

    /** Returns text as an expression spells it, or a stand-in if it is too long for a message. */
    private static String literal(String text) {
        return "'" + (text.length() > 20 ? "..." : Messages.visible(text).replace("'", "''")) + "'";
    }
}
