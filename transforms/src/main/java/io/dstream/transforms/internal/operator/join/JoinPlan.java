package io.dstream.transforms.internal.operator.join;

import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.BitSet;

/** A join fitted to its tables and its reader. Its output is the left columns, and the right ones but the keys. */
record JoinPlan(JoinType joinType, JoinSide left, JoinSide right, Schema output, Request request) {
    Run run() {
        return request.run();
    }

    /** Returns the columns of the left table that come out. */
    BitSet leftOutput() {
        return request.columns().get(0, left.schema().size());
    }

    /** Returns the columns of the right table that come out. */
    BitSet rightOutput() {
        BitSet columns = new BitSet();
        request.columns().get(left.schema().size(), output.size()).stream()
                .forEach(index -> columns.set(right.keys().length + index));
        return columns;
    }

    BitSet leftColumns() {
        return left.withKeys(leftOutput());
    }

    BitSet rightColumns() {
        return right.withKeys(rightOutput());
    }
}
