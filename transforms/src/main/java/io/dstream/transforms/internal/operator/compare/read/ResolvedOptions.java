package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.compare.equality.MatchedNames;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.equality.Tolerance;
import io.dstream.transforms.internal.operator.compare.equality.Tolerances;
import io.dstream.transforms.internal.operator.compare.report.TextReport;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The options of a comparison, with their columns found in two tables and called as the left calls them. */
final class ResolvedOptions {
    final MatchedNames names;
    final List<String> keys;
    final List<String> ignored;
    final List<String> carried;

    /** The columns that both sides have and that are not ignored: the keys, and then the others. */
    final List<String> compared;

    private final ComparisonOptions options;

    /** Every name, by which options find a column that only one side has. */
    private final Schema either;

    private final Map<String, Double> absolute;
    private final Map<String, Double> relative;
    private final Map<String, Duration> times;

    ResolvedOptions(Schema left, Schema right, ComparisonOptions options) {
        this.options = options;
        names = new MatchedNames(left, right);
        List<Field> all = new ArrayList<>(left.fields());
        names.renamedRight.fields().stream()
                .filter(field -> !names.onRight.containsKey(field.name()))
                .forEach(all::add);
        either = Schema.of(all);
        ignored = ColumnNames.exact(either, options.ignored);
        keys = ColumnNames.exact(either, options.keys);
        carried = ColumnNames.exact(either, options.carried);
        absolute = byColumn(options.columnTolerances);
        relative = byColumn(options.columnRelativeTolerances);
        times = byColumn(options.columnTimeTolerances);
        keys.forEach(key -> checkKey(key, left));
        Set<String> inOrder = new LinkedHashSet<>(keys);
        inOrder.addAll(names.onRight.keySet());
        ignored.forEach(inOrder::remove);
        compared = List.copyOf(inOrder);
    }

    private <V> Map<String, V> byColumn(Map<String, V> given) {
        Map<String, V> values = new LinkedHashMap<>();
        given.forEach((columns, value) ->
                ColumnNames.exact(either, List.of(columns)).forEach(name -> values.put(name, value)));
        return values;
    }

    private void checkKey(String name, Schema left) {
        if (ignored.contains(name)) {
            throw new PlanException(ColumnErrors.naming("The column ", name, " cannot be both a key and ignored."));
        }
        for (Side side : Side.values()) {
            Schema schema = side.of(left, names.renamedRight);
            if (schema.findExact(name) < 0) {
                throw new PlanException(Diagnostic.of(
                        "The " + side + " table lacks the key. ", Messages.unknown("column", name, schema.names())));
            }
        }
        if (absolute.containsKey(name) || relative.containsKey(name) || times.containsKey(name)) {
            throw new PlanException(ColumnErrors.naming("The key ", name, " cannot have a tolerance. Round it first."));
        }
    }

    Tolerances tolerances(String name) {
        if (keys.contains(name)) {
            return Tolerances.NONE;
        }
        return new Tolerances(
                new Tolerance(absolute.getOrDefault(name, 0.0), relative.getOrDefault(name, 0.0)),
                new Tolerance(
                        absolute.getOrDefault(name, options.tolerance),
                        relative.getOrDefault(name, options.relativeTolerance)),
                times.getOrDefault(name, options.timeTolerance),
                false);
    }

    /** Throws if a column was given a tolerance that suits neither of its types. */
    void checkTolerance(String name, Field left, Field right) {
        if ((absolute.containsKey(name) || relative.containsKey(name))
                && neitherMayHave(TypeRules::isNumeric, left, right)) {
            throw ColumnErrors.wrongType(
                    "A tolerance needs numbers",
                    left,
                    TypeRules.isTime(left.type()) ? "Give it a unit, as in 1ms." : "Convert it first.");
        }
        if (times.containsKey(name) && neitherMayHave(TypeRules::isTime, left, right)) {
            throw ColumnErrors.wrongType(
                    "A tolerance with a unit needs times",
                    left,
                    TypeRules.isNumeric(left.type()) ? "Leave out the unit." : "Convert it first.");
        }
    }

    private static boolean neitherMayHave(Predicate<Type> values, Field... fields) {
        return Stream.of(fields)
                .noneMatch(field -> values.test(field.type()) || field.type().isNested() || Inference.isUntyped(field));
    }

    /** Returns each tolerance in words. */
    List<String> describeTolerances() {
        List<String> words = new ArrayList<>();
        if (options.tolerance > 0) {
            words.add(number(options.tolerance) + " in all but integers");
        }
        if (options.relativeTolerance > 0) {
            words.add("relative " + number(options.relativeTolerance) + " in all but integers");
        }
        if (!options.timeTolerance.isZero()) {
            words.add(seconds(options.timeTolerance) + " in all times");
        }
        absolute.forEach((name, distance) -> words.add(number(distance) + " in " + Messages.quote(name)));
        relative.forEach((name, share) -> words.add("relative " + number(share) + " in " + Messages.quote(name)));
        times.forEach((name, distance) -> words.add(seconds(distance) + " in " + Messages.quote(name)));
        return words;
    }

    private static String number(double value) {
        return TextReport.number(BigDecimal.valueOf(value).stripTrailingZeros());
    }

    private static String seconds(Duration duration) {
        return TextReport.number(Distance.of(duration).length().stripTrailingZeros()) + " s";
    }
}
