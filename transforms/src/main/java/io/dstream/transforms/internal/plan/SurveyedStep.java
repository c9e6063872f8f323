package io.dstream.transforms.internal.plan;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;
import io.dstream.internal.exec.Progress;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.hint.ReducingSurveyStep;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.SurveyStep;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link SurveyStep} in its place, which remembers what it found until its files change. */
@SuppressWarnings("serial")
final class SurveyedStep extends PlacedStep {
    /** A survey reads what the run then reads again, and writes. */
    private static final double PART_OF_WORK = 1.0 / 3;

    private final SurveyStep step;
    private final Pipeline input;
    private @Nullable Step found;
    private FilesRead files = new FilesRead();

    SurveyedStep(SurveyStep step, Pipeline input) {
        super(step);
        this.step = step;
        this.input = input;
    }

    @Override
    public Stage plan(Schema columns) {
        return found(() -> input.with(Driver.quiet(input.settings()))).plan(columns);
    }

    @Override
    public Stage plan(Schema columns, Run run) {
        Settings settings = Driver.quiet(Progress.of(run).aside(PART_OF_WORK, run.settings()));
        return found(() -> SharedInputs.of(run).lendTo(input.with(settings))).plan(columns, run);
    }

    private synchronized Step found(Supplier<Source> rows) {
        if (!isRemembered()) {
            found = null;
            files = new FilesRead();
            found = files.during(() -> step.after(rows.get()));
        }
        return Objects.requireNonNull(found);
    }

    /** Surveys now if that is due and its rows can serve a run as well, and returns them. Otherwise it returns null. */
    synchronized @Nullable ReducedRows surveyKeepingRows(Run run) {
        if (!(step instanceof ReducingSurveyStep reducing) || !run.settings().pushdown() || isRemembered()) {
            return null;
        }
        found = null;
        files = new FilesRead();
        ReducedRows kept = files.during(() -> ReducedRows.of(reducing, input, run));
        Step rest = kept.rest();
        found = columns ->
                ((ScanStage) reducing.reduction().plan(columns)).then(reduced -> (ScanStage) rest.plan(reduced));
        return kept;
    }

    /** Tells whether planning it would read its input. */
    synchronized boolean isSurveyDue() {
        return step.readsInputTwice() && !isRemembered();
    }

    private boolean isRemembered() {
        return found != null && files.areCurrent();
    }

    @Override
    public synchronized boolean readsInputTwice() {
        return found != null && found.readsInputTwice();
    }
}
