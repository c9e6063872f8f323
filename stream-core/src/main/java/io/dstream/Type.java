package io.dstream;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column. Compare types with {@code equals}, and switch on {@link #kind}.
 *
 * <p>Times of day, timestamps, instants and durations count microseconds, or nanoseconds after {@link #withUnit}.
 */
public final class Type implements Serializable {
    private static final long serialVersionUID = 1;

    /** A signed integer of 8 bits. */
    public static final Type INT8 = new Type(Kind.INT8);
    /** A signed integer of 16 bits. */
    public static final Type INT16 = new Type(Kind.INT16);
    /** A signed integer of 32 bits. */
    public static final Type INT32 = new Type(Kind.INT32);
    /** A signed integer of 64 bits. */
    public static final Type INT64 = new Type(Kind.INT64);
    /** An unsigned integer of 8 bits. */
    public static final Type UINT8 = new Type(Kind.UINT8);
    /** An unsigned integer of 16 bits. */
    public static final Type UINT16 = new Type(Kind.UINT16);
    /** An unsigned integer of 32 bits. */
    public static final Type UINT32 = new Type(Kind.UINT32);
    /** An unsigned integer of 64 bits, held in a long bit for bit. */
    public static final Type UINT64 = new Type(Kind.UINT64);
    /** A float of 32 bits. */
    public static final Type FLOAT32 = new Type(Kind.FLOAT32);
    /** A float of 64 bits. */
    public static final Type FLOAT64 = new Type(Kind.FLOAT64);
    /** True or false, held as 1 or 0. */
    public static final Type BOOL = new Type(Kind.BOOL);
    /** Unicode text, held as UTF-8. */
    public static final Type STRING = new Type(Kind.STRING);
    /** Any bytes, held in the layout of text. */
    public static final Type BINARY = new Type(Kind.BINARY);
    /** A day, counted from 1970-01-01. */
    public static final Type DATE = new Type(Kind.DATE);
    /** A time of day, counted from midnight. */
    public static final Type TIME = new Type(Kind.TIME);
    /** A clock reading in no particular zone, counted from 1970-01-01T00:00. */
    public static final Type TIMESTAMP = new Type(Kind.TIMESTAMP);
    /** A point on the world's timeline, counted from 1970-01-01T00:00Z. */
    public static final Type INSTANT = new Type(Kind.INSTANT);
    /** A length of time. */
    public static final Type DURATION = new Type(Kind.DURATION);

    private static final String NANOS_SUFFIX = "(ns)";
    private static final long SECONDS_PER_DAY = 86_400;

    /** A type without its parameters. */
    public enum Kind {
        INT8(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
        INT16(2, Short.MIN_VALUE, Short.MAX_VALUE),
        INT32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
        INT64,
        UINT8(1, 0, 0xFF),
        UINT16(2, 0, 0xFFFF),
        UINT32(4, 0, 0xFFFF_FFFFL),
        UINT64,
        FLOAT32(4, 0, 0),
        FLOAT64,
        BOOL(1, 0, 1),
        STRING,
        BINARY,
        DATE(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
        TIME,
        TIMESTAMP,
        INSTANT,
        DURATION;

        private final int width;
        private final long min;
        private final long max;

        Kind() {
            this(Long.BYTES, Long.MIN_VALUE, Long.MAX_VALUE);
        }

        Kind(int width, long min, long max) {
            this.width = width;
            this.min = min;
            this.max = max;
        }
    }

    private final Kind kind;
    private final TickUnit unit;

    private Type(Kind kind) {
        this(kind, TickUnit.MICROS);
    }

    private Type(Kind kind, TickUnit unit) {
        this.kind = kind;
        this.unit = unit;
    }

    /** Returns one type of each kind. */
    public static List<Type> all() {
        return List.of(Kind.values()).stream().map(Type::new).toList();
    }

    /** Returns the type with a name such as {@code uint8} or {@code timestamp(ns)}, in any letter case. */
    public static Type parse(String name) {
        String wanted = name.strip();
        for (Kind kind : Kind.values()) {
            Type type = new Type(kind);
            if (wanted.equalsIgnoreCase(type.name())) {
                return type;
            }
            if (type.hasUnit() && wanted.equalsIgnoreCase(type.name() + NANOS_SUFFIX)) {
                return type.withUnit(TickUnit.NANOS);
            }
        }
        throw new PlanException(
                Messages.unknown("type", name, all().stream().map(Type::name).toList()));
    }

    /** Returns the kind. */
    public Kind kind() {
        return kind;
    }

    /** Tells whether this is a time of day, a timestamp, an instant or a duration. */
    public boolean hasUnit() {
        return kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.INSTANT || kind == Kind.DURATION;
    }

    /** Returns what the values count, if {@link #hasUnit}. */
    public TickUnit unit() {
        return unit;
    }

    /** Returns this type, which {@link #hasUnit}, in another unit. */
    public Type withUnit(TickUnit otherUnit) {
        if (!hasUnit()) {
            throw new PlanException("The type " + this + " has no unit of time.");
        }
        return new Type(kind, otherUnit);
    }

    /** Tells whether this is one of the eight integer types. */
    public boolean isInteger() {
        return kind.compareTo(Kind.UINT64) <= 0;
    }

    /** Tells whether this is float32 or float64. */
    public boolean isFloat() {
        return kind == Kind.FLOAT32 || kind == Kind.FLOAT64;
    }

    /** Tells whether this is an integer or a float. */
    public boolean isNumber() {
        return isInteger() || isFloat();
    }

    /** Tells whether this is string or binary, the types of a {@link StringColumn}. */
    public boolean isHeldAsBytes() {
        return kind == Kind.STRING || kind == Kind.BINARY;
    }

    /** Returns the lowest long that it {@link #holds}. */
    public long lowest() {
        return kind.min;
    }

    /** Returns the highest long that it {@link #holds}. */
    public long highest() {
        return kind.max;
    }

    /** Tells whether a long is a stored value of this type. Every long is one of uint64, read as unsigned. */
    public boolean holds(long stored) {
        if (kind == Kind.TIME) {
            return stored >= 0 && stored < SECONDS_PER_DAY * unit.perSecond();
        }
        return stored >= kind.min && stored <= kind.max;
    }

    /** Returns the bytes that a value takes at rest; for text, those that locate it. */
    int width() {
        return kind.width;
    }

    /** Returns the name without the unit, such as {@code timestamp}. */
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** Returns the name after its article, such as {@code an int64}, for messages. */
    public String withArticle() {
        return (name().startsWith("i") ? "an " : "a ") + this;
    }

    /** Returns the name that {@link #parse} takes. */
    @Override
    public String toString() {
        return unit == TickUnit.NANOS ? name() + NANOS_SUFFIX : name();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type && kind == type.kind && unit == type.unit;
    }

    @Override
    public int hashCode() {
        return kind.hashCode() * 31 + unit.hashCode();
    }
}
