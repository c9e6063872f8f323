package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.Run;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.step.Transform;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The rows and costs of each node of the plans of a run, which its monitor hears when the run ends. */
final class PlanProfile {
    private final Run run;
    private final Profile profile;
    private final Map<PlanNode, Meter> meters = new LinkedHashMap<>();

    private PlanProfile(Run run) {
        this.run = run;
        this.profile = Profile.of(run);
        run.atEnd(() -> run.whenConfirmed(this::report));
    }

    static PlanProfile of(Run run) {
        return RunContext.of(run).stateOf(PlanProfile.class, PlanProfile.class, () -> new PlanProfile(run));
    }

    /** Lists the nodes of a plan, in the order in which it is printed. */
    void add(PlanNode last) {
        add(last, "");
    }

    private void add(PlanNode last, String indent) {
        for (PlanNode node : last.chain()) {
            meters.putIfAbsent(node, new Meter(indent + node.describe()));
            for (int input = 1; input < node.inputCount(); input++) {
                add(node.input(input), indent + PlanPrinter.INDENT);
            }
        }
    }

    /** Charges a node with what is opened from now on. */
    Meter start(PlanNode node) {
        Meter meter = Objects.requireNonNull(meters.get(node));
        profile.countIn(meter.account.onCaller);
        return meter;
    }

    private void report() {
        profile.countIn(profile.counter());
        Monitor monitor = run.settings().monitor();
        for (Meter meter : meters.values()) {
            Profile.Account account = meter.account;
            monitor.profile(meter.name, meter.rows.get(), account.time(), account.serialTime(), account.spilled());
        }
        monitor.profileRest(profile.rest.time(), profile.rest.serialTime(), profile.rest.spilled());
    }

    /** Counts for one node, over all its scans and passes. */
    final class Meter {
        private final String name;
        private final Profile.Account account = new Profile.Account();
        private final AtomicLong rows = new AtomicLong();

        private Meter(String name) {
            this.name = name;
        }

        /** Returns the node's stream, counted in a way that ends no pipeline. */
        Dstream watch(Dstream stream) {
            return stream instanceof MorselScan
                    ? MorselScan.append(stream, new RowOperator(stream.schema(), () -> this::count), run)
                    : new MeteredStream(stream);
        }

        private Chunk count(Chunk chunk) {
            rows.addAndGet(chunk.size());
            return chunk;
        }

        private final class MeteredStream extends Transform {
            private final Dstream input;

            MeteredStream(Dstream input) {
                super(input, input.schema());
                this.input = input;
            }

            @Override
            protected @Nullable Chunk produce() {
                Profile.Counter outer = profile.counter();
                profile.countIn(account.onCaller);
                try {
                    Chunk chunk = nextInput();
                    return chunk == null ? null : count(chunk);
                } finally {
                    profile.countIn(outer);
                }
            }

            @Override
            public long numObs() {
                return input.numObs();
            }
        }
    }
}
