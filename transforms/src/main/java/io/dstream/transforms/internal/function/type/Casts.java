package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;

/** Chooses the conversion between two types. */
public final class Casts {
    private Casts() {}

    /** Returns {@code cast} or {@code try_cast}, if it makes sense between the two types. */
    public static BoundExpr bind(Operand operand, Type type, boolean orNull) {
        BoundExpr bound = (type.isDecimal() ? DecimalTypes.exactIfLiteral(operand) : operand)
                .typedAs(type)
                .bound();
        Type from = bound.type();
        if (!converts(from, type)) {
            throw Operand.fault(
                    "Cannot convert " + operand.describe() + " to " + type + ". " + advice(from, type), operand);
        }
        return convert(bound, type, orNull ? CastKernel.Mode.OR_NULL : CastKernel.Mode.CAST);
    }

    private static boolean converts(Type from, Type to) {
        if (from.isNested() && from.kind() == to.kind()) {
            return TypeRules.isList(from)
                    ? converts(from.element(), to.element())
                    : RecordExprs.fitsIn(from, to, Casts::converts);
        }
        return (isNumeric(from) && isNumeric(to))
                || TypeRules.isText(from)
                || TypeRules.isText(to)
                || TypeRules.areComparable(from, to);
    }

    private static boolean isNumeric(Type type) {
        return TypeRules.isNumeric(type) || type.equals(Type.BOOL);
    }

    private static String advice(Type from, Type to) {
        if (from.isNested() || to.isNested()) {
            return "A list converts to a list, a record to one that has all its fields, and both to and from string.";
        }
        if (TypeRules.isBinary(from) || TypeRules.isBinary(to)) {
            return "Binary converts only to and from string.";
        }
        return TypeRules.needZone(from, to)
                ? TypeRules.NO_ZONE
                : "Use arithmetic that says the unit, such as x / '1s' or x * cast('1s' as duration).";
    }

    /** Converts, giving null for a value that does not fit. */
    static BoundExpr orNull(BoundExpr bound, Type type) {
        return convert(bound, type, CastKernel.Mode.OR_NULL);
    }

    /** Converts where the user did not ask to, so that even rounding to a float fails. */
    public static BoundExpr exact(BoundExpr bound, Type type) {
        return convert(bound, type, CastKernel.Mode.EXACT);
    }

    /** Returns an expression that is held as doubles, rounding if need be. */
    public static BoundExpr toFloat(BoundExpr bound) {
        return bound.type().isFloat() ? bound : convert(bound, Type.FLOAT64, CastKernel.Mode.CAST);
    }

    private static BoundExpr convert(BoundExpr bound, Type type, CastKernel.Mode mode) {
        Type from = bound.type();
        if (from.equals(type)) {
            return bound;
        }
        if (from.isNested() && type.isNested()) {
            return TypeRules.isList(from)
                    ? ElementwiseExpr.of(bound, element -> convert(element, type.element(), mode))
                    : RecordExprs.convert(bound, type, (field, to) -> convert(field, to, mode));
        }
        return CallExpr.of(type, new CastKernel(from, type, mode), bound);
    }
}
