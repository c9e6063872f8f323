package io.dstream.internal.exec;

import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.internal.PackageAccess;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts runs, and starts one again when the types that it guessed prove wrong. */
public final class Driver {
    /** A source that is made anew for each run would guess the same names for ever. */
    private static final int TRIES_ON_GUESSED_NAMES = 2;

    private Driver() {}

    /**
     * Returns the result of a job, which may be called again with a new run until it has called
     * {@link Run#confirmGuesses}. That is done for it when it returns.
     */
    public static <T> T run(Settings settings, Function<Run, T> job) {
        return drive(settings, job, true, null);
    }

    /** Returns the settings for a pass on behalf of another run, which gives the notices and is the one to profile. */
    public static Settings quiet(Settings settings) {
        return settings.withNotices(notice -> {}).withMonitor(Monitor.NONE);
    }

    /** Returns the settings for a run that only plans, whose end a listener to progress must not take for that of the job. */
    public static Settings unheard(Settings settings) {
        return settings.progress().isPresent() ? settings.withProgress(Progress.NOBODY) : settings;
    }

    /** Opens a scan of everything in a source, with true types. Closing it ends its run. */
    public static Dstream scan(Source source) {
        return scan(source, Request::allColumns);
    }

    /** Opens such a scan of some columns, which are chosen again if the types prove to be others. */
    public static Dstream scan(Source source, Function<Schema, BitSet> columns) {
        return open(source, columns, false);
    }

    /** Returns the columns of a source that plans on guesses, once those are confirmed. */
    public static Schema trueSchema(Source source) {
        return trueSchema(source, source.settings());
    }

    /** Does the same under other settings. */
    public static Schema trueSchema(Source source, Settings settings) {
        return run(unheard(settings), run -> {
            RunContext.of(run).expectEarlyStop();
            run.expectResets();
            Dstream rows = source.scan(Request.all(source, run));
            run.atEnd(rows::close);
            FullPasses.of(run).skip();
            return rows.schema();
        });
    }

    /** Opens a cursor for code that is sure to read all columns. */
    public static Dstream open(Source source) {
        return open(source, Request::allColumns, true);
    }

    private static Dstream open(Source source, Function<Schema, BitSet> columns, boolean forUserCode) {
        Function<Run, Dstream> start = run -> {
            run.expectResets();
            Dstream owned = ownedScan(source, columns.apply(source.draftSchema(run)), run);
            return forUserCode ? PackageAccess.get().cursor(owned, source.chunkSize(), run) : owned;
        };
        return start(source.settings(), start);
    }

    /** Does what {@link #run} does, but the run goes on until the job's {@link #ownedScan} is closed. */
    public static <T> T start(Settings settings, Function<Run, T> job) {
        return drive(settings, job, false, null);
    }

    /** Starts a run likewise, which takes over the share of memory and the progress of one that the caller then ends. */
    public static <T> T startInPlaceOf(Run old, Function<Run, T> job) {
        return drive(old.settings(), job, false, RunContext.of(old));
    }

    /** Returns a scan that ends its run when it is closed. */
    public static Dstream ownedScan(Source source, BitSet columns, Run run) {
        Dstream scan = source.scan(new Request(run, columns));
        run.atEnd(scan::close);
        return new OwnedStream(scan, run);
    }

    public static long drain(Source source, Sink sink) {
        return run(source.settings(), run -> Transaction.of(run).writingResult(() -> drain(source, sink, run)));
    }

    /** Opens a writer in a run of its own, for a caller that is handed its rows and so has no source to drain. */
    public static Sink.Writer writer(Settings settings, Function<Run, Sink.Writer> open) {
        return start(settings, run -> new OwnedWriter(open.apply(run), run));
    }

    /** Writes a table that a job makes on the side, and that therefore must not replace any of its inputs. */
    public static long drainAside(Source source, Sink sink) {
        return run(source.settings(), run -> drain(source, sink, run));
    }

