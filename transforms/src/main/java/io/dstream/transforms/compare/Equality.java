package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Defines when a value of one type equals a value of another. It has a part for each part of a list or a record. */
final class Equality {
    /** What the two types have in common. */
    enum Family {
        NUMBERS,
        /** Times of one kind, in any units. */
        TIMES,
        LISTS,
        /** Records with the same names of fields, in any order. */
        RECORDS,
        /** Any other type, on both sides. */
        SAME,
        /** Nothing but null. */
        UNLIKE
    }

    /** A field of both records, by its position in each, or the elements of both lists. */
    record Part(int left, int right, Equality equality) {}

    final Type leftType;
    final Type rightType;
    final Family family;
    final Tolerance tolerance;
    final List<Part> parts = new ArrayList<>();

    /** Takes the tolerance between two integers, and that between any other numbers. */
    Equality(Type left, Type right, Tolerance ofIntegers, Tolerance ofOthers) {
        leftType = left;
        rightType = right;
        family = familyOf(left, right);
        Tolerance ofNumbers = left.isInteger() && right.isInteger() ? ofIntegers : ofOthers;
        tolerance = family == Family.NUMBERS ? ofNumbers : Tolerance.NONE;
        if (family == Family.LISTS) {
            parts.add(new Part(0, 0, new Equality(left.element(), right.element(), ofIntegers, ofOthers)));
        } else if (family == Family.RECORDS) {
            Schema rightFields = Schema.of(right.fields());
            for (Field field : left.fields()) {
                int position = rightFields.position(field.name());
                Type other = rightFields.field(position).type();
                parts.add(new Part(parts.size(), position, new Equality(field.type(), other, ofIntegers, ofOthers)));
            }
        }
    }

    private static Family familyOf(Type left, Type right) {
        if (AnyNumber.areOf(left) && AnyNumber.areOf(right)) {
            return Family.NUMBERS;
        }
        if (left.kind() != right.kind()) {
            return Family.UNLIKE;
        }
        return switch (left.kind()) {
            case LIST -> Family.LISTS;
            case RECORD -> fieldNames(left).equals(fieldNames(right)) ? Family.RECORDS : Family.UNLIKE;
            default -> left.hasUnit() ? Family.TIMES : Family.SAME;
        };
    }

    private static Set<String> fieldNames(Type type) {
        return Set.copyOf(Schema.of(type.fields()).names());
    }

    boolean isTolerant() {
        return !tolerance.isNone() || parts.stream().anyMatch(part -> part.equality.isTolerant());
    }

    /** Tells whether some values, or some parts of them, can never be equal. */
    boolean hasUnlikeParts() {
        return family == Family.UNLIKE || parts.stream().anyMatch(part -> part.equality.hasUnlikeParts());
    }

    /** Tells whether the keys of a sort compare across the two types. If not, it takes {@link StandIns}. */
    boolean sortsAlike() {
        return leftType.equals(rightType)
                || (leftType.isInteger() && rightType.isInteger())
                || (leftType.isFloat() && rightType.isFloat());
    }

    boolean holds(Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) == right.isNull(rightRow);
        }
        return switch (family) {
            case NUMBERS ->
                AnyNumber.compare(left, leftRow, right, rightRow) == 0
                        || tolerance.covers(left, leftRow, right, rightRow);
            case TIMES -> sameTime(((LongColumn) left).raw(leftRow), ((LongColumn) right).raw(rightRow));
            case LISTS -> sameList(left.asLists(), leftRow, right.asLists(), rightRow);
            case RECORDS -> sameRecord(left.asRecords(), leftRow, right.asRecords(), rightRow);
            case SAME -> left.sameKey(leftRow, right, rightRow);
            case UNLIKE -> false;
        };
    }

    private boolean sameTime(long left, long right) {
        return leftType.unit().seconds(left) == rightType.unit().seconds(right)
                && leftType.unit().nanos(left) == rightType.unit().nanos(right);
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
