package io.dstream.transforms.internal.operator;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Several stages as one, for a step that is made of simpler ones. */
public final class StageChain implements ScanStage {
    private final List<ScanStage> stages = new ArrayList<>();
    private Schema schema;
    private long planBytes;

    /** Creates a chain that passes its input on. */
    public StageChain(Schema input) {
        schema = input;
    }

    /** Appends a scan stage that was fitted to the {@link #schema} so far. */
    public void add(Stage stage) {
        stages.add((ScanStage) stage);
        schema = stage.schema();
        planBytes += Footprint.bytesOfPlan(schema);
        MemoryBudget.requireRoomForSteps(planBytes);
    }

    /** Appends a stage that computes some columns, unless there are none. */
    public void mutate(List<Assignment> assignments) {
        if (!assignments.isEmpty()) {
            add(MutateStage.of(schema, List.copyOf(assignments)));
        }
    }

    /** Appends a stage that keeps the columns at some positions. */
    public void keep(IntStream positions) {
        add(Projection.keeping(schema, positions.toArray()));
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
    public Footprint footprint(BitSet wanted) {
        List<BitSet> ofEach = wantedOfEach(wanted);
        return IntStream.range(0, stages.size())
                .mapToObj(index -> stages.get(index).footprint(ofEach.get(index + 1)))
                .reduce(Footprint.NONE, Footprint::plus)
                .plusBytes(planBytes);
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
