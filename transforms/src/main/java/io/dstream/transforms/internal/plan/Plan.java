package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of a pipeline fitted to its source for one run, with what each needs worked out from the last to the first. */
public final class Plan {
    /** Each stage calls the one before it for its rows, and so takes room on the stack. */
    private static final int MAX_DEPTH = 5000;

    /** The stack of any thread has room for so many. */
    private static final int SAFE_DEPTH = 100;

    /** A source reads about an eighth of a slot at a time, and at most so many bytes. */
    private static final int LARGEST_BLOCK = 1 << 19;

    /** As longs, the values of a block take up to so many times its bytes. */
    private static final int BYTES_PER_BLOCK_BYTE = 4;

    /** A stage of the user's own, and the cursor before it, copy each column so many times. */
    private static final int COPIES_FOR_USER_CODE = 2;

    private final Source source;
    private final List<Step> steps;
    private final Run run;
    private final PlannedStages stages;

    /** The most that any scan so far has taken, which is what the budget has counted. */
    private Footprint counted = Footprint.NONE;

    public Plan(Source source, List<Step> steps, Run run) {
        this.source = source;
        this.steps = steps;
        this.run = run;
        this.stages = new PlannedStages(source.draftSchema(run), steps, run);
    }

    public Schema schema() {
        return stages.output();
    }

    public Dstream scan(Request request) {
        List<Request> requests = pushDown(request);
        int pushed = stagesOnWorkers(requests);
        int depth = charge(requests, pushed);
        FusedStages fused = pushed == 0 ? null : fuse(requests, 0, pushed);
        PlanProfiler profile = new PlanProfiler(source, steps, fused, run);
        Request first = requests.get(0);
        Dstream stream = profile.meter(
                source.scan(new Request(run, first.columns(), first.limit(), fused, stages.keptRanges())));
        try {
            for (int index = pushed; index < stages.size(); index++) {
                Stage stage = stages.get(index);
                if (!(stage instanceof RowStage)) {
                    stream = stage instanceof ScanStage ? SliceOperator.forBudget(stream, run) : forUserCode(stream);
                }
                stream = profile.meter(stage.open(stream, requests.get(index + 1)));
            }
            return depth > SAFE_DEPTH ? new StackOverflowGuard(stream, depth) : stream;
        } catch (Throwable failure) {
            stream.close();
            throw failure;
        }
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
        int chunkSize = MemoryBudget.of(run).chunkRows(source.chunkSize());
        Dstream cursor = PackageAccess.get().cursor(confirmed, chunkSize, run);
        // A user's stream may fail to close its input.
        run.atEnd(cursor::close);
        return cursor;
    }

    /** Tells the budget what the stages on the caller's thread take, so that it can shorten their chunks. Returns their depth. */
    private int charge(List<Request> requests, int pushed) {
        Footprint all = Footprint.NONE;
        int fused = 0;
        for (int index = pushed; index < stages.size(); index++) {
            all = all.plus(
                    stages.get(index) instanceof ScanStage stage
                            ? stage.footprint(requests.get(index + 1).columns())
                            : Footprint.ofBuffers(COPIES_FOR_USER_CODE
                                    * (stages.inputOf(index).size() + 1L)));
            fused += isFused(index) ? 1 : 0;
        }
        int depth = all.depth() - fused;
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

    /** Tells whether a stage runs in one loop with the row stages beside it, which a profile cannot time on this thread. */
    private boolean isFused(int index) {
        return stages.get(index) instanceof RowStage
                && !run.settings().monitor().wantsProfile();
    }

    /** Returns what is asked of the source, and then of each stage. */
    private List<Request> pushDown(Request last) {
        List<Request> requests = new ArrayList<>(List.of(last));
        for (int index = stages.size() - 1; index >= 0; index--) {
            Request reader = requests.get(requests.size() - 1);
            BitSet columns = Request.allColumns(stages.inputOf(index));
            long limit = Request.NO_LIMIT;
            if (stages.get(index) instanceof ScanStage stage) {
                columns = run.settings().pushdown() ? stage.needs(reader.columns()) : columns;
                limit = stage.rowsNeeded(reader.limit());
            }
            requests.add(new Request(run, columns, limit, null));
        }
        Collections.reverse(requests);
        return requests;
    }

    private int endOfRowStages(int first) {
        int end = first;
        while (end < stages.size() && stages.get(end) instanceof RowStage) {
            end++;
        }
        return end;
    }

    /**
     * Returns how many of the first stages the source runs. Each of its slots then has their buffers, for a whole block. So the
     * stages for which that is too much run in one lane, on shorter chunks.
     */
    private int stagesOnWorkers(List<Request> requests) {
        Request ofSource = requests.get(0);
        if (!run.settings().pushdown() || !source.runsRowWork() || ofSource.limit() != Request.NO_LIMIT) {
            return 0;
        }
        MemoryBudget budget = MemoryBudget.of(run);
        long block = Math.min(budget.slot() / 8, LARGEST_BLOCK);
        long column = BYTES_PER_BLOCK_BYTE * block / Math.max(ofSource.columns().cardinality(), 1);
        long room = budget.lane();
        int count = 0;
        for (int end = endOfRowStages(0); count < end; count++) {
            RowStage stage = (RowStage) stages.get(count);
            Footprint footprint = stage.footprint(requests.get(count + 1).columns());
            room -= footprint.bytes() + footprint.buffers() * column + stage.longBuffers() * block;
            if (room < 0) {
                break;
            }
        }
        return count;
    }

    private FusedStages fuse(List<Request> requests, int from, int to) {
        return new FusedStages(
                IntStream.range(from, to)
                        .mapToObj(index -> (RowStage) stages.get(index))
                        .toList(),
                requests.subList(from + 1, to + 1).stream()
                        .map(Request::columns)
                        .toList());
    }

    public String explain() {
        List<Request> requests = pushDown(new Request(run, Request.allColumns(schema())));
        List<String> read = requests.get(0).columns().stream()
                .mapToObj(stages.inputOf(0).names()::get)
                .toList();
        StringBuilder text = new StringBuilder(Messages.visible(source.toString()));
        text.append("\n  reads: ").append(read.isEmpty() ? "no column" : Messages.list(read));
        int pushed = stagesOnWorkers(requests);
        Optional<List<String>> segments = PlannedStages.segmentsOf(stages.inputOf(0));
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            text.append('\n').append(Messages.visible(step.describe()));
            text.append(stages.stageOf(index) < pushed ? "  (on the reading threads)" : "");
            if (segments.isPresent() && step.locality().equals(Locality.SEGMENT)) {
                text.append("  (within each segment")
                        .append(describe(segments.get()))
                        .append(')');
            }
            if (segments.isPresent() && stages.segmentsAfter(index).isEmpty()) {
                text.append("  (ends the segments)");
            }
            segments = stages.segmentsAfter(index);
        }
        List<String> result = schema().fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList();
        return text.append("\n  gives: ")
                .append(Messages.list(result))
                .append(segments.map(keys -> "\n  in segments" + describe(keys)).orElse(""))
                .append(run.reliesOnGuesses() ? "\n  (undeclared types may change when all of the input is read)" : "")
                .append('\n')
                .toString();
    }

    private static String describe(List<String> segmentKeys) {
        return segmentKeys.isEmpty() ? "" : " of " + Messages.list(segmentKeys);
    }
}
