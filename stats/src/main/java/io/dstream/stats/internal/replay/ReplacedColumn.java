package io.dstream.stats.internal.replay;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.encode.EncodeStep;
import io.dstream.stats.internal.encode.LevelRule;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.Derivation.Rescaling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A column of numbers that a learnt step replaces by other numbers, so that only its values can show whether that has happened.
 *
 * @param step the first such step, in words
 */
record ReplacedColumn(String name, String step, Supplier<Evidence> newEvidence) {
    /** Finds them among the columns that some steps take from an input. */
    static List<ReplacedColumn> of(List<Derivation> steps, Schema input, boolean isResponse) {
        Set<String> given = new Preparation(steps).inputs();
        Map<String, List<Derivation>> stepsOfColumn = new LinkedHashMap<>();
        flattened(steps)
                .filter(step -> step.reads().size() == 1 && step.reads().equals(step.writes()))
                .filter(step -> !Preparation.onlyImputes(step))
                .forEach(step -> stepsOfColumn
                        .computeIfAbsent(step.reads().get(0), name -> new ArrayList<>())
                        .add(step));
        List<ReplacedColumn> found = new ArrayList<>();
        stepsOfColumn.forEach((name, own) -> {
            if (!given.contains(name) || !holdsNumbers(input, name)) {
                return;
            }
            Derivation first = own.get(0);
            List<Rescaling> rescalings = own.stream()
                    .map(Derivation::rescaling)
                    .filter(Objects::nonNull)
                    .toList();
            if (first.replay() instanceof EncodeStep encoders
                    && encoders.rules().get(0) instanceof LevelRule rule) {
                found.add(new ReplacedColumn(name, first.description(), () -> new LevelEvidence(rule, rescalings)));
            } else if (first.rescaling() != null
                    && canBeJudged(first.rescaling(), input.field(name).type())) {
                found.add(new ReplacedColumn(
                        name, first.description(), () -> new SpreadEvidence(rescalings, isResponse)));
            }
        });
        return found;
    }

    private static Stream<Derivation> flattened(List<Derivation> steps) {
        return steps.stream()
                .flatMap(step -> step.replay() instanceof Scores scores
                        ? flattened(scores.preparation().steps())
                        : Stream.of(step));
    }

    private static boolean holdsNumbers(Schema input, String name) {
        return input.find(name) >= 0
                && (input.field(name).type().isNumber()
                        || input.field(name).type().isDecimal());
    }

    /** Integers that vary by less than 1 are flags or rare counts, whose raw values may lie any number of deviations out. */
    private static boolean canBeJudged(Rescaling rescaling, Type type) {
        return rescaling.spread().deviation() > (type.isInteger() ? 1 : 0);
    }
}
