package io.dstream;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.internal.text.Messages;
import io.dstream.internal.text.TypeNames;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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

    /** The most digits in a decimal. */
    public static final int MAX_PRECISION = 38;
    /** The most digits in a decimal that is held as longs. */
    public static final int MAX_LONG_PRECISION = 18;
    /** The most levels of lists and records in a type. */
    public static final int MAX_DEPTH = 100;

    private static final int LONGEST_SHOWN = 200;
    private static final String NANOS_SUFFIX = "(ns)";

    /** A type without its parameters. */
    public enum Kind {
        INT8(Byte.MIN_VALUE, Byte.MAX_VALUE),
        INT16(Short.MIN_VALUE, Short.MAX_VALUE),
        INT32(Integer.MIN_VALUE, Integer.MAX_VALUE),
        INT64,
        UINT8(0, 0xFF),
        UINT16(0, 0xFFFF),
        UINT32(0, 0xFFFF_FFFFL),
        UINT64,
        FLOAT32(0, 0),
        FLOAT64,
        BOOL(0, 1),
        STRING,
        BINARY,
        DATE(Integer.MIN_VALUE, Integer.MAX_VALUE),
        TIME,
        TIMESTAMP,
        INSTANT,
        DURATION,
        DECIMAL,
        LIST,
        RECORD;

        private final long min;
        private final long max;

        Kind() {
            this(Long.MIN_VALUE, Long.MAX_VALUE);
        }

        Kind(long min, long max) {

            this.min = min;
            this.max = max;
        }
    }

    private final Kind kind;
    private final TickUnit unit;
    private final int precision;
    private final int scale;
    private final long highest;
    private final int depth;

    /** The fields of a record, or the nameless element of a list. */
    @SuppressWarnings("serial") // The lists of List.of are serializable.
    private final List<Field> children;

    private Type(Kind kind) {
        this(kind, TickUnit.MICROS);
    }

    private Type(Kind kind, TickUnit unit) {
        this(kind, unit, 0, 0, List.of());
    }

    private Type(Kind kind, TickUnit unit, int precision, int scale, List<Field> children) {
        this.kind = kind;
        this.unit = unit;
        this.precision = precision;
        this.scale = scale;
        this.children = children;
        boolean isNarrowDecimal = kind == Kind.DECIMAL && precision <= MAX_LONG_PRECISION;
        highest = isNarrowDecimal ? Long.parseLong("9".repeat(precision)) : kind.max;
        int deepest = 0;
        for (Field child : children) {
            deepest = Math.max(deepest, child.type().depth);
        }
        depth = kind == Kind.LIST || kind == Kind.RECORD ? deepest + 1 : 0;
        TypeNames.checkDepth(depth);
    }

    /** Returns one type of each kind that needs no parameters: all but decimals, lists and records. */
    public static List<Type> all() {
        return EnumSet.range(Kind.INT8, Kind.DURATION).stream().map(Type::new).toList();
    }

    /** Returns the type of exact numbers of up to 38 digits, of which {@code scale} follow the point. */
    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new PlanException("There is no decimal(" + precision + "," + scale + "). A decimal has from 1 to "
                    + MAX_PRECISION + " digits, of which from none to all follow the point.");
        }
        return new Type(Kind.DECIMAL, TickUnit.MICROS, precision, scale, List.of());
    }

    /** Returns the type of lists of another. */
    public static Type listOf(Type element) {
        return listOf(new Field("", element));
    }

    /** Returns the type of lists of the values of a field, which remembers if that is text for want of values. */
    public static Type listOf(Field element) {
        return new Type(Kind.LIST, TickUnit.MICROS, 0, 0, List.of(element.renamed("")));
    }

    /** Returns the type of records with these fields, whose names must differ. */
    public static Type recordOf(Field... fields) {
        return recordOf(List.of(fields));
    }

    /** Returns the type of records with these fields, whose names must differ. */
    public static Type recordOf(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw new PlanException("Two fields of a record would be called " + Messages.quote(field.name()) + ".");
            }
        }
        return new Type(Kind.RECORD, TickUnit.MICROS, 0, 0, List.copyOf(fields));
    }

    /**
     * Returns the type with a name such as {@code uint8}, {@code timestamp(ns)}, {@code decimal(10,2)} or
     * {@code record<id: int64, "all tags": list<string>>}, in any letter case.
     */
    public static Type parse(String name) {
        return TypeNames.parse(name);
    }

    /** Returns the kind. */
    public Kind kind() {
        return kind;
    }

    /** Returns the number of digits of a decimal, and 0 for other types. */
    public int precision() {
        return precision;
    }

    /** Returns the number of digits after the point of a decimal, and 0 for other types. */
    public int scale() {
        return scale;
    }

    /** Returns the type of the elements of a list. */
    public Type element() {
        return elementField().type();
    }

    /** Returns the elements of a list as a nameless field. */
    public Field elementField() {
        if (kind != Kind.LIST) {
            throw new PlanException("The type " + this + " has no elements.");
        }
        return children.get(0);
    }

    /** Returns the fields of a record, and none for other types. */
    public List<Field> fields() {
        return kind == Kind.RECORD ? children : List.of();
    }

    /** Returns the position of the field with exactly this name, or else of the only one that differs by letter case. */
    public int fieldPosition(String name) {
        for (int exact = 0; exact < fields().size(); exact++) {
            if (children.get(exact).name().equals(name)) {
                return exact;
            }
        }
        Schema schema = Schema.of(fields());
        int position = schema.find(name);
        if (position < 0) {
            throw new PlanException(Messages.unknown("field", name, schema.names()));
        }
        return position;
    }

    /** Tells whether this is a list or a record. */
    public boolean isNested() {
        return depth > 0;
    }

    /** Tells whether this is a decimal, whose values {@link Decimals} reads and writes. */
    public boolean isDecimal() {
        return kind == Kind.DECIMAL;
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

    /** Tells whether this is an integer or a float. A decimal is neither. */
    public boolean isNumber() {
        return isInteger() || isFloat();
    }

    /** Tells whether this is string, binary or a decimal of more than 18 digits, the types of a {@link StringColumn}. */
    public boolean isHeldAsBytes() {
        return kind == Kind.STRING || kind == Kind.BINARY || precision > MAX_LONG_PRECISION;
    }

    /** Returns the lowest long that it {@link #holds}. */
    public long lowest() {
        return isDecimal() ? -highest : kind.min;
    }

    /** Returns the highest long that it {@link #holds}. */
    public long highest() {
        return highest;
    }

    /** Tells whether a long is a stored value of this type. Every long is one of uint64, read as unsigned. */
    public boolean holds(long stored) {
        if (kind == Kind.TIME) {
            return stored >= 0 && stored < SECONDS_PER_DAY * unit.perSecond();
        }
        return stored >= lowest() && stored <= highest;
    }

    /** Returns the name without parameters, such as {@code timestamp}. */
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** Returns the name after its article, such as {@code an int64}, for messages. */
    public String withArticle() {
        String whole = toString();
        String shown = whole.length() > LONGEST_SHOWN ? whole.substring(0, LONGEST_SHOWN) + "..." : whole;
        return (name().startsWith("i") ? "an " : "a ") + Messages.visible(shown);
    }

    /** Returns the name that {@link #parse} takes. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "decimal(" + precision + "," + scale + ")";
            case LIST -> "list<" + element() + ">";
            case RECORD -> TypeNames.ofRecord(children);
            default -> unit == TickUnit.NANOS ? name() + NANOS_SUFFIX : name();
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type
                && kind == type.kind
                && unit == type.unit
                && precision == type.precision
                && scale == type.scale
                && children.equals(type.children);
    }

    @Override
    public int hashCode() {
        return ((kind.hashCode() * 31 + unit.hashCode()) * 31 + precision * 64 + scale) * 31 + children.hashCode();
    }
}
