package io.dstream.internal;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.spi.Diagnostic;
import java.io.Serializable;
import java.util.List;

/**
 * What a source found out in choosing the type of a column. It goes with the {@link Field}, and is never compared.
 *
 * @param remark why the source chose a type that may surprise, for error messages; often empty
 * @param isUntyped whether the column is text only because the source found no values to tell a type by
 * @param replacesUntyped whether it is text only because user code replaced such a column, perhaps with values
 * @param mayGetFractions whether it holds integers only because the source found no other numbers
 * @param orderCaveat what the user must be told if its text is ordered
 */
public record Inference(
        Diagnostic remark, boolean isUntyped, boolean replacesUntyped, boolean mayGetFractions, OrderCaveat orderCaveat)
        implements Serializable {
    /** That of a column whose type was given. */
    public static final Inference NONE = new Inference(Diagnostic.NONE, false, false, false, OrderCaveat.NONE);

    /** That of a column that is text for want of values. */
    public static final Inference UNTYPED = NONE.untyped(true);

    /** That of the text which user code gives in place of a column with no values. */
    public static final Inference IN_PLACE_OF_UNTYPED =
            new Inference(Diagnostic.NONE, false, true, false, OrderCaveat.NONE);

    /** That of a column of int64 in whose text no fraction was found. */
    public static final Inference WHOLE_NUMBERS = new Inference(Diagnostic.NONE, false, false, true, OrderCaveat.NONE);

    public static Inference of(Field field) {
        return PackageAccess.get().inference(field);
    }

    /** Tells whether a column is text only because its source found no values to tell a type by. */
    public static boolean isUntyped(Field field) {
        return of(field).isUntyped;
    }

    /** Tells whether a column is untyped, or took the place of one that was. */
    public static boolean stemsFromUntyped(Field field) {
        return of(field).isUntyped || of(field).replacesUntyped;
    }

    /** Tells whether a column is of int64 only because no fraction was found in its text, or in that of those it was made of. */
    public static boolean mayGetFractions(Field field) {
        return field.type().equals(Type.INT64) && of(field).mayGetFractions;
    }

    /** Returns a column that is computed from some others, and that would have fractions if one of them had. */
    public static Field computed(String name, Type type, List<Field> origins) {
        for (Field origin : origins) {
            if (type.equals(Type.INT64) && mayGetFractions(origin)) {
                return WHOLE_NUMBERS.field(name, type);
            }
        }
        return new Field(name, type);
    }

    /** Returns one with a remark alone, of parts as for {@link Diagnostic#of}. */
    public static Inference remarking(Object... remark) {
        return new Inference(Diagnostic.of(remark), false, false, false, OrderCaveat.NONE);
    }

    /** Returns this one for a column that is, or is not, text for want of values. */
    public Inference untyped(boolean untyped) {
        return new Inference(remark, untyped, replacesUntyped, mayGetFractions, orderCaveat);
    }

    public Inference with(OrderCaveat caveat) {
        return new Inference(remark, isUntyped, replacesUntyped, mayGetFractions, caveat);
    }

    public Field field(String name, Type type) {
        return PackageAccess.get().field(name, type, this);
    }
}
