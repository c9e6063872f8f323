package io.dstream.internal.pipeline;

import io.dstream.Run;
import io.dstream.internal.exec.Profile;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A source, with the lanes that it is not using just now. */
final class SourceNode implements Origin {
    final MorselSource source;
    final Profile.Account account;

    /** The pass that has started on it. */
    @Nullable
    PipelinePass reader;

    private final Deque<MorselSource.Reader> idle = new ArrayDeque<>();

    SourceNode(MorselSource source, Run run) {
        this.source = source;
        this.account = Profile.of(run).current();
    }

    MorselSource.Reader borrow() {
        return idle.isEmpty() ? source.newReader() : idle.pop();
    }

    void giveBack(MorselSource.Reader lane) {
        idle.push(lane);
    }

    void dropLanes() {
        idle.clear();
    }

    @Override
    public long numObs() {
        return source.numObs();
    }

    @Override
    public void rewind() {
        reader = null;
        source.rewind();
    }

    @Override
    public void close() {
        reader = null;
        dropLanes();
        source.close();
    }
}
