package io.dstream.transforms.eval;

import io.dstream.Type;

/** Chooses the conversion between two types. */
final class Casts {
    private Casts() {}

    /** Returns {@code cast} or {@code try_cast}, if it makes sense between the two types. */
    static Term bind(Operand operand, Type type, boolean orNull) {
        Term term = operand.typedAs(type).term();
        Type from = term.type();
        boolean neitherIsTime = !Types.isTime(from) && !Types.isTime(type);
        if (!neitherIsTime && !Types.isText(from) && !Types.isText(type) && !Types.areComparable(from, type)) {
            String advice = Types.needZone(from, type)
                    ? Types.NO_ZONE
                    : "Use arithmetic that says the unit, such as x / '1s' or x * cast('1s' as duration).";
            throw Operand.fault("Cannot convert " + operand.describe() + " to " + type + ". " + advice, operand);
        }
        return convert(term, type, orNull ? CastKernel.Mode.OR_NULL : CastKernel.Mode.CAST);
    }

    /** Converts, giving null for a value that does not fit. */
    static Term orNull(Term term, Type type) {
        return convert(term, type, CastKernel.Mode.OR_NULL);
    }

    /** Converts where the user did not ask to, so that even rounding to a float fails. */
    static Term exact(Term term, Type type) {
        return convert(term, type, CastKernel.Mode.EXACT);
    }

    /** Returns a term that is held as doubles, rounding if need be. */
    static Term toFloat(Term term) {
        return term.type().isFloat() ? term : convert(term, Type.FLOAT64, CastKernel.Mode.CAST);
    }

    static Term toText(Term term) {
        return exact(term, Type.STRING);
    }

    private static Term convert(Term term, Type type, CastKernel.Mode mode) {
        return term.type().equals(type) ? term : Application.of(type, new CastKernel(term.type(), type, mode), term);
    }
}
