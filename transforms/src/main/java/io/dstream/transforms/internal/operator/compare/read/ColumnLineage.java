package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.internal.plan.PlacedStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.SurveyStep;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Traces the columns that the steps of a pipeline merely carry back to its source. */
final class ColumnLineage {
    private static final int COMPUTED = -1;

    private final Schema source;

    /** For each column after the steps so far, its position in the source. */
    private int[] origins;

    private Schema output;

    /** The columns of the source on whose values some step other than a sort depends. */
    private final BitSet used = new BitSet();

    private final BitSet sortedBy = new BitSet();

    ColumnLineage(Schema source, List<Step> steps, Run run) {
        this.source = source;
        this.output = source;
        this.origins = IntStream.range(0, source.size()).toArray();
        for (Step written : steps) {
            for (Step step : CompoundStep.partsOf(written, output)) {
                if (PlacedStep.asWritten(step) instanceof SurveyStep
                        || !(step.plan(output, run) instanceof ScanStage stage)) {
                    output = Schema.of();
                    origins = new int[0];
                    return;
                }
                follow(stage, step instanceof SortStep ? sortedBy : used);
            }
        }
    }

    /** A stage that carries a column passes on the very same field, unless it only arranges and renames. */
    private void follow(ScanStage stage, BitSet read) {
        IdentityHashMap<Field, Integer> inputs = new IdentityHashMap<>();
        output.fields().forEach(field -> inputs.put(field, inputs.size()));
        int[] next = new int[stage.schema().size()];
        BitSet computed = new BitSet();
        for (int position = 0; position < next.length; position++) {
            int input = inputs.getOrDefault(stage.schema().field(position), COMPUTED);
            if (input == COMPUTED && stage instanceof Projection) {
                input = stage.needs(ColumnNames.union(new BitSet(), position)).nextSetBit(0);
            }
            next[position] = input == COMPUTED ? COMPUTED : origins[input];
            computed.set(position, input == COMPUTED);
        }
        stage.needs(computed).stream()
                .map(input -> origins[input])
                .filter(origin -> origin != COMPUTED)
                .forEach(read::set);
        output = stage.schema();
        origins = next;
    }

    /** Returns the source's name for a column that comes out, or null if the steps make it. */
    @Nullable
    String origin(String column) {
        int origin = originOf(column);
        return origin == COMPUTED ? null : source.names().get(origin);
    }

    /** Tells whether a column that comes out could be read as another type without any step noticing. */
    boolean isUntouched(String column) {
        int origin = originOf(column);
        return origin != COMPUTED && !used.get(origin) && !sortedBy.get(origin);
    }

    /** Returns the columns of the source that come out, and that the steps at most sort by. */
    Set<String> carried() {
        return IntStream.of(origins)
                .filter(origin -> origin != COMPUTED && !used.get(origin))
                .mapToObj(source.names()::get)
                .collect(Collectors.toSet());
    }

    private int originOf(String column) {
        return output.findExact(column) >= 0 ? origins[output.position(column)] : COMPUTED;
    }
}
