package io.dstream.internal.exec;

import io.dstream.Cancellation;
import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.TypeException;
import io.dstream.spi.Diagnostic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of a {@link Run}, with the parts that only dstream's own sources, operators and sinks use. */
public final class RunContext implements Run {
    private static final ThreadLocal<@Nullable RunContext> CURRENT = new ThreadLocal<>();

    private final Settings settings;
    private final @Nullable Cancellation cancellation;
    final Progress progress;
    final MemoryBudget budget;
    final Workers workers;
    final Profile profile;
    final Transaction transaction;
    final FullPasses fullPasses = new FullPasses();
    private final boolean ownsTransaction;
    private final IdentityHashMap<Object, Object> states = new IdentityHashMap<>();
    private final List<Guess> guesses = new ArrayList<>();
    private final List<Guess> nameGuesses = new ArrayList<>();
    private final boolean mayGuessNames;
    private final Set<String> notices = new HashSet<>();
    private Set<String> noticesSent = new HashSet<>();
    private @Nullable List<Diagnostic> diverted;
    private final List<Runnable> heldBack = new ArrayList<>();
    private final Queue<Runnable> cleanUps = new ArrayDeque<>();
    private boolean confirmed;
    private boolean reliesOnAllTypes;
    private boolean mayReset;
    private boolean mayStopEarly;
    private boolean hasLiveInput;
    private final AtomicLong bytesRead = new AtomicLong();

    private final List<LastingState> lasting = new ArrayList<>(0);
    private boolean handsOver;

    private record LastingState(Object owner, Object state, Runnable cleanUp) {}

    /** Starts a run, which may be the next try after one that was dropped, and may take the share of one that it replaces. */
    RunContext(
            Settings settings,
            Progress progress,
            boolean mayGuessNames,
            @Nullable RunContext dropped,
            @Nullable RunContext replaced) {
        this.settings = settings;
        this.cancellation = settings.cancellation().orElse(null);
        this.progress = progress;
        this.mayGuessNames = mayGuessNames;
        this.profile = new Profile(settings);
        this.budget = new MemoryBudget(settings, profile, current(), replaced);
        this.workers = new Workers(settings, profile, this);
        if (dropped != null && dropped.handsOver) {
            this.ownsTransaction = dropped.ownsTransaction;
            this.transaction = dropped.transaction;
            for (LastingState kept : dropped.lasting) {
                states.put(kept.owner, kept.state);
                keepForLaterTries(kept.owner, kept.cleanUp);
            }
        } else {
            Transaction outer = Transaction.current();
            this.ownsTransaction = outer == null;
            this.transaction = outer == null ? Transaction.ofOneRun() : outer;
            if (ownsTransaction) {
                transaction.useTempDir(settings.tempDir());
                RunContext earlier = dropped == null ? replaced : dropped;
                if (earlier != null) {
                    transaction.inputs().continueFrom(earlier.transaction.inputs());
                }
            }
        }
    }

    @Override
    public Settings settings() {
        return settings;
    }

    public static RunContext of(Run run) {
        return (RunContext) run;
    }

    /** Returns the run whose caller this thread is just now, if any. */
    static @Nullable RunContext current() {
        return CURRENT.get();
    }

    /** Makes this thread the caller, and returns what to hand to {@link #leave}. */
    @Nullable
    RunContext enter() {
        RunContext outer = CURRENT.get();
        CURRENT.set(this);
        return outer;
    }

    static void leave(@Nullable RunContext outer) {
        CURRENT.set(outer);
    }

    /**
     * Throws if the run is cancelled, and on the caller's thread reports progress. Whatever loops over chunks or pages passes one
     * for each, on any thread.
     */
    @SuppressWarnings("ReferenceEquality")
    public void checkpoint() {
        if (progress.isOn() && current() == this) {
            progress.report();
        }
        if (cancellation != null) {
            cancellation.throwIfCancelled();
        }
    }

    /** Passes one of the run whose caller this thread is, if there is such a run. */
    public static void checkpointOfCaller() {
        RunContext run = current();
        if (run != null) {
            run.checkpoint();
        }
    }

    public boolean isCancelled() {
        return cancellation != null && cancellation.isCancelled();
    }

    /** Returns what an owner, such as a source, keeps for the length of this run, making it on first use. */
    public <T> T stateOf(Object owner, Class<T> type, Supplier<T> first) {
        Object state = states.get(owner);
        if (state == null) {
            state = first.get();
            states.put(owner, state);
        }
        return type.cast(state);
    }

    /**
     * Has the {@linkplain #stateOf state} of an owner go on to the next try if this one is dropped, and be cleaned up after the last.
     * The transaction goes with it, since that holds what the work so far has read and written.
     */
    public void keepForLaterTries(Object owner, Runnable cleanUp) {
        lasting.add(new LastingState(owner, Objects.requireNonNull(states.get(owner)), cleanUp));
        atEnd(() -> {
            if (!handsOver) {
                cleanUp.run();
            }
        });
    }

    /** Records, before it ends, that another try follows. */
    void expectNextTry() {
        handsOver = !lasting.isEmpty();
    }

