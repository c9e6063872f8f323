package io.dstream.transforms.eval;

import io.dstream.Type;

/** Chooses the conversion between two types. */
final class Casts {
    private Casts() {}

    /** Returns {@code cast} or {@code try_cast}, if it makes sense between the two types. */
    static Term bind(Operand operand, Type type, boolean orNull) {
        Term term = operand.typedAs(type).term();
        Type from = term.type();
        boolean bothNumeric = isNumeric(from) && isNumeric(type);
        if (!bothNumeric && !Types.isText(from) && !Types.isText(type) && !Types.areComparable(from, type)) {
            throw Operand.fault(
                    "Cannot convert " + operand.describe() + " to " + type + ". " + advice(from, type), operand);
        }
        return convert(term, type, orNull ? CastKernel.Mode.OR_NULL : CastKernel.Mode.CAST);
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.equals(Type.BOOL);
    }

    private static String advice(Type from, Type to) {
        if (Types.isBinary(from) || Types.isBinary(to)) {
            return "Binary converts only to and from string.";
        }
        return Types.needZone(from, to)
                ? Types.NO_ZONE
                : "Use arithmetic that says the unit, such as x / '1s' or x * cast('1s' as duration).";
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
