package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.time.Duration;

/**
 * All that applies to one column, whatever its type.
 *
 * @param ofIntegers the tolerance between whole numbers, where one side has nothing else
 * @param ofOthers that between any other numbers
 * @param ofTimes that between times
 * @param hasWholeNumbers whether one side is known to have whole numbers, whatever type they are compared as
 */
public record Tolerances(Tolerance ofIntegers, Tolerance ofOthers, Duration ofTimes, boolean hasWholeNumbers) {
    public static final Tolerances NONE = new Tolerances(Tolerance.NONE, Tolerance.NONE, Duration.ZERO, false);

    public Tolerances ofWholeNumbers() {
        return new Tolerances(ofIntegers, ofOthers, ofTimes, true);
    }

    /** Tells whether any of them applies to a type. */
    public boolean reach(Type type) {
        if (TypeRules.isNumeric(type)) {
            return !(AnyNumber.areWhole(type) ? ofIntegers : ofOthers).isNone();
        }
        return TypeRules.isTime(type) && !ofTimes.isZero();
    }
}
