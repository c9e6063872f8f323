package io.dstream.spark.internal.plan;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.step.SurveyStep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;

/** Steps fitted to a Dataset, each of which is known to give the same rows wherever the partitions are cut between keys. */
public final class KeyedPlan {
    private final List<String> keys;
    private final Steps steps;
    private final List<Stage> stages = new ArrayList<>();

    /** The columns that enter each stage, and last those that come out. */
    private final List<Schema> schemas = new ArrayList<>();

    /** The names that the keys have after the stages so far. A key that may have changed has none. */
    private List<String> intactKeys;

    public KeyedPlan(Schema input, List<String> keys, Steps given) {
        this.keys = keys;
        this.intactKeys = keys;
        List<Step> all = new ArrayList<>(given.list());
        if (all.stream().noneMatch(step -> step.locality().kind() == Locality.Kind.RUNS)) {
            all.addAll(
                    0,
                    Pipeline.from(DataFrame.builder().build())
                            .segment(keys.toArray(String[]::new))
                            .steps()
                            .list());
        }
        this.steps = new Steps(all.stream().map(KeyedPlan::sent).toList());
        schemas.add(input);
        steps.list().forEach(this::add);
    }

    /** Returns a step as the executors will get it, so that the second table of a join is read once. */
    private static Step sent(Step step) {
        if (step instanceof SurveyStep) {
            throw UnsupportedSteps.of(step, "its columns depend on the data");
        }
        try {
            return SerializationUtils.clone(step);
        } catch (SerializationException failure) {
            throw new PlanException("Cannot send " + Messages.quote(step.describe()) + " to the executors: "
                    + failure.getMessage() + ". Let it hold only serializable values.");
        }
    }

    private void add(Step step) {
        Schema input = output();
        Stage stage = step.plan(input);
        check(step, stage, input);
        intactKeys = intactKeys.stream()
                .flatMap(key -> nameAfter(key, step, stage, input))
                .toList();
        stages.add(stage);
        schemas.add(stage.schema());
    }

    private void check(Step step, Stage stage, Schema input) {
        Locality locality = step.locality();
        boolean isRowStage = stage instanceof RowStage && stage.schema().isSegmented() == input.isSegmented();
        if (isRowStage || locality.equals(Locality.ROW)) {
            return;
        }
        boolean seesWholeSegments = !(stage instanceof ScanStage);
        if (locality.kind() == Locality.Kind.RUNS || locality.kind() == Locality.Kind.GROUPS) {
            requireKeys(step, locality.keys(), input);
        } else if (!locality.equals(Locality.SEGMENT) && !seesWholeSegments) {
            throw UnsupportedSteps.of(step, "its answer would depend on the partitions");
        } else if (!input.isSegmented()) {
            throw UnsupportedSteps.outsideSegments(step, keys);
        }
    }

    private void requireKeys(Step step, List<String> own, Schema input) {
        if (intactKeys.size() < keys.size() || !ColumnNames.exact(input, own).containsAll(intactKeys)) {
            throw UnsupportedSteps.acrossKeys(step, keys);
        }
    }

    private static Stream<String> nameAfter(String key, Step step, Stage stage, Schema input) {
        if (stage instanceof Projection projection) {
            return stage.schema().names().stream()
                    .filter(name -> projection
                            .needs(positions(stage.schema(), List.of(name)))
                            .get(input.position(key)))
                    .limit(1);
        }
        return stage instanceof FilterStage || step.keeps(input, key) ? Stream.of(key) : Stream.empty();
    }

    private static BitSet positions(Schema schema, List<String> names) {
        return ColumnNames.union(
                new BitSet(), names.stream().mapToInt(schema::position).toArray());
    }

    Steps steps() {
        return steps;
    }

    Schema input() {
        return schemas.get(0);
    }

    Schema output() {
        return schemas.get(schemas.size() - 1);
    }

    /** Returns the positions of the input columns that are read if the named output columns are. */
    BitSet needs(List<String> wanted) {
        BitSet needed = positions(output(), wanted);
        for (int index = stages.size() - 1; index >= 0; index--) {
            needed = stages.get(index) instanceof ScanStage stage
                    ? stage.needs(needed)
                    : Request.allColumns(schemas.get(index));
        }
        return needed;
    }
}
