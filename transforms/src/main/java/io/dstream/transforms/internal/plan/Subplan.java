package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.OperatorWork;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.internal.replay.Recording;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.internal.operator.parallel.MapSegmentsStage;
import io.dstream.transforms.internal.plan.tree.FilterNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of an input of a node, whatever the rules have made of it. It opens the chain of stages that ends there. */
final class Subplan implements Source {
    /** Each stage calls the one before it for its rows, and so takes room on the stack. */
    private static final int MAX_DEPTH = 5000;

    /** The stack of any thread has room for so many. */
    private static final int SAFE_DEPTH = 100;

    /** A stage of the user's own, and the cursor before it, copy each column so many times. */
    private static final int COPIES_FOR_USER_CODE = 2;

    /** A source does not cut its chunks to fit the budget, so the steps that it runs may fill no more buffers. */
    private static final int MOST_BUFFERS_OF_ROW_WORK = 64;

    private final PlanNode[] inputs;
    private final int index;
    private final Run run;

    /** The most that any scan so far has taken, which is what the budget has counted. */
    private Footprint counted = Footprint.NONE;

    Subplan(PlanNode[] inputs, int index, Run run) {
        this.inputs = inputs;
        this.index = index;
        this.run = run;
    }

    @Override
    public Schema schema() {
        return inputs[index].schema();
    }

    @Override
    public Dstream scan(Request request) {
        List<PlanNode> chain = inputs[index].chain();
        List<Request> requests = requests(chain, request);
        int depth = charge(chain, requests);
        ScanNode scan = (ScanNode) chain.get(0);
        List<MorselOperator> handed = workOfSource(chain, requests);
        RowWork work = handed.isEmpty() ? null : new OperatorWork(handed);
        Profile profile = Profile.of(run);
        Profile.Counter outer = profile.counter();
        Dstream stream = null;
        int stagesInSource = 0;
        try {
            for (int at = 0; at < chain.size(); at++) {
                PlanProfile.Meter meter = profile.isOn() ? PlanProfile.of(run).start(chain.get(at)) : null;
                if (stream == null) {
                    Request first = requests.get(0);
                    stream = InputWatch.open(
                            scan, new Request(run, first.columns(), first.limit(), work, scan.ranges()));
                    // A profile counts the rows before the filter too.
                    boolean isFiltered = chain.size() > 1
                            && handed.isEmpty()
                            && meter == null
                            && takesFilter(stream, chain.get(1), requests.get(1));
                    stagesInSource = isFiltered ? 1 : handed.size();
                    stream = InputWatch.watch(scan, stream, isFiltered, run);
                } else if (at > stagesInSource) {
                    StepNode node = (StepNode) chain.get(at);
                    Stage stage = node.stage();
                    if (node.step().readsInputTwice() && resetRepeatsUserCode(chain, at - 1)) {
                        stream = Recording.replayable(stream, run);
                    }
                    if (!(stage instanceof RowStage || stage instanceof MapSegmentsStage<?>)) {
                        stream =
                                stage instanceof ScanStage ? SliceOperator.forBudget(stream, run) : forUserCode(stream);
                    }
                    stream = stage.open(stream, requests.get(at));
                }
                stream = meter == null ? stream : meter.watch(stream);
            }
            Objects.requireNonNull(stream);
            return depth > SAFE_DEPTH ? new StackOverflowGuard(stream, depth) : stream;
        } catch (Throwable failure) {
            if (stream != null) {
                stream.close();
            }
            throw failure;
        } finally {
            profile.countIn(outer);
        }
    }

    /** Tells whether a reset of a node of a chain would reach user code, and not stop at rows that are kept for an earlier step. */
    private boolean resetRepeatsUserCode(List<PlanNode> chain, int last) {
        for (int at = last; at > 0; at--) {
            StepNode node = (StepNode) chain.get(at);
            boolean repeats = node.runsUserCode();
            for (int input = 1; input < node.inputCount(); input++) {
                repeats |= SharedInputs.repeatsUserCode(node.input(input), run);
            }
            if (repeats || node.step().readsInputTwice()) {
                return repeats;
            }
        }
        return SharedInputs.repeatsUserCode(chain.get(0), run);
    }

