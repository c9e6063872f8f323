package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.Inference;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.arrow.BytesDecoder.Storage;
import io.dstream.text.CalendarDay;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/** Chooses the type and the decoder for each of Arrow's types. */
final class Decoders {
    private static final long MILLIS_PER_DAY = 1000L * CalendarDay.SECONDS_PER_DAY;

    private final Batches batches;
    private final String column;
    private final Leeway leeway;

    private Decoders(Batches batches, String column, Leeway leeway) {
        this.batches = batches;
        this.column = column;
        this.leeway = leeway;
    }

    static List<Decoder> of(Batches batches, List<Leeway> leeways) {
        List<Field> columns = batches.fields();
        return IntStream.range(0, leeways.size())
                .mapToObj(position -> of(batches, columns.get(position), leeways.get(position)))
                .toList();
    }

    static Decoder of(Batches batches, Field column, Leeway leeway) {
        return Batches.guarded(batches.name, () -> {
            Decoders decoders = new Decoders(batches, name(column), leeway);
            try {
                return decoders.choose(column);
            } catch (DataException unsupported) {
                return new PlainDecoders.Unsupported(Objects.requireNonNull(unsupported.getMessage()));
            } catch (PlanException noSuchType) {
                return new PlainDecoders.Unsupported(decoders.unsupported(
                        "a name that two fields have, or nesting more than " + Type.MAX_DEPTH + " deep,"));
            }
        });
    }

    static Schema schema(Batches batches, List<Decoder> decoders) {
        return Schema.of(fields(batches.fields(), decoders));
    }

    private static List<io.dstream.Field> fields(List<Field> fields, List<Decoder> decoders) {
        return IntStream.range(0, fields.size())
                .mapToObj(at -> Inference.remarking(
                                decoders.get(at) instanceof PlainDecoders.Unsupported unsupported
                                        ? unsupported.problem
                                        : "")
                        .untyped(fields.get(at).getType() instanceof ArrowType.Null)
                        .field(name(fields.get(at)), decoders.get(at).type))
                .toList();
    }

    private static String name(Field field) {
        return Objects.requireNonNullElse(field.getName(), "");
    }

    private Decoder choose(Field field) {
        DictionaryEncoding encoding = field.getDictionary();
        Decoder values = values(field.getType(), field.getChildren());
        return encoding == null
                ? values
                : new DictionaryDecoder(batches, encoding.getId(), integers(encoding.getIndexType()), values);
    }

    private Decoder values(ArrowType type, List<Field> children) {
        return switch (type.getTypeID()) {
            case Null -> new PlainDecoders.Nulls();
            case Bool -> new LongsDecoder(Type.BOOL, 0);
            case Int -> integers((ArrowType.Int) type);
            case FloatingPoint -> new FloatsDecoder(((ArrowType.FloatingPoint) type).getPrecision());
            case Utf8 -> new BytesDecoder(Type.STRING, Storage.OFFSETS, Integer.BYTES);
            case LargeUtf8 -> new BytesDecoder(Type.STRING, Storage.OFFSETS, Long.BYTES);
            case Utf8View -> BytesDecoder.ofViews(Type.STRING);
            case Binary -> new BytesDecoder(Type.BINARY, Storage.OFFSETS, Integer.BYTES);
            case LargeBinary -> new BytesDecoder(Type.BINARY, Storage.OFFSETS, Long.BYTES);
            case BinaryView -> BytesDecoder.ofViews(Type.BINARY);
            case FixedSizeBinary ->
                new BytesDecoder(
                        Type.BINARY, Storage.FIXED, requireSize(((ArrowType.FixedSizeBinary) type).getByteWidth()));
            case Date -> dates(((ArrowType.Date) type).getUnit());
            case Time -> timesOfDay((ArrowType.Time) type);
            case Timestamp -> timestamps((ArrowType.Timestamp) type);
            case Duration -> times(Type.DURATION, ((ArrowType.Duration) type).getUnit(), Long.BYTES);
            case Decimal -> decimals((ArrowType.Decimal) type);
            case List, Map -> lists(children, Integer.BYTES, 0);
            case LargeList -> lists(children, Long.BYTES, 0);
            case FixedSizeList -> lists(children, 0, requireSize(((ArrowType.FixedSizeList) type).getListSize()));
            case Struct -> records(children);
            default -> throw unsupported(type);
        };
    }

