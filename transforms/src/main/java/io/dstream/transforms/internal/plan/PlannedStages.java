package io.dstream.transforms.internal.plan;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.MutateStage;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stages of some steps. Neighbours are merged where one stage can do the work of both, so that thousands of steps on a
 * wide table do not each keep a schema and a copy of every chunk.
 */
final class PlannedStages {
    /** Joined filters call each other, and so take room on the stack. */
    private static final int MOST_FILTERS_JOINED = 64;

    private final List<Stage> stages = new ArrayList<>();

    /** The columns that enter each stage, and last those that leave the pipeline. */
    private final List<Schema> schemas = new ArrayList<>();

    private final List<Integer> stageOfStep = new ArrayList<>();

    /** For each step, the keys of the segments that are in force after it, if any are. */
    private final List<Optional<List<String>>> segmentsAfterStep = new ArrayList<>();

    private final Map<Integer, ValueRange> keptRanges = new HashMap<>();
    private int stepsInLastStage;

    PlannedStages(Schema input, List<Step> steps, Run run) {
        // Merged stages have no counts of their own for a profile.
        boolean merges = run.settings().pushdown() && !run.settings().monitor().wantsProfile();
        boolean isAmongFirstFilters = run.settings().pushdown();
        schemas.add(input);
        for (Step step : steps) {
            Stage stage = step.plan(output(), run);
            if (isAmongFirstFilters
                    && stage instanceof FilterStage filter
                    && filter.ranges().isPresent()) {
                filter.ranges()
                        .get()
                        .forEach((column, range) -> keptRanges.merge(column, range, ValueRange::intersect));
            } else {
                isAmongFirstFilters = false;
            }
            add(stage, merges && !stages.isEmpty() ? mergedWithLast(stage) : Optional.empty(), MemoryBudget.of(run));
            stageOfStep.add(stages.size() - 1);
            segmentsAfterStep.add(segmentsOf(output()));
        }
    }

    private Optional<RowStage> mergedWithLast(Stage stage) {
        Stage last = stages.get(stages.size() - 1);
        if (last instanceof FilterStage before
                && stage instanceof FilterStage filter
                && filter.ranges().isPresent()) {
            return stepsInLastStage < MOST_FILTERS_JOINED ? Optional.of(before.and(filter)) : Optional.empty();
        }
        return MutateStage.merge(last, stage);
    }

    private void add(Stage stage, Optional<RowStage> merged, MemoryBudget budget) {
        budget.countSteps(
                0, Footprint.bytesOfPlan(stage.schema()) - (merged.isPresent() ? Footprint.bytesOfPlan(output()) : 0));
        if (merged.isPresent()) {
            stages.set(stages.size() - 1, merged.get());
            schemas.set(stages.size(), stage.schema());
            stepsInLastStage++;
        } else {
            stages.add(stage);
            schemas.add(stage.schema());
            stepsInLastStage = 1;
        }
    }

    static Optional<List<String>> segmentsOf(Schema schema) {
        return schema.isSegmented() ? Optional.of(schema.segmentKeys()) : Optional.empty();
    }

    int size() {
        return stages.size();
    }

    Stage get(int index) {
        return stages.get(index);
    }

    /** Returns the columns that enter a stage. */
    Schema inputOf(int index) {
        return schemas.get(index);
    }

    Schema output() {
        return schemas.get(schemas.size() - 1);
    }

    int stageOf(int step) {
        return stageOfStep.get(step);
    }

    Optional<List<String>> segmentsAfter(int step) {
        return segmentsAfterStep.get(step);
    }

    /** Returns what the first filters let through. They cannot fail, so nothing shows if the source leaves out the rest. */
    Map<Integer, ValueRange> keptRanges() {
        return keptRanges;
    }
}
