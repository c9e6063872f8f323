package io.dstream.transforms.internal.operator.summary;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;

/** Gives the number of rows in the whole stream, reading no column. */
public record CountStep() implements Step {
    @Override
    public Stage plan(Schema input) {
        return new SummaryStage(Schema.of(new Field("rows", Type.INT64)), new BitSet(), stream -> {
            long rows = 0;
            while (stream.next()) {
                rows += stream.chunk().size();
            }
            return new Column[] {Column.of(Type.INT64, rows)};
        });
    }

    @Override
    public String describe() {
        return "count";
    }
}