    private static int requireSize(int size) {
        Decoder.require(size >= 0, "a type has a negative size");
        return size;
    }

    private LongsDecoder integers(ArrowType.Int type) {
        if (!List.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE).contains(type.getBitWidth())) {
            throw unsupported(type);
        }
        return new LongsDecoder(
                Type.parse((type.getIsSigned() ? "int" : "uint") + type.getBitWidth()), type.getBitWidth() / Byte.SIZE);
    }

    private Decoder dates(DateUnit unit) {
        if (unit == DateUnit.DAY) {
            return new LongsDecoder(Type.DATE, Integer.BYTES);
        }
        return leeway == Leeway.NONE
                ? new TimesDecoder(Type.DATE, Long.BYTES, 1, MILLIS_PER_DAY, column)
                : times(Type.TIMESTAMP, TimeUnit.MILLISECOND, Long.BYTES);
    }

    private Decoder timesOfDay(ArrowType.Time type) {
        boolean isCoarse = type.getUnit() == TimeUnit.SECOND || type.getUnit() == TimeUnit.MILLISECOND;
        Decoder.require(
                type.getBitWidth() == (isCoarse ? Integer.SIZE : Long.SIZE), "a time is not of its unit's width");
        return times(leeway == Leeway.NONE ? Type.TIME : Type.DURATION, type.getUnit(), type.getBitWidth() / Byte.SIZE);
    }

    private Decoder timestamps(ArrowType.Timestamp type) {
        boolean hasZone = type.getTimezone() != null && !type.getTimezone().isEmpty();
        return times(hasZone ? Type.INSTANT : Type.TIMESTAMP, type.getUnit(), Long.BYTES);
    }

    private Decoder times(Type type, TimeUnit unit, int width) {
        long factor = switch (unit) {
            case SECOND -> 1_000_000;
            case MILLISECOND -> 1000;
            case MICROSECOND, NANOSECOND -> 1;
        };
        return new TimesDecoder(
                unit == TimeUnit.NANOSECOND ? type.withUnit(TickUnit.NANOS) : type, width, factor, 1, column);
    }

    private Decoder decimals(ArrowType.Decimal type) {
        if (!List.of(Integer.SIZE, Long.SIZE, DecimalsDecoder.WIDEST * Byte.SIZE)
                        .contains(type.getBitWidth())
                || type.getPrecision() > Type.MAX_PRECISION
                || type.getScale() < 0
                || type.getScale() > Type.MAX_PRECISION) {
            throw unsupported(type);
        }
        int precision = leeway == Leeway.NONE ? Math.max(type.getPrecision(), type.getScale()) : Type.MAX_PRECISION;
        return new DecimalsDecoder(
                leeway == Leeway.TEXT ? Type.STRING : Type.decimal(precision, type.getScale()),
                type.getBitWidth() / Byte.SIZE,
                type.getScale(),
                column);
    }

    private Decoder lists(List<Field> children, int offsetWidth, int fixedSize) {
        Decoder.require(children.size() == 1, "a list has no one type of element");
        Decoder elements = choose(children.get(0));
        return new ListDecoder(
                Type.listOf(fields(children, List.of(elements)).get(0)), elements, offsetWidth, fixedSize);
    }

    private Decoder records(List<Field> children) {
        List<Decoder> decoders = children.stream().map(this::choose).toList();
        return new PlainDecoders.Records(Type.recordOf(fields(children, decoders)), decoders);
    }

    private DataException unsupported(ArrowType type) {
        return new DataException(unsupported("Arrow's type " + type));
    }

    private String unsupported(String feature) {
        return Messages.visible(batches.name) + ", column " + Messages.quote(column) + ": " + feature
                + " is not supported. Leave the column out, or convert it where the data is written.";
    }
}