    @Override
    public synchronized void atEnd(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    @Override
    public void expectResets() {
        mayReset = true;
    }

    @Override
    public boolean mayReset() {
        return mayReset;
    }

    /** Records that a step of this run leaves the rest of its input unread. */
    public void expectEarlyStop() {
        mayStopEarly = true;
    }

    /** Tells whether rows that a source reads before it is asked to may well be wasted. */
    public boolean mayStopEarly() {
        return mayStopEarly;
    }

    /** Records that a source hands on its rows as they arrive. */
    public void expectLiveInput() {
        hasLiveInput = true;
    }

    /** Tells whether the next rows may be long in coming, so that those at hand should be shown first. */
    public boolean hasLiveInput() {
        return hasLiveInput;
    }

    /** Counts bytes as they come from a file or a pipe, before any decompression. */
    public void countBytesRead(int count) {
        bytesRead.addAndGet(count);
    }

    /** Returns the bytes counted so far, by which a reader can tell how far it has come in a compressed file. */
    public long bytesRead() {
        return bytesRead.get();
    }

    @Override
    public void notice(Diagnostic notice) {
        if (diverted != null) {
            diverted.add(notice);
        } else if (notices.add(notice.toString())) {
            whenConfirmed(() -> {
                if (noticesSent.add(notice.toString())) {
                    notice.sendTo(settings.notices());
                }
            });
        }
    }

    /** Does some work whose notices go to a list, and not to the user. */
    public <T> T divertingNotices(List<Diagnostic> into, Supplier<T> work) {
        List<Diagnostic> outer = diverted;
        diverted = into;
        try {
            return work.get();
        } finally {
            diverted = outer;
        }
    }

    /** Has this run and an earlier one, whose work it takes over, give each notice once between them. */
    public void repeatNoNoticeOf(Run earlier) {
        noticesSent = of(earlier).noticesSent;
    }

    @Override
    public void whenConfirmed(Runnable action) {
        if (confirmed) {
            action.run();
        } else {
            heldBack.add(action);
        }
    }

    /** Records that the run was planned on a guess. */
    public void relyOn(Guess guess) {
        guesses.add(guess);
    }

    /**
     * Does the same for a guess that may lack columns or fields, and so can explain any failure to plan. Returns false if it
     * is too late to guess, because the run is not to be dropped again.
     */
    public boolean relyOnNames(Guess guess) {
        relyOn(guess);
        nameGuesses.add(guess);
        return !confirmed && mayGuessNames;
    }

    /** Records that a step of the run being planned chose columns by type, so that a guess matters even if its column is not read. */
    public static void relyOnAllTypes() {
        RunContext run = current();
        if (run != null) {
            run.reliesOnAllTypes = true;
        }
    }

    public boolean reliesOnAllTypes() {
        return reliesOnAllTypes;
    }

    @Override
    public boolean reliesOnGuesses() {
        return !confirmed && !guesses.isEmpty();
    }

    @Override
    public void confirmGuesses() {
        if (!confirmed) {
            if (!guessesHold(false)) {
                throw new WrongGuess();
            }
            confirmed = true;
            heldBack.forEach(Runnable::run);
            heldBack.clear();
        }
    }

    /** Tells whether a failure may have come of a wrong guess, so that the run must be tried again. */
    boolean wasMisled(DstreamException failure) {
        boolean isOfPlan = failure instanceof TypeException || (reliesOnAllTypes && failure instanceof PlanException);
        boolean mayComeOfTypes = isOfPlan || failure instanceof DataException;
        return !confirmed
                && ((mayComeOfTypes && !guessesHold(isOfPlan))
                        || (failure instanceof PlanException
                                && !nameGuesses.stream().allMatch(Guess::holdsForAllColumns)));
    }

    private boolean guessesHold(boolean allColumns) {
        boolean hold = true;
        for (Guess guess : guesses) {
            hold &= allColumns ? guess.holdsForAllColumns() : guess.holdsForColumnsInUse();
        }
        return hold;
    }

    /** Publishes what the run has written on the side, unless that is for a larger job to do. */
    void commit() {
        if (ownsTransaction) {
            transaction.commit();
        }
    }

    /** Ends a run that has succeeded. */
    void end() {
        try (Transaction own = ownsTransaction ? transaction : null) {
            cleanUp();
            if (own != null) {
                own.commit();
            }
        }
    }

    /** Ends a run without hiding the failure that ended it. */
    void endAfter(Throwable failure) {
        try {
            abandon();
        } catch (Throwable later) {
            Failures.suppress(later, failure);
        }
    }

    /** Ends a run and discards what it has written on the side. */
    void abandon() {
        try {
            cleanUp();
        } finally {
            if (ownsTransaction && !handsOver) {
                transaction.close();
            }
        }
    }

    /** Does every clean-up, whichever of them fail, and then throws the first failure. */
    private void cleanUp() {
        try (workers) {
            while (!cleanUps.isEmpty()) {
                cleanUps.remove().run();
            }
        } catch (Throwable failure) {
            endAfter(failure);
            throw failure;
        } finally {
            budget.lease.end();
        }
    }

    /** Unwinds a run to the driver. */
    static final class WrongGuess extends RuntimeException {
        private static final long serialVersionUID = 1;

        WrongGuess() {
            super(null, null, false, false);
        }
    }
}
