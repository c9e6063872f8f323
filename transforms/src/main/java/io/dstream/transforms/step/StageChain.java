package io.dstream.transforms.step;

import io.dstream.Budget;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Several stages as one, for a step that is made of simpler ones. */
public final class StageChain implements ScanStage {
    private static final int COLUMNS_PER_BUFFER = 6;

    private final List<ScanStage> stages = new ArrayList<>();
    private Schema schema;
    private long planBuffers;

    /** Creates a chain that passes its input on. */
    public StageChain(Schema input) {
        schema = input;
    }

    /** Returns as many buffers as take the memory of a stage's schema and of the arrays of its chunks. */
    public static long buffersFor(Schema schema) {
        return 1L + schema.size() / COLUMNS_PER_BUFFER;
    }

    /** Appends a scan stage that was fitted to the {@link #schema} so far. */
    public void add(Stage stage) {
        stages.add((ScanStage) stage);
        schema = stage.schema();
        planBuffers += buffersFor(schema);
        Budget.requireRoomForBuffers(planBuffers);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return wantedOfEach(wanted).get(0);
    }

    /** Returns the columns that are read of the input, and then of each stage. */
    private List<BitSet> wantedOfEach(BitSet wanted) {
        List<BitSet> all = new ArrayList<>(List.of(wanted));
        for (int index = stages.size() - 1; index >= 0; index--) {
            all.add(stages.get(index).needs(all.get(all.size() - 1)));
        }
        Collections.reverse(all);
        return all;
    }

    @Override
    public long buffers(BitSet wanted) {
        List<BitSet> ofEach = wantedOfEach(wanted);
        return planBuffers
                + IntStream.range(0, stages.size())
                        .mapToLong(index -> stages.get(index).buffers(ofEach.get(index + 1)))
                        .sum();
    }

    @Override
    public int depth() {
        return stages.stream().mapToInt(ScanStage::depth).sum();
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        List<BitSet> ofEach = wantedOfEach(request.columns());
        Dstream stream = input;
        for (int index = 0; index < stages.size(); index++) {
            stream = stages.get(index).open(stream, new Request(request.run(), ofEach.get(index + 1)));
        }
        return stream;
    }
}
