package io.dstream.transforms.internal.operator.window;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import java.util.BitSet;

/** Kernels that look ahead, which is to look back over the rows from last to first. */
public class ReversedPass implements Lookahead.Local {
    private final KernelPlan plan;

    /** Takes a reversed plan whose results wait for the end of their segment, unless a subclass says otherwise. */
    public ReversedPass(KernelPlan plan) {
        this.plan = plan;
    }

    @Override
    public final BitSet reads() {
        return plan.reads();
    }

    @Override
    public final long buffers() {
        return plan.buffers() + Replay.buffers(reads()) + 2L * plan.results.size();
    }

    @Override
    public final Lookup newLookup(Run run) {
        return new KernelRunner(plan, run);
    }

    @Override
    public Results resolve(Block block) {
        RowFailures.First first = new RowFailures.First();
        MorselOperator kernels = new WindowOperator(
                plan,
                HeldPasses.appending(plan.input, plan.types()),
                reads(),
                (row, failure) -> first.report(block.size() - 1 - row, failure),
                block.run());
        Dstream results = MorselScan.append(block.scan(reads(), true), kernels, block.run());
        return StoredResults.of(results, plan.input.size(), true, first, block.run());
    }
}
