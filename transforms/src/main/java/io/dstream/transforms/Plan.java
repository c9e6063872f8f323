package io.dstream.transforms;

import io.dstream.Cursor;
import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.ValueRange;
import io.dstream.transforms.step.FusedStages;
import io.dstream.transforms.step.RowFilter;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps of a pipeline fitted to its source for one run, with what each needs worked out from the last to the first. */
final class Plan {
    private final Source source;
    private final List<Step> steps;
    private final Run run;
    private final List<Stage> stages = new ArrayList<>();

    /** The columns that enter each stage, and last those that leave the pipeline. */
    private final List<Schema> schemas = new ArrayList<>();

    Plan(Source source, List<Step> steps, Run run) {
        this.source = source;
        this.steps = steps;
        this.run = run;
        schemas.add(source.draftSchema(run));
        for (Step step : steps) {
            Stage stage = step.plan(schema(), run);
            stages.add(stage);
            schemas.add(stage.schema());
        }
    }

    Schema schema() {
        return schemas.get(schemas.size() - 1);
    }

    Dstream scan(Request request) {
        List<Request> requests = pushDown(request);
        int pushed = stagesOnWorkers(requests.get(0));
        FusedStages fused = pushed == 0 ? null : fuse(requests, pushed);
        Profile profile = new Profile(source, steps, fused, run);
        Request first = requests.get(0);
        Dstream stream =
                profile.meter(source.scan(new Request(run, first.columns(), first.limit(), fused, keptRanges())));
        try {
            for (int index = pushed; index < stages.size(); index++) {
                Stage stage = stages.get(index);
                if (!(stage instanceof ScanStage)) {
                    run.expectResets();
                    stream = new Cursor(new Confirmed(stream, run), source.chunkSize(), run);
                    // A user's stream may fail to close its input.
                    run.atEnd(stream::close);
                }
                stream = profile.meter(stage.open(stream, requests.get(index + 1)));
            }
            return stream;
        } catch (Throwable failure) {
            stream.close();
            throw failure;
        }
    }

    /** Returns what is asked of the source, and then of each stage. */
    private List<Request> pushDown(Request last) {
        List<Request> requests = new ArrayList<>(List.of(last));
        for (int index = stages.size() - 1; index >= 0; index--) {
            Request reader = requests.get(requests.size() - 1);
            BitSet columns = Request.allColumns(schemas.get(index));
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

    private int stagesOnWorkers(Request ofSource) {
        int count = 0;
        if (run.settings().pushdown() && source.runsRowWork() && ofSource.limit() == Request.NO_LIMIT) {
            while (count < stages.size() && stages.get(count) instanceof RowStage) {
                count++;
            }
        }
        return count;
    }

    private FusedStages fuse(List<Request> requests, int pushed) {
        List<RowStage> rowStages = new ArrayList<>();
        List<BitSet> wanted = new ArrayList<>();
        for (int index = 0; index < pushed; index++) {
            RowStage stage = (RowStage) stages.get(index);
            int last = rowStages.size() - 1;
            // Joined filters copy the rows once, but have no counts of their own for a profile.
            if (last >= 0
                    && rowStages.get(last) instanceof RowFilter before
                    && stage instanceof RowFilter filter
                    && filter.ranges().isPresent()
                    && !run.settings().monitor().wantsProfile()) {
                stage = before.and(filter);
                rowStages.remove(last);
                wanted.remove(last);
            }
            rowStages.add(stage);
            wanted.add(requests.get(index + 1).columns());
        }
        return new FusedStages(rowStages, wanted);
    }

    /** Returns what the first filters let through. They cannot fail, so nothing shows if the source leaves out the rest. */
    private Map<Integer, ValueRange> keptRanges() {
        Map<Integer, ValueRange> kept = new HashMap<>();
        for (Stage stage : stages) {
            if (!run.settings().pushdown()
                    || !(stage instanceof RowFilter filter)
                    || filter.ranges().isEmpty()) {
                break;
            }
            filter.ranges().get().forEach((column, range) -> kept.merge(column, range, ValueRange::intersect));
        }
        return kept;
    }

    String explain() {
        Request ofSource =
                pushDown(new Request(run, Request.allColumns(schema()))).get(0);
        List<String> read = ofSource.columns().stream()
                .mapToObj(schemas.get(0).names()::get)
                .toList();
        StringBuilder text = new StringBuilder(Messages.visible(source.toString()));
        text.append("\n  reads: ").append(read.isEmpty() ? "no column" : Messages.list(read));
        int pushed = stagesOnWorkers(ofSource);
        for (int index = 0; index < steps.size(); index++) {
            text.append('\n').append(Messages.visible(steps.get(index).describe()));
            text.append(index < pushed ? "  (on the reading threads)" : "");
        }
        List<String> result = schema().fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList();
        return text.append("\n  gives: ")
                .append(Messages.list(result))
                .append(run.reliesOnGuesses() ? "\n  (undeclared types may change when all of the input is read)" : "")
                .append('\n')
                .toString();
    }
}
