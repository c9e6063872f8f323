package io.dstream.stats.formula;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.features.Sliced;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A design fitted to the columns of its input. It cuts chunks, because one column of text may become thousands of numbers. */
final class DesignStage implements ScanStage {
    private final ComputedNumbers columns;

    DesignStage(Design design, Schema input) {
        Schema schema = input.withFields(design.names().stream()
                .map(name -> new Field(name, Type.FLOAT64))
                .toList());
        // A projection takes the complement of an index for a column that is computed.
        Projection output = Projection.of(
                schema, IntStream.range(0, design.size()).map(index -> ~index).toArray());
        this.columns = new ComputedNumbers(output, () -> design.readers(input), () -> design::compute);
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return columns.needs(wanted);
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Dstream open(Dstream rows, Request request) {
        return columns.open(new Sliced(rows, schema().size()), request);
    }
}
