package io.dstream.transforms.internal.operator;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.step.Step;
import java.util.List;

/** A step whose assignments can be repeated for each of many columns. */
public interface AssigningStep extends UserFunctions.Caller {
    List<Assignment> assignments();

    Step withAssignments(List<Assignment> others);

    /** Returns the exact names of the columns by which it groups or orders rows. */
    List<String> keyColumns(Schema input);

    /** Tells whether each assignment sees the results of those before it. */
    boolean assignsInTurn();
}
