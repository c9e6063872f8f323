package io.dstream.transforms.internal.function.bind;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;

/** Where a name stands in an expression, which tells what else the user may have meant by it. */
enum NamePosition {
    /** After an operator of comparison, where an unknown name that is like no column was likely meant as text. */
    COMPARED,
    /** Before a point, which may have been meant as part of a column's name. */
    BEFORE_POINT,
    ELSEWHERE;

    /** Returns the failure of a name that stands here, with any advice that fits. */
    PlanException advise(PlanException refused, String name) {
        PlanException why = Messages.withAdviceOnQuotes(refused, name);
        if (why.kind() != PlanException.Kind.UNKNOWN_COLUMN) {
            return why;
        }
        if (this == BEFORE_POINT) {
            return new PlanException(Diagnostic.of(why, " Put a name that has a point in double quotes."));
        }
        boolean mayBeText = this == COMPARED
                && Messages.nearest(name, why.diagnostic().candidates()).isEmpty();
        return mayBeText ? new PlanException(Diagnostic.of(why, Messages.TEXT_ADVICE)) : why;
    }
}
