package io.dstream.transforms.internal.operator.join;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** One table of a join while that is planned, with the columns that are appended to it for computed keys and bounds. */
final class JoinInput {
    private final StageChain stages;
    private final List<Integer> keys = new ArrayList<>();
    private final Set<String> takenNames;
    private boolean canFail;

    /** Takes the names that the new columns must not have, and adds theirs. */
    JoinInput(Schema table, Set<String> takenNames) {
        this.stages = new StageChain(table);
        this.takenNames = takenNames;
    }

    /** Returns what appends the columns. */
    ScanStage stage() {
        return stages;
    }

    Schema schema() {
        return stages.schema();
    }

    int[] keys() {
        return keys.stream().mapToInt(Integer::intValue).toArray();
    }

    void addKey(int position) {
        keys.add(position);
    }

    /** Tells whether computing the new columns can fail. */
    boolean canFail() {
        return canFail;
    }

    Evaluator evaluator(Expr value) {
        return Evaluator.of(new Assignment(value.toString(), value), schema());
    }

    /** Appends a column, and returns its position. */
    int append(Expr value) {
        canFail |= evaluator(value).canFail();
        List<Assignment> columns = ExpressionStage.passing(schema().names());
        columns.add(new Assignment(unusedName(value.toString()), value));
        stages.add(new ExpressionStage(schema(), columns));
        return columns.size() - 1;
    }

    /** Rounds the times of an appended column down to those of a coarser type. */
    void coarsen(int position, Type type) {
        stages.add(new CoarseTimeStage(schema(), position, type));
    }

    /** Gives some columns the names under which they come out, and another name to any key that has one of those. */
    void rename(int[] positions, List<String> names) {
        List<Field> fields = new ArrayList<>(schema().fields());
        Set<String> given = Set.copyOf(names);
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            int index = Arrays.binarySearch(positions, position);
            String name = index >= 0 ? names.get(index) : field.name();
            name = index < 0 && given.contains(name) ? unusedName(name) : name;
            fields.set(position, name.equals(field.name()) ? field : field.renamed(name));
        }
        stages.add(Projection.of(
                schema().withFields(fields), IntStream.range(0, fields.size()).toArray()));
    }

    private String unusedName(String name) {
        return takenNames.add(name) ? name : unusedName(name + "'");
    }
}
