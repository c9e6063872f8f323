package io.dstream.cli.tables;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Names;
import io.dstream.cli.syntax.Syntax;
import io.dstream.transforms.compare.EqualOptions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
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
                "--tolerance", "[COL=]X", "How far apart numbers may be: in COL, or in all columns but integers (0).");
        relativeTolerance =
                syntax.option("--relative-tolerance", "[COL=]X", "The same, as a share of the larger magnitude (0).");
        strictTypes = syntax.flag("--strict-types", "Columns must have the same types and order.");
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
            options = limit.column == null
                    ? options.withTolerance(limit.value)
                    : options.withTolerance(limit.column, limit.value);
        }
        for (Limit limit : limits(relativeTolerance)) {
            options = limit.column == null
                    ? options.withRelativeTolerance(limit.value)
                    : options.withRelativeTolerance(limit.column, limit.value);
        }
        return options;
    }

    private record Limit(@Nullable String column, double value) {}

    private static List<Limit> limits(Argument option) {
        List<Limit> limits = new ArrayList<>();
        for (String pair : option.texts().stream()
                .flatMap(text -> Names.pairs(text).stream())
                .toList()) {
            int equals = pair.lastIndexOf('=');
            String number = pair.substring(equals + 1).strip();
            try {
                limits.add(new Limit(
                        equals < 0 ? null : Names.unquote(pair.substring(0, equals)),
                        new BigDecimal(number).doubleValue()));
            } catch (NumberFormatException notANumber) {
                throw new PlanException(option.name() + " must be a number, as in 0.01 or price=0.01, not "
                        + Messages.quote(pair) + ".");
            }
        }
        return limits;
    }
}
