package io.dstream.transforms.internal.operator.sample;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/** Gives each row a random key, keeps the lowest of each group, and puts them back in order. */
public record SampleStep(Sample sample) implements Step {
    @Override
    public Stage plan(Schema input) {
        int[] keys = ColumnNames.positions(input, sample.by());
        int[] weights = sample.weight() == null ? new int[0] : new int[] {input.position(sample.weight())};
        if (weights.length > 0 && !Inference.isUntyped(input.field(weights[0]))) {
            ColumnNames.requireNumbers("The weight of sample", input, weights);
        }
        UnaryOperator<BitSet> needs = wanted -> ColumnNames.union(ColumnNames.union(wanted, keys), weights);
        return ScanStage.of(input, needs, (rows, request) -> {
            RowNumbering numbering = new RowNumbering(input);
            BitSet columns = numbering.withNumbers(ColumnNames.union(request.columns(), keys));
            Dstream drawn = SampleOperator.open(
                    numbering.number(rows, request.run()), sample, keys, new Request(request.run(), columns));
            return numbering.restore(drawn, request);
        });
    }

    @Override
    public String describe() {
        String size = sample.rows() == Long.MAX_VALUE ? sample.fraction() + " of the rows" : sample.rows() + " rows";
        return "sample " + size + ColumnNames.by(sample.by());
    }
}
