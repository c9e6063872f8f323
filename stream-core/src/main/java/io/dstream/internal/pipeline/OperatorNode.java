package io.dstream.internal.pipeline;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.exec.Profile;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** An operator and its input, with the lanes that it is not using just now. */
final class OperatorNode implements Origin {
    final Dstream input;
    final MorselOperator operator;
    final Profile.Account account;

    /** The rows that have entered it in the morsels that are done with. */
    long rowsBefore;

    private final Deque<OperatorLane> idle = new ArrayDeque<>();

    OperatorNode(Dstream input, MorselOperator operator, Run run) {
        this.input = input;
        this.operator = operator;
        this.account = Profile.of(run).current();
    }

    OperatorLane borrow() {
        return idle.isEmpty() ? new OperatorLane(operator) : idle.pop();
    }

    void giveBack(OperatorLane lane) {
        idle.push(lane);
    }

    @Nullable
    Dstream finish(boolean mayReset) {
        if (!mayReset || !operator.reusesLanes()) {
            idle.clear();
        }
        return operator.finish();
    }

    @Override
    public void rewind() {
        if (!operator.reusesLanes()) {
            idle.clear();
        }
        rowsBefore = 0;
        operator.rewind();
    }

    @Override
    public void close() {
        idle.clear();
        operator.close();
    }
}