    /** Tells whether a source will itself apply the filter that follows it. */
    private boolean takesFilter(Dstream scan, PlanNode next, Request reader) {
        return run.settings().pushdown()
                && next instanceof FilterNode filter
                && !filter.canFail()
                && MorselScan.offerFilter(scan, () -> new ScanFilter(filter.tests(), reader.columns()));
    }

    /** Returns the first row stages of a chain, if its source has threads of its own and offers to run them. */
    private List<MorselOperator> workOfSource(List<PlanNode> chain, List<Request> requests) {
        List<MorselOperator> work = new ArrayList<>();
        boolean isOffered = run.settings().pushdown() && source().runsRowWork();
        long buffers = 0;
        for (int at = 1;
                isOffered && at < chain.size() && ((StepNode) chain.get(at)).stage() instanceof RowStage stage;
                at++) {
            BitSet wanted = requests.get(at).columns();
            buffers += stage.footprint(wanted).buffers();
            if (buffers <= MOST_BUFFERS_OF_ROW_WORK) {
                work.add(new RowOperator(stage.schema(), () -> stage.newFunction(wanted)));
            }
        }
        return work;
    }

    /** Returns what is asked of each node of a chain, given what is asked of the last. */
    static List<Request> requests(List<PlanNode> chain, Request last) {
        List<Request> requests = new ArrayList<>(List.of(last));
        for (int at = chain.size() - 1; at > 0; at--) {
            StepNode node = (StepNode) chain.get(at);
            Request reader = requests.get(requests.size() - 1);
            BitSet columns = last.run().settings().pushdown()
                    ? node.needs(reader.columns())
                    : Request.allColumns(node.input().schema());
            long limit = node.stage() instanceof ScanStage stage ? stage.rowsNeeded(reader.limit()) : Request.NO_LIMIT;
            requests.add(new Request(last.run(), columns, limit, null));
        }
        Collections.reverse(requests);
        return requests;
    }

    /** Lets no row through until the run is certain to stand, so that user code never sees a row twice or a wrong type. */
    private Dstream forUserCode(Dstream rows) {
        Dstream confirmed = new Transform(rows, rows.schema()) {
            @Override
            protected @Nullable Chunk produce() {
                Chunk chunk = nextInput();
                run.confirmGuesses();
                return chunk;
            }
        };
        run.expectResets();
        Dstream cursor =
                PackageAccess.get().cursor(confirmed, MemoryBudget.of(run).chunkRows(chunkSize()), run);
        // A user's stream may fail to close its input.
        run.atEnd(cursor::close);
        return cursor;
    }

    /** Tells the budget what the stages take, so that it can shorten their chunks. Returns their depth. */
    private int charge(List<PlanNode> chain, List<Request> requests) {
        Footprint all = Footprint.NONE;
        int rowStages = 0;
        for (int at = 1; at < chain.size(); at++) {
            StepNode node = (StepNode) chain.get(at);
            all = all.plus(
                    node.stage() instanceof ScanStage stage
                            ? stage.footprint(requests.get(at).columns())
                            : Footprint.ofBuffers(COPIES_FOR_USER_CODE
                                    * (node.input().schema().size() + 1L)));
            rowStages += node.stage() instanceof RowStage ? 1 : 0;
        }
        // Row stages run in one loop.
        int depth = all.depth() - rowStages;
        if (depth > MAX_DEPTH) {
            throw new PlanException(
                    "The pipeline has " + depth + " stages, and the limit is " + MAX_DEPTH
                            + ". Give one step many columns in place of a step for each, or write the table between two shorter pipelines.");
        }
        Footprint more = new Footprint(
                Math.max(all.buffers() - counted.buffers(), 0), Math.max(all.bytes() - counted.bytes(), 0), 0);
        MemoryBudget.of(run).countSteps(more.buffers(), more.bytes());
        counted = counted.plus(more);
        return depth;
    }

    private Source source() {
        return ((ScanNode) inputs[index].chain().get(0)).source();
    }

    @Override
    public int chunkSize() {
        return source().chunkSize();
    }

    /** Names the table by its source, since a plan shows its steps on lines of their own. */
    @Override
    public String toString() {
        return "[ " + Messages.describe(source()) + " ]";
    }
}
