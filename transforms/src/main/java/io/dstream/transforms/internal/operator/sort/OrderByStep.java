package io.dstream.transforms.internal.operator.sort;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ColumnSelectors;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.KeyTexts;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sort as it is written. Keys that are formulas are appended as columns for a {@link SortStep}, and dropped after it. */
public record OrderByStep(List<String> keys, UserFunctions functions) implements CompoundStep, UserFunctions.Caller {
    /** A direction as SQL writes it, after a key or as a word of its own. */
    private static final Pattern SPACED_DIRECTION =
            Pattern.compile("(?i)(?:(?<key>.*[^\\s.:])\\s+)?(?<word>(?<direction>asc|desc)(?:ending)?)");

    public OrderByStep {
        keys = ColumnNames.atLeastOne("sort", keys);
    }

    @Override
    public Step using(UserFunctions known) {
        return new OrderByStep(keys, known.namedIn(keys));
    }

    @Override
    public List<Step> parts(Schema input) {
        List<String> single = keys.stream()
                .flatMap(text -> isColumn(text, input) ? Stream.of(text) : KeyTexts.split(text, input).stream())
                .toList();
        single.forEach(key -> refuseSpacedDirection(key, input));
        if (single.stream().allMatch(key -> formula(key, input) == null)) {
            return List.of(new SortStep(keys));
        }
        Map<String, Assignment> computed = new LinkedHashMap<>();
        List<String> order = new ArrayList<>();
        for (String key : single) {
            Expr formula = formula(key, input);
            if (formula != null) {
                String name = SortStep.withoutDirection(key);
                computed.put(name, new Assignment(name, functions.resolve(formula)));
                order.add(key);
                continue;
            }
            // A selector must not pick the appended columns.
            for (SortKey column : new SortStep(List.of(key)).order(input)) {
                order.add(input.names().get(column.position()) + (column.descending() ? ":desc" : ""));
            }
        }
        return List.of(
                new MutateStep(List.copyOf(computed.values())), new SortStep(order), new DropKeys(computed.size()));
    }

    private static void refuseSpacedDirection(String key, Schema input) {
        Matcher spaced = SPACED_DIRECTION.matcher(key);
        if (spaced.matches()
                && !isColumn(key, input)
                && !isColumn(spaced.group("word"), input)
                && !ColumnSelectors.isSelector(input, key)) {
            String meant = Objects.requireNonNullElse(spaced.group("key"), "COL") + ":" + spaced.group("direction");
            throw new PlanException(Diagnostic.of(
                    Messages.unknown("column", key, input.names()),
                    " To give a direction, write " + Messages.quote(meant) + "."));
        }
    }

    private static boolean isColumn(String key, Schema input) {
        return input.find(key) >= 0 || input.find(SortStep.withoutDirection(key)) >= 0;
    }

    private static @Nullable Expr formula(String key, Schema input) {
        return isColumn(key, input) ? null : KeyTexts.formula(SortStep.withoutDirection(key), input);
    }

    @Override
    public String describe() {
        return new SortStep(keys).describe();
    }

    private record DropKeys(int count) implements Step {
        @Override
        public Stage plan(Schema input) {
            return Projection.keeping(
                    input, IntStream.range(0, input.size() - count).toArray());
        }

        @Override
        public String describe() {
            return "drop the computed keys";
        }
    }
}