    @SuppressWarnings("try") // The rows are closed early, on purpose.
    private static long drain(Source source, Sink sink, Run run) {
        try (Dstream rows = source.scan(Request.all(source, run))) {
            boolean opensFirst = sink.canStartOver() || sink.confirmsGuesses();
            // A whole-stream aggregate has read all of its input by its first row, which makes confirming free.
            boolean hasRows = !opensFirst && rows.next();
            if (!opensFirst) {
                run.confirmGuesses();
            }
            try (Sink.Writer writer = sink.open(rows.schema(), run)) {
                long count = opensFirst && writer instanceof PipelinedWriter pipelined
                        ? pipelined.writeAll(rows)
                        : copy(rows, opensFirst ? rows.next() : hasRows, writer, RunContext.of(run));
                FullPasses.of(run).complete(run);
                run.confirmGuesses();
                // First, so that a reader holds no lock on the output, and has handed over its bad rows.
                rows.close();
                RunContext.of(run).checkpoint();
                writer.commit();
                return count;
            }
        }
    }

    private static long copy(Dstream rows, boolean hasRows, Sink.Writer writer, RunContext run) {
        long count = 0;
        for (boolean more = hasRows; more; more = rows.next()) {
            run.checkpoint();
            writer.write(rows.chunk());
            count += rows.chunk().size();
        }
        return count;
    }

    /** This ends, because a source remembers the types that it found and never guesses at them again. */
    private static <T> T drive(
            Settings given, Function<Run, T> job, boolean endsWithJob, @Nullable RunContext replaced) {
        RunContext outer = RunContext.current();
        Settings settings = outer != null && endsWithJob ? inherit(given, outer.settings()) : given;
        Progress progress = replaced == null ? newProgress(settings, outer) : replaced.progress;
        RunContext dropped = null;
        for (int tries = 0; ; tries++) {
            RunContext run = new RunContext(settings, progress, tries < TRIES_ON_GUESSED_NAMES, dropped, replaced);
            T result;
            try {
                run.enter();
                run.checkpoint();
                result =
                        Transaction.of(run).during(() -> endsWithJob ? completed(job.apply(run), run) : job.apply(run));
                run.confirmGuesses();
            } catch (Throwable failure) {
                if (endsToTryAgain(run, failure)) {
                    dropped = run;
                    continue;
                }
                throw failure;
            } finally {
                RunContext.leave(outer);
            }
            if (endsWithJob) {
                run.end();
                progress.finish();
            }
            return result;
        }
    }

    private static <T> T completed(T result, RunContext run) {
        run.fullPasses.complete(run);
        return result;
    }

    /** A listener hears of the outermost run alone. */
    private static Progress newProgress(Settings settings, @Nullable RunContext outer) {
        boolean isHeard =
                outer == null || !settings.progress().equals(outer.settings().progress());
        return new Progress(isHeard ? settings.progress().orElse(null) : null);
    }

    /** A run that is a part of another, such as a source's look at its files, stops with that and borrows the same threads. */
    private static Settings inherit(Settings given, Settings outer) {
        Settings settings = given;
        if (given.cancellation().isEmpty() && outer.cancellation().isPresent()) {
            settings = settings.withCancellation(outer.cancellation().get());
        }
        if (given.executor().isEmpty() && outer.executor().isPresent()) {
            settings = settings.withExecutor(outer.executor().get());
        }
        return settings;
    }

    /** Ends a run that failed, and tells whether its sources now know better, so that the next plans with other types. */
    private static boolean endsToTryAgain(RunContext run, Throwable failure) {
        try {
            boolean triesAgain = failure instanceof RunContext.WrongGuess
                    || (failure instanceof DstreamException own && run.wasMisled(own));
            if (triesAgain) {
                run.expectNextTry();
            }
            return triesAgain;
        } finally {
            run.endAfter(failure);
        }
    }
}
