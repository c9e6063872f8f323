package io.dstream.cli.tables;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.syntax.Syntax;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.compare.EqualOptions;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The options of compare that become {@link EqualOptions}. */
final class CompareOptions {
    private final Argument key;
    private final Argument anyOrder;
    private final Argument ignore;
    private final Argument tolerance;
    private final Argument relativeTolerance;
    private final Argument strictTypes;
    private final Argument segments;
    final Argument carry;

    CompareOptions(Syntax syntax) {
        key = syntax.option("--key", "COL,...", "Pair rows by these columns, not by position.");
        anyOrder = syntax.flag("--any-order", "The same rows in another order are no difference.");
        ignore = syntax.option("--ignore", "COL,...", "Columns to leave out.");
        tolerance = syntax.option(
                "--tolerance",
                "[COL=]X",
                "How far apart numbers, or times (1ms), may be: in COL, or in all but whole numbers (0).");
        relativeTolerance =
                syntax.option("--relative-tolerance", "[COL=]X", "The same, as a share of the larger magnitude (0).");
        strictTypes = syntax.flag("--strict-types", "Columns must have the same types, order and letter case.");
        segments = syntax.flag("--segments", "Segments must start at the same rows.");
        carry = syntax.option("--carry", "COL,...", "More columns for the table of --differences.");
    }

    EqualOptions parse() {
        EqualOptions options = EqualOptions.defaults()
                .withKey(key.columns())
                .withAnyOrder(anyOrder.isGiven())
                .withIgnored(ignore.columns())
                .withCarried(carry.columns())
                .withStrictTypes(strictTypes.isGiven())
                .withSegments(segments.isGiven());
        for (Limit limit : limits(tolerance)) {
            options = withTolerance(options, limit);
        }
        for (Limit limit : limits(relativeTolerance)) {
            double share = limit.number().orElseThrow(() -> limit.invalid("a number, as in 0.01 or price=0.01"));
            options = limit.column == null
                    ? options.withRelativeTolerance(share)
                    : options.withRelativeTolerance(limit.column, share);
        }
        return options;
    }

    private static EqualOptions withTolerance(EqualOptions options, Limit limit) {
        OptionalDouble number = limit.number();
        if (number.isPresent()) {
            return limit.column == null
                    ? options.withTolerance(number.getAsDouble())
                    : options.withTolerance(limit.column, number.getAsDouble());
        }
        return limit.column == null
                ? options.withTolerance(limit.duration())
                : options.withTolerance(limit.column, limit.duration());
    }

    private record Limit(Argument option, @Nullable String column, String amount) {
        OptionalDouble number() {
            try {
                return OptionalDouble.of(new BigDecimal(amount).doubleValue());
            } catch (NumberFormatException notANumber) {
                return OptionalDouble.empty();
            }
        }

        Duration duration() {
            ValueParser parser = new ValueParser(Type.DURATION.withUnit(TickUnit.NANOS));
            byte[] text = amount.getBytes(StandardCharsets.UTF_8);
            if (!parser.parse(text, 0, text.length)) {
                throw invalid(
                        "a number, as in 0.01 or price=0.01, or a whole number of ns, us, ms, s, m, h or d, as in time=500ms");
            }
            return Duration.ofNanos(parser.longValue());
        }

        PlanException invalid(String wanted) {
            String given = column == null ? amount : column + "=" + amount;
            return new PlanException(option.name() + " must be " + wanted + ", not " + Messages.quote(given) + ".");
        }
    }

    private static List<Limit> limits(Argument option) {
        List<Limit> limits = new ArrayList<>();
        for (String pair : option.texts().stream()
                .flatMap(text -> QuotedNames.pairs(text).stream())
                .toList()) {
            int equals = pair.lastIndexOf('=');
            String column = equals < 0 ? null : QuotedNames.unquote(pair.substring(0, equals));
            limits.add(new Limit(option, column, pair.substring(equals + 1).strip()));
        }
        return limits;
    }
}
