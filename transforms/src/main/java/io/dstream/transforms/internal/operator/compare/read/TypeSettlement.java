package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.convert.LosslessParser;
import io.dstream.internal.text.NumberParser;
import io.dstream.spi.Notation;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.compare.equality.Equality;
import io.dstream.transforms.internal.operator.compare.equality.Leniency;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.equality.Tolerances;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Settles the type of a column over both sides. One odd cell makes a column of a file text, and one file may show a
 * decimal mark that the other leaves open, and neither must make every cell differ.
 */
final class TypeSettlement {
    /** The places that are kept of text that is compared with exact numbers. */
    private static final int PLACES = 18;

    private static final int DIGITS_OF_ANY_FLOAT = 15;

    private final SideColumn left;
    private final SideColumn right;
    private final Tolerances tolerances;
    private final boolean strictTypes;
    private final @Nullable Notation leftNotation;
    private final @Nullable Notation rightNotation;

    TypeSettlement(SideColumn left, SideColumn right, Tolerances tolerances, boolean strictTypes) {
        this.left = left;
        this.right = right;
        this.strictTypes = strictTypes;
        this.tolerances = tolerances;
        this.leftNotation = beside(left.notation(), right.notation());
        this.rightNotation = beside(right.notation(), left.notation());
    }

    private static @Nullable Notation beside(@Nullable Notation own, @Nullable Notation other) {
        if (own == null || other == null) {
            return own == null ? other : own;
        }
        return own.beside(other);
    }

    private boolean hasValues() {
        return !Inference.isUntyped(left.field()) && !Inference.isUntyped(right.field());
    }

    private boolean isOverturned(Side side) {
        Notation notation = side == Side.LEFT ? leftNotation : rightNotation;
        return column(side).canBeReread() && notation != null && notation.overturnsSource();
    }

    /** Strict types must be the true ones, and the guessed type of a column that is read as text is never checked. */
    private boolean mayGiveWay(SideColumn column) {
        return column.canBeReread() && column.isInferred() && !strictTypes;
    }

    /** Tells whether a side must be read as text, so that it compares byte for byte with what is text for certain. */
    private boolean facesTrueText(Side side) {
        SideColumn own = side.of(left, right);
        SideColumn other = side.of(right, left);
        return mayGiveWay(own)
                && !own.field().type().equals(Type.STRING)
                && other.field().type().equals(Type.STRING)
                && !other.isInferred()
                && !tolerances.reach(own.field().type());
    }

    /** Tells whether a side was read as floats, though the other side shows that its last digits may count. */
    private boolean facesLongDecimals(Side side) {
        SideColumn own = side.of(left, right);
        Type other = side.of(right, left).field().type();
        return mayGiveWay(own)
                && own.field().type().isFloat()
                && other.precision() > DIGITS_OF_ANY_FLOAT
                && !tolerances.reach(Type.FLOAT64);
    }

    /** Tells whether a side must be read again as text, and the column then settled anew. */
    boolean mustReread(Side side) {
        return hasValues() && (facesTrueText(side) || isOverturned(side) || facesLongDecimals(side));
    }

    /** Tells whether text is compared as the values that it spells. */
    boolean parsesText() {
        if (!hasValues()) {
            // A column of nothing but NA is text by itself, and nulls beside values.
            return left.isText() != right.isText() && (left.isText() ? left : right).notation() != null;
        }
        if ((left.isReread() && facesTrueText(Side.LEFT)) || (right.isReread() && facesTrueText(Side.RIGHT))) {
            return false;
        }
        if (left.isText() != right.isText()) {
            // JSON and most databases can tell text from a number or a bool, but may have only text for other types.
            Type type = (left.isText() ? right : left).field().type();
            return left.isInferred() || right.isInferred() || !(TypeRules.isNumeric(type) || type.equals(Type.BOOL));
        }
        return left.isText() && (left.isReread() || right.isReread() || bothSpellValues());
    }

    /** Text on both sides may be codes, of which 250.10 is not 250.1, unless its odd cells or a tolerance say otherwise. */
    private boolean bothSpellValues() {
        Equality ofValues = new Equality(valueType(Side.LEFT), valueType(Side.RIGHT), Tolerances.NONE);
        if (ofValues.leftType.equals(Type.STRING) || ofValues.family == Equality.Family.UNLIKE) {
            return false;
        }
        return tolerances.reach(left.commonType())
                || tolerances.reach(right.commonType())
                || (!strictTypes && left.mayBeValuesAndAWord() && right.mayBeValuesAndAWord());
    }

    /** Returns the type that a side is compared as. */
    Type type(Side side) {
        SideColumn own = side.of(left, right);
        if (!own.isText()) {
            return own.field().type();
        }
        return parsesText() ? valueType(side) : Type.STRING;
    }

    /** Returns a type that holds whatever could equal, or be near, a value of the other side. */
    private Type valueType(Side side) {
        Type own = side.of(left, right).commonType();
        Type theirs = side.of(right, left).commonType();
        Type other = theirs.equals(Type.STRING) ? own : theirs;
        if (own.equals(Type.BOOL) && TypeRules.isNumeric(other)) {
            return own;
        }
        // Two sides of text take one type, lest the same cell be a value on one and odd on the other.
        boolean staysFloat = own.isFloat() && (tolerances.reach(own) || (left.isText() && right.isText()));
        if (other.isFloat() || (staysFloat && TypeRules.isNumeric(other))) {
            return Type.FLOAT64;
        }
        if (other.isDecimal()) {
            int room = Type.MAX_PRECISION - other.precision() + other.scale();
            return Type.decimal(Type.MAX_PRECISION, Math.max(other.scale(), Math.min(PLACES, room)));
        }
        if (other.isInteger()) {
            boolean mayNeedMore = own.isFloat() || other.equals(Type.UINT64) || tolerances.reach(Type.FLOAT64);
            return mayNeedMore ? Type.decimal(Type.MAX_PRECISION, PLACES) : Type.INT64;
        }
        return other.equals(Type.DATE) ? Type.TIMESTAMP : other;
    }

    /** Returns a new reader of a side's text. */
    Notation.CellReader reader(Side side) {
        Notation notation = side == Side.LEFT ? leftNotation : rightNotation;
        Notation.CellReader plain = new LosslessParser(type(side), new NumberParser('.'));
        if (notation == null) {
            return plain;
        }
        Notation.CellReader spelt = notation.reader(type(side));
        if (column(side).notation() != null || !column(side).isInferred()) {
            return spelt;
        }
        // The notation is borrowed, and must not make 1,234 of the JSON number 1.234.
        return (bytes, start, end, values) ->
                plain.append(bytes, start, end, values) || spelt.append(bytes, start, end, values);
    }

    SideColumn column(Side side) {
        return side.of(left, right);
    }

    /** Returns the rule for the types that the sides are compared as. */
    Equality equality() {
        boolean hasIntegers =
                left.commonType().isInteger() || right.commonType().isInteger();
        return new Equality(type(Side.LEFT), type(Side.RIGHT), hasIntegers ? tolerances.ofWholeNumbers() : tolerances);
    }

    /** Returns what it lets pass. */
    Set<Leniency> leniencies() {
        boolean wasText =
                left.field().type().equals(Type.STRING) || right.field().type().equals(Type.STRING);
        return wasText && hasValues() && (parsesText() || left.isReread() || right.isReread())
                ? Set.of(Leniency.TEXT)
                : equality().leniencies();
    }
}
