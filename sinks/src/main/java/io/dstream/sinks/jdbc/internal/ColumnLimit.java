package io.dstream.sinks.jdbc.internal;

import io.dstream.internal.text.Messages;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column of a database would change or refuse, among the values of the type that stands for it. */
@FunctionalInterface
interface ColumnLimit {
    ColumnLimit NONE = text -> null;

    /** Returns why a value, as it is printed, does not fit, and what to do. Returns null if it fits. */
    @Nullable
    String problemWith(String text);

    default ColumnLimit and(ColumnLimit other) {
        return text -> {
            String problem = problemWith(text);
            return problem == null ? other.problemWith(text) : problem;
        };
    }

    static ColumnLimit refusing(Predicate<String> misfit, String problem) {
        return text -> misfit.test(text) ? problem : null;
    }

    /** Databases drop the spaces past the end without a word. A length of 0 is none. */
    static ColumnLimit ofCharacters(int length) {
        return refusing(
                text -> length > 0 && text.length() > length && text.codePointCount(0, text.length()) > length,
                "it has more than " + Messages.count(length, "character") + ". Shorten it, or widen the column");
    }

    /** Limits the digits after the point. */
    static ColumnLimit ofScale(int scale) {
        return refusing(
                text -> number(text)
                        .filter(value -> value.signum() != 0 && value.scale() > scale)
                        .isPresent(),
                "it would be rounded. Round it first");
    }

    /** Limits the digits of a second, in a time that is text. */
    static ColumnLimit ofSecondDigits(int digits) {
        return refusing(
                Pattern.compile("\\.\\d{" + digits + ",}[1-9]").asPredicate(), "it would be rounded. Round it first");
    }

    static Optional<BigDecimal> number(String text) {
        try {
            return Optional.of(new BigDecimal(text.strip()).stripTrailingZeros());
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }
}
