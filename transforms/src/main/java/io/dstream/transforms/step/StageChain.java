package io.dstream.transforms.step;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Several stages as one, for a step that is made of simpler ones. */
public final class StageChain implements ScanStage {
    private final List<ScanStage> stages = new ArrayList<>();
    private Schema schema;

    /** Creates a chain that passes its input on. */
    public StageChain(Schema input) {
        schema = input;
    }

    /** Appends a scan stage that was fitted to the {@link #schema} so far. */
    public void add(Stage stage) {
        stages.add((ScanStage) stage);
        schema = stage.schema();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return neededFrom(0, wanted);
    }

    private BitSet neededFrom(int first, BitSet wanted) {
        BitSet needed = wanted;
        for (int index = stages.size() - 1; index >= first; index--) {
            needed = stages.get(index).needs(needed);
        }
        return needed;
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        Dstream stream = input;
        for (int index = 0; index < stages.size(); index++) {
            stream = stages.get(index)
                    .open(stream, new Request(request.run(), neededFrom(index + 1, request.columns())));
        }
        return stream;
    }
}
