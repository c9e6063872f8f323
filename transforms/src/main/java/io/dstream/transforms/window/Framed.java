package io.dstream.transforms.window;

import io.dstream.Allowance;
import io.dstream.Budget;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.transforms.step.FallibleTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Aggregates over a moving or expanding frame. */
final class Framed implements GroupFunction {
    /** A history is held twice, beside the state of its slider and the results. */
    private static final int BUFFERS_PER_AGGREGATE = 12;

    private final Frame frame;
    private final @Nullable Timeline timeline;
    private final int timePosition;
    private final List<Type> types;
    private final List<Planned> aggregates = new ArrayList<>();
    private final ColumnSubset reads;

    private record Planned(String name, Function<Run, History> history) {}

    Framed(Schema input, List<Assignment> calls, Frame frame) {
        Frame.Span span = frame.span();
        this.frame = frame;
        this.timePosition = span == null ? -1 : input.position(span.column());
        this.timeline = span == null ? null : new Timeline(input.field(timePosition), span.reach());
        WholeGroup whole = new WholeGroup(input, calls);
        this.types = whole.types();
        this.reads = span == null ? whole.reads() : whole.reads().with(timePosition);
        for (Assignment call : calls) {
            int[] arguments = WindowCalls.columnsOf(call.value(), input);
            List<Type> given = Arrays.stream(arguments)
                    .mapToObj(position -> input.field(position).type())
                    .toList();
            Function<Run, Slider> slider = Sliders.of(call.value(), given, types.get(aggregates.size()));
            aggregates.add(new Planned(
                    call.name(),
                    run -> new History(given, reads.indexesOf(arguments), slider.apply(run), frame.isExpanding())));
        }
    }

    @Override
    public List<Type> types() {
        return types;
    }

    @Override
    public ColumnSubset reads() {
        return reads;
    }

    @Override
    public long buffers() {
        return BUFFERS_PER_AGGREGATE * (aggregates.size() + 1L);
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        return new Sliding(timeline == null ? rows : new InTimeOrder(rows, reads.indexOf(timePosition)), run);
    }

    private final class Sliding extends FallibleTransform {
        private final Moves moves = new Moves(frame, timeline);
        private final List<History> histories = new ArrayList<>();
        private final Budget budget;
        private final Allowance allowance;

        Sliding(Dstream rows, Run run) {
            super(rows, Beside.results(types));
            budget = Budget.of(run);
            allowance = budget.newAllowance();
            for (Planned one : aggregates) {
                histories.add(one.history().apply(run));
            }
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            makeRoom();
            moves.plan(chunk, timeline == null ? null : chunk.column(reads.indexOf(timePosition)));
            Column[] results = new Column[histories.size()];
            int goodRows = chunk.size();
            for (int index = 0; index < results.length; index++) {
                History history = histories.get(index);
                int good = history.slide(chunk, moves);
                results[index] = history.slider().results();
                if (good < goodRows) {
                    goodRows = good;
                    failAt(good, aggregates.get(index).name(), history.slider().problem());
                }
            }
            return Chunk.of(schema(), results).slice(0, goodRows);
        }

        private void makeRoom() {
            long bytes = 0;
            for (History history : histories) {
                // It doubles before it is trimmed again.
                bytes += 2 * history.trim();
            }
            allowance.hold(bytes);
            if (bytes > budget.step()) {
                throw budget.exceeded("One frame of window", budget.step(), "Use fewer rows or a shorter span");
            }
        }

        @Override
        protected void release() {
            allowance.release();
            super.release();
        }
    }
}
