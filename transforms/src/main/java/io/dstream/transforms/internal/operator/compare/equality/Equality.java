package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Defines when a value of one type equals a value of another. It has a part for each part of a list or a record. Not for
 * use by two threads.
 */
public final class Equality {
    /** What the two types have in common. */
    public enum Family {
        /** Numbers, or numbers and bools. */
        NUMBERS,
        /** Times of one kind in any units, or dates and timestamps. */
        TIMES,
        LISTS,
        /** Records whose fields match by name, in any order. */
        RECORDS,
        /** Within a list or a record, values and text that may spell them. */
        SPELT,
        /** Any other type, on both sides. */
        SAME,
        /** Nothing but null. */
        UNLIKE
    }

    /** A field of both records, by its position in each, or the elements of both lists. */
    public record Part(int left, int right, Equality equality) {}

    public final Type leftType;
    public final Type rightType;
    public final Family family;
    public final Tolerance tolerance;
    public final List<Part> parts = new ArrayList<>();

    /** It differs from the other tolerance where one side has integers and the other may have fractions. */
    final Tolerance betweenWholeNumbers;

    /** Null unless one side is float32 and the other float64. */
    private final @Nullable Float32Prints prints;

    /** Null unless the family is {@link Family#SPELT}. */
    private final @Nullable SpeltValues spelt;

    private final Tolerances tolerances;
    private final Duration timeTolerance;
    private boolean hasNamesInOtherCase;

    public Equality(Type left, Type right, Tolerances tolerances) {
        this(left, right, familyOf(left, right), tolerances);
    }

    private Equality(Type left, Type right, Family family, Tolerances tolerances) {
        leftType = left;
        rightType = right;
        this.family = family;
        this.tolerances = tolerances;
        spelt = family == Family.SPELT ? new SpeltValues(left.equals(Type.STRING) ? right : left, tolerances) : null;
        if (TypeRules.isNumeric(left) && TypeRules.isNumeric(right)) {
            boolean allWhole = AnyNumber.areWhole(left) && AnyNumber.areWhole(right);
            boolean someWhole = AnyNumber.areWhole(left) || AnyNumber.areWhole(right) || tolerances.hasWholeNumbers();
            tolerance = allWhole ? tolerances.ofIntegers() : tolerances.ofOthers();
            betweenWholeNumbers = someWhole ? tolerances.ofIntegers() : tolerance;
        } else {
            tolerance = Tolerance.NONE;
            betweenWholeNumbers = Tolerance.NONE;
        }
        timeTolerance = family == Family.TIMES ? tolerances.ofTimes() : Duration.ZERO;
        prints = left.isFloat() && right.isFloat() && !left.equals(right) ? new Float32Prints() : null;
        if (family == Family.LISTS) {
            parts.add(new Part(0, 0, ofParts(left.elementField(), right.elementField(), tolerances)));
        } else if (family == Family.RECORDS) {
            Schema rightFields = fieldNames(left, right).renamedRight;
            for (Field field : left.fields()) {
                int position = rightFields.position(field.name());
                Field other = right.fields().get(position);
                parts.add(new Part(parts.size(), position, ofParts(field, other, tolerances)));
                hasNamesInOtherCase |= !field.name().equals(other.name());
            }
        }
    }

    /** Returns the same definition, with buffers of its own. */
    public Equality forAnotherThread() {
        return new Equality(leftType, rightType, family, tolerances);
    }

    private static Equality ofParts(Field left, Field right, Tolerances tolerances) {
        boolean isSpelt = SpeltValues.mayBe(left, right.type()) || SpeltValues.mayBe(right, left.type());
        return new Equality(
                left.type(), right.type(), isSpelt ? Family.SPELT : familyOf(left.type(), right.type()), tolerances);
    }

    private static Family familyOf(Type left, Type right) {
        boolean hasNumbers = TypeRules.isNumeric(left) || TypeRules.isNumeric(right);
        if (hasNumbers
                && Stream.of(left, right).allMatch(type -> TypeRules.isNumeric(type) || type.equals(Type.BOOL))) {
            return Family.NUMBERS;
        }
        if (left.kind() != right.kind()) {
            return EnumSet.of(left.kind(), right.kind()).equals(EnumSet.of(Type.Kind.DATE, Type.Kind.TIMESTAMP))
                    ? Family.TIMES
                    : Family.UNLIKE;
        }
        return switch (left.kind()) {
            case LIST -> Family.LISTS;
            case RECORD -> {
                int matched = fieldNames(left, right).onRight.size();
                yield matched == left.fields().size()
                                && matched == right.fields().size()
                        ? Family.RECORDS
                        : Family.UNLIKE;
            }
            default -> TypeRules.isTime(left) ? Family.TIMES : Family.SAME;
        };
    }

    private static MatchedNames fieldNames(Type left, Type right) {
        return new MatchedNames(Schema.of(left.fields()), Schema.of(right.fields()));
    }

