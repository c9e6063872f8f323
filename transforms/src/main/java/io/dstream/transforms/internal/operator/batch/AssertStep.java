package io.dstream.transforms.internal.operator.batch;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.MarkDistinctOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Checks every row. Each check has a column of marks, which workers make: 1 where a row passes, and 0 or null where it fails.
 *
 * @param references the keys that other tables must have; their marks are the last columns of the input, made by joins
 */
public record AssertStep(List<Expr> conditions, List<List<String>> uniqueKeys, List<Reference> references)
        implements UserFunctions.Caller {
    /** The marks, and the words, hashes and numbers of a key. */
    private static final int BUFFERS_PER_CHECK = 6;

    /** A key, and the words for the table that must have it. */
    public record Reference(List<String> key, String table) implements Serializable {
        @Override
        public String toString() {
            return String.join(", ", key) + " present in " + table;
        }
    }

    @Override
    public Step using(UserFunctions known) {
        return new AssertStep(conditions.stream().map(known::resolve).toList(), uniqueKeys, references);
    }

    @Override
    public Stage plan(Schema input) {
        int width = input.size() - references.size();
        Projection output = Projection.keeping(input, IntStream.range(0, width).toArray());
        List<String> names = names();
        List<Check> checks = new ArrayList<>();
        int marks = input.size();
        for (Expr condition : conditions) {
            int[] reads =
                    newEvaluator(condition, output.schema()).reads().stream().toArray();
            checks.add(new Check(names.get(checks.size()), reads, marks++, false));
        }
        for (List<String> key : uniqueKeys) {
            int[] reads = ColumnNames.positions(output.schema(), key);
            checks.add(new Check(names.get(checks.size()), reads, marks++, true));
        }
        for (int index = 0; index < references.size(); index++) {
            int[] reads =
                    ColumnNames.positions(output.schema(), references.get(index).key());
            checks.add(new Check(names.get(checks.size()), reads, width + index, true));
        }
        BitSet read = new BitSet();
        read.set(width, input.size());
        checks.forEach(check -> IntStream.of(check.columns()).forEach(read::set));
        UnaryOperator<BitSet> needs =
                wanted -> ColumnNames.union(wanted, read.stream().toArray());
        return ScanStage.of(
                output.schema(),
                needs,
                wanted -> Footprint.ofBuffers(
                        needs.apply(wanted).cardinality() + (long) BUFFERS_PER_CHECK * checks.size()),
                (rows, request) -> new AssertStream(
                        withMarks(rows, checks, needs.apply(request.columns()), request.run()),
                        checks,
                        output,
                        request.run()));
    }

    private Dstream withMarks(Dstream rows, List<Check> checks, BitSet read, Run run) {
        Dstream marked = rows;
        BitSet present = read;
        for (int index = 0; index < conditions.size() + uniqueKeys.size(); index++) {
            Check check = checks.get(index);
            marked = index < conditions.size()
                    ? MorselScan.append(marked, marking(conditions.get(index), marked.schema()), run)
                    : MarkDistinctOperator.open(marked, check.columns(), present, run);
            present = ColumnNames.union(present, check.marks());
        }
        return marked;
    }

    private static RowOperator marking(Expr condition, Schema input) {
        Schema marked = ColumnNames.withOwn(input, "(holds " + input.size() + ")", Type.BOOL);
        return new RowOperator(marked, () -> {
            Evaluator evaluator = newEvaluator(condition, input);
            return chunk -> {
                Column[] columns = Arrays.copyOf(chunk.columns(), marked.size());
                columns[input.size()] = evaluator.evaluate(chunk);
                return chunk.with(marked, columns);
            };
        });
    }

    private static Evaluator newEvaluator(Expr condition, Schema input) {
        return Evaluator.ofCondition("assert", condition, input);
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        conditions.forEach(condition -> names.add(condition.toString()));
        uniqueKeys.forEach(key -> names.add("unique " + String.join(", ", key)));
        references.forEach(reference -> names.add(reference.toString()));
        return names;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return input.findExact(column) < input.size() - references.size();
    }

    @Override
    public String describe() {
        return "assert " + String.join("; ", names());
    }
}
