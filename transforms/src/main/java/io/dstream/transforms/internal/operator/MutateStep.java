package io.dstream.transforms.internal.operator;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * Computes columns in turn. A new name is appended, and one that is spelt the same as an old one replaces it in place.
 */
public record MutateStep(List<Assignment> assignments) implements AssigningStep {
    public MutateStep {
        assignments = Assignments.atLeastOne("mutate", assignments);
    }

    @Override
    public Step withAssignments(List<Assignment> others) {
        return new MutateStep(others);
    }

    @Override
    public List<String> keyColumns(Schema input) {
        return input.segmentKeys();
    }

    @Override
    public boolean assignsInTurn() {
        return true;
    }

    @Override
    public Step using(UserFunctions known) {
        return new MutateStep(known.resolve(assignments));
    }

    @Override
    public RowStage plan(Schema input) {
        return MutateStage.of(input, assignments);
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return assignments.stream().map(Assignment::name).noneMatch(column::equals);
    }

    @Override
    public String describe() {
        return Assignments.describe("mutate", assignments);
    }
}
