package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.eval.Evaluator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Computes columns in turn. A new name is appended, and an old one is replaced in place.
 *
 * @param assignments the columns, each of which sees those before it
 */
public record Mutate(List<Assignment> assignments) implements Step {
    /** Checks that there is something to compute. */
    public Mutate {
        assignments = Assignments.atLeastOne("mutate", assignments);
    }

    @Override
    public Stage plan(Schema input) {
        List<Computed> columns = new ArrayList<>();
        Schema schema = input;
        for (Assignment assignment : assignments) {
            Computed column = Computed.plan(assignment, schema);
            columns.add(column);
            schema = column.output().schema();
        }
        return new Planned(schema, columns);
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return assignments.stream().map(Assignment::name).noneMatch(column::equalsIgnoreCase);
    }

    @Override
    public String describe() {
        return Assignments.describe("mutate", assignments);
    }

    private record Computed(Assignment assignment, Schema input, BitSet reads, Projection output) {
        static Computed plan(Assignment assignment, Schema input) {
            Evaluator evaluator = Evaluator.of(assignment, input);
            Field field = evaluator.field();
            int position = input.find(field.name());
            Projection.Builder output = position < 0
                    ? Projection.from(input).add(field)
                    : Projection.from(input)
                            .replace(position, field.renamed(input.names().get(position)));
            return new Computed(assignment, input, evaluator.reads(), output.build());
        }
    }

    /** Computes even the columns that nothing reads, so that a bad value fails with or without pushdown. */
    private record Planned(Schema schema, List<Computed> columns) implements RowStage {
        @Override
        public BitSet needs(BitSet wanted) {
            BitSet needed = wanted;
            for (int index = columns.size() - 1; index >= 0; index--) {
                needed = columns.get(index).output().needs(needed);
                needed.or(columns.get(index).reads());
            }
            return needed;
        }

        @Override
        public long rowsNeeded(long rowsWanted) {
            return rowsWanted;
        }

        @Override
        public UnaryOperator<Chunk> newFunction(BitSet wanted) {
            List<Evaluator> evaluators = columns.stream()
                    .map(column -> Evaluator.of(column.assignment(), column.input()))
                    .toList();
            return chunk -> {
                Chunk result = chunk;
                for (int index = 0; index < columns.size(); index++) {
                    result = columns.get(index)
                            .output()
                            .apply(result, evaluators.get(index).evaluate(result));
                }
                return result;
            };
        }
    }
}