    /** Tells whether it, or any part, has a tolerance. */
    public boolean isTolerant() {
        return !tolerance.isNone()
                || !timeTolerance.isZero()
                || (spelt != null && spelt.equality.isTolerant())
                || parts.stream().anyMatch(part -> part.equality.isTolerant());
    }

    /** Tells whether two whole numbers can be within the tolerance and yet differ. */
    public boolean sparesWholeNumbers() {
        return betweenWholeNumbers.absolute() != tolerance.absolute()
                || betweenWholeNumbers.relative() != tolerance.relative();
    }

    /** Tells whether some values, or some parts of them, can never be equal. */
    public boolean hasUnlikeParts() {
        return family == Family.UNLIKE || parts.stream().anyMatch(part -> part.equality.hasUnlikeParts());
    }

    /** Returns what it lets pass. */
    public Set<Leniency> leniencies() {
        Set<Leniency> all = EnumSet.noneOf(Leniency.class);
        if (hasNamesInOtherCase) {
            all.add(Leniency.LETTER_CASE);
        }
        if (family == Family.TIMES && leftType.kind() != rightType.kind()) {
            all.add(Leniency.MIDNIGHT);
        }
        if (family == Family.NUMBERS && hasSide(Type.BOOL)) {
            all.add(Leniency.BOOL);
        }
        if (prints != null || (hasSide(Type.FLOAT32) && (leftType.isDecimal() || rightType.isDecimal()))) {
            all.add(Leniency.FLOAT32);
        }
        if (family == Family.SPELT) {
            all.add(Leniency.TEXT);
        }
        parts.forEach(part -> all.addAll(part.equality.leniencies()));
        return all;
    }

    private boolean hasSide(Type type) {
        return leftType.equals(type) || rightType.equals(type);
    }

    /** Tells whether the keys of a sort compare across the two types. If not, it takes a {@link ComparableKeyEncoder}. */
    public boolean sortsAlike() {
        return leftType.equals(rightType)
                || (leftType.isInteger() && rightType.isInteger())
                || (prints != null && isTolerant());
    }

    /** Orders two numbers or two times exactly. */
    public int compare(Column left, int leftRow, Column right, int rightRow) {
        return family == Family.TIMES
                ? AnyTime.compare(left, leftRow, right, rightRow)
                : AnyNumber.compare(left, leftRow, right, rightRow);
    }

    /** Tells whether two cells are equal. */
    public boolean holds(Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) == right.isNull(rightRow);
        }
        return switch (family) {
            case NUMBERS -> sameNumber(left, leftRow, right, rightRow);
            case TIMES ->
                AnyTime.compare(left, leftRow, right, rightRow) == 0
                        || (!timeTolerance.isZero()
                                && AnyTime.distance(left, leftRow, right, rightRow)
                                                .compareTo(timeTolerance)
                                        <= 0);
            case LISTS -> sameList(left.asLists(), leftRow, right.asLists(), rightRow);
            case RECORDS -> sameRecord(left.asRecords(), leftRow, right.asRecords(), rightRow);
            case SPELT -> spelt().areEqual(left, leftRow, right, rightRow);
            case SAME -> left.sameKey(leftRow, right, rightRow);
            case UNLIKE -> false;
        };
    }

    SpeltValues spelt() {
        return Objects.requireNonNull(spelt);
    }

    private boolean sameNumber(Column left, int leftRow, Column right, int rightRow) {
        if (AnyNumber.compare(left, leftRow, right, rightRow) == 0) {
            return true;
        }
        boolean areWhole =
                sparesWholeNumbers() && AnyNumber.isWhole(left, leftRow) && AnyNumber.isWhole(right, rightRow);
        return (areWhole ? betweenWholeNumbers : tolerance).covers(left, leftRow, right, rightRow)
                || (prints != null && unprinted(left, leftRow) == unprinted(right, rightRow));
    }

    /** Returns a number as a double, but a float64 beside a float32 as the float32 that it is the print of, if any. */
    double unprinted(Column numbers, int row) {
        double value = ExactNumbers.nearest(numbers, row);
        return prints != null && numbers.type().kind() == Type.Kind.FLOAT64 ? prints.original(value) : value;
    }

    private boolean sameList(ListColumn left, int leftRow, ListColumn right, int rightRow) {
        Equality elements = parts.get(0).equality;
        boolean same = left.length(leftRow) == right.length(rightRow);
        for (int index = 0; same && index < left.length(leftRow); index++) {
            same = elements.holds(
                    left.elements(), left.start(leftRow) + index, right.elements(), right.start(rightRow) + index);
        }
        return same;
    }

    private boolean sameRecord(RecordColumn left, int leftRow, RecordColumn right, int rightRow) {
        for (Part part : parts) {
            if (!part.equality.holds(left.field(part.left), leftRow, right.field(part.right), rightRow)) {
                return false;
            }
        }
        return true;
    }
}
