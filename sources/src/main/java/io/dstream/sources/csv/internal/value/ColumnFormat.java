package io.dstream.sources.csv.internal.value;

import io.dstream.Type;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.spi.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one column is read.
 *
 * @param required for inferred numbers, the {@link NumberSpellings} traits that every value must have
 * @param doubt what the user should be told of the choice
 * @param remark the words for it, or why the column is text
 * @param tentative whether values not yet seen could overturn it while fitting it, so that they must be surveyed first
 */
public record ColumnFormat(
        Type type,
        ColumnSpelling spelling,
        int required,
        Basis basis,
        Doubt doubt,
        Diagnostic remark,
        boolean tentative) {
    /** What a format rests on, and so what more data could do to it. */
    public enum Basis {
        /** The user said so. A value that does not fit is an error. */
        DECLARED,
        /** Text for a reason that no further value can undo. */
        TEXT,
        /** It fits all values seen, and holds if it fits the rest. */
        FITS,
        /** Nothing but nulls and words for null was seen. It holds if that is all there is. */
        NO_VALUES,
        /** Nothing but placeholders such as dashes was seen, and numbers may follow. It holds if that is all there is. */
        PLACEHOLDERS,
        /** A last column with no name and nothing in it, which is dropped if that holds. */
        ABSENT
    }

    /** The causes of notices about types. Each gets one notice, however many columns it affects. */
    public enum Doubt {
        NONE,
        ODD_VALUES,
        DRESSED_NUMBERS,
        DECIMAL_MARK,
        POINT_ASSUMED,
        DATE_FORMAT,
        MIXED_TIMES,
        ZONES,
        CODES,
        ADDRESSES,
        HASHES,
        GROUPS_ASSUMED,
        LISTS,
        PAIRS,
        EXCESS_DIGITS,
        TIMES_CUT,
        ROUNDED_INTEGERS
    }

    public ColumnFormat(Type type, ColumnSpelling spelling, Basis basis) {
        this(type, spelling, 0, basis, Doubt.NONE, Diagnostic.NONE, false);
    }

    /** Takes the remark in parts, as {@link Diagnostic#of} does. */
    public static ColumnFormat text(Basis basis, Doubt doubt, Object... remark) {
        return new ColumnFormat(Type.STRING, ColumnSpelling.PLAIN, 0, basis, doubt, Diagnostic.of(remark), false);
    }

    /** Spelt out, because the generated method takes 50 ms to link. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnFormat format && parts().equals(format.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<Object> parts() {
        return List.of(type, spelling, required, basis, doubt, remark.toString(), tentative);
    }

    public ColumnFormat tentativeIf(boolean condition) {
        return new ColumnFormat(type, spelling, required, basis, doubt, remark, condition);
    }

    public ColumnFormat withDoubt(Doubt cause, Diagnostic words) {
        return new ColumnFormat(type, spelling, required, basis, cause, words, tentative);
    }

    public boolean declared() {
        return basis == Basis.DECLARED;
    }

    /** Tells whether values not yet seen could change it. */
    public boolean dependsOnData() {
        return tentative || (basis != Basis.DECLARED && basis != Basis.TEXT);
    }

    public boolean isText() {
        return type.kind() == Type.Kind.STRING;
    }

    public boolean isCalendar() {
        return ClockTraits.isCalendar(type);
    }
}
