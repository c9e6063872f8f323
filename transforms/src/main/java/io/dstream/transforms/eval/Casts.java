package io.dstream.transforms.eval;

import io.dstream.Type;

/** Chooses the conversion between two types. */
final class Casts {
    private Casts() {}

    /** Returns {@code cast} or {@code try_cast}, if it makes sense between the two types. */
    static Term bind(Operand operand, Type type, boolean orNull) {
        Term term = (type.isDecimal() ? DecimalTypes.exactIfLiteral(operand) : operand)
                .typedAs(type)
                .term();
        Type from = term.type();
        if (!converts(from, type)) {
            throw Operand.fault(
                    "Cannot convert " + operand.describe() + " to " + type + ". " + advice(from, type), operand);
        }
        return convert(term, type, orNull ? CastKernel.Mode.OR_NULL : CastKernel.Mode.CAST);
    }

    private static boolean converts(Type from, Type to) {
        if (from.isNested() && from.kind() == to.kind()) {
            return Types.isList(from)
                    ? converts(from.element(), to.element())
                    : Records.fitsIn(from, to, Casts::converts);
        }
        return (isNumeric(from) && isNumeric(to))
                || Types.isText(from)
                || Types.isText(to)
                || Types.areComparable(from, to);
    }

    private static boolean isNumeric(Type type) {
        return Types.isNumeric(type) || type.equals(Type.BOOL);
    }

    private static String advice(Type from, Type to) {
        if (from.isNested() || to.isNested()) {
            return "A list converts to a list, a record to one that has all its fields, and both to and from string.";
        }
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
        Type from = term.type();
        if (from.equals(type)) {
            return term;
        }
        if (from.isNested() && type.isNested()) {
            return Types.isList(from)
                    ? EachElement.of(term, element -> convert(element, type.element(), mode))
                    : Records.convert(term, type, (field, to) -> convert(field, to, mode));
        }
        return Application.of(type, new CastKernel(from, type, mode), term);
    }
}
