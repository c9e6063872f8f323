package io.dstream.sources.parquet.internal.metadata;

import io.dstream.Type;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a leaf are stored, and what they become.
 *
 * @param physical Parquet's type
 * @param width the bytes of a plain value, or 0 for a bool and where each has its own length
 * @param type our type
 * @param form how one becomes the other, where the two types do not settle it
 * @param refusal what is not supported about the leaf, or the empty string. It matters only if the leaf is read.
 * @param calendar the calendar of its dates or timestamps, unless that is ours
 */
public record LeafStorage(
        org.apache.parquet.format.Type physical,
        int width,
        Type type,
        Form form,
        String refusal,
        @Nullable HybridCalendar calendar) {
    public enum Form {
        USUAL,
        NULL,
        SECONDS,
        MILLIS,
        INT96,
        INT128,
        UINT128,
        FLOAT16,
        GUID,
        INTERVAL
    }

    LeafStorage(org.apache.parquet.format.Type physical, int width, Type type, Form form) {
        this(physical, width, type, form, "", null);
    }

    /** Tells whether a stored value is a range of bytes, and not a number. */
    public boolean isBytes() {
        return physical == org.apache.parquet.format.Type.BYTE_ARRAY || (width > 0 && !isWord());
    }

    /** Tells whether a value of ours is the very bytes that are stored. */
    public boolean keepsBytes() {
        return form == Form.USUAL && type.isHeldAsBytes() && !type.isDecimal();
    }

    public boolean isBool() {
        return physical == org.apache.parquet.format.Type.BOOLEAN;
    }

    /** Tells whether a stored value is an integer of 32 or 64 bits. */
    public boolean isInteger() {
        return physical == org.apache.parquet.format.Type.INT32 || physical == org.apache.parquet.format.Type.INT64;
    }

    private boolean isWord() {
        return isInteger()
                || physical == org.apache.parquet.format.Type.FLOAT
                || physical == org.apache.parquet.format.Type.DOUBLE;
    }

    public LeafStorage as(Type otherType) {
        return as(otherType, Form.USUAL);
    }

    LeafStorage as(Type otherType, Form otherForm) {
        return new LeafStorage(physical, width, otherType, otherForm);
    }

    public LeafStorage refused(String feature) {
        return new LeafStorage(physical, width, type, form, feature, calendar);
    }

    public LeafStorage in(@Nullable HybridCalendar otherCalendar) {
        return new LeafStorage(physical, width, type, form, refusal, otherCalendar);
    }
}
