package io.dstream.sources.arrow.internal.decode;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.BytesArrayDecoder.Storage;
import io.dstream.spi.Diagnostic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/** Chooses the type and the decoder for each of Arrow's types. */
public final class ArrayDecoders {
    private final RecordBatches batches;
    private final String column;
    private final TypeWidening widening;

    private ArrayDecoders(RecordBatches batches, String column, TypeWidening widening) {
        this.batches = batches;
        this.column = column;
        this.widening = widening;
    }

    public static List<ArrayDecoder> of(RecordBatches batches, List<TypeWidening> widenings) {
        List<Field> columns = batches.fields();
        return IntStream.range(0, widenings.size())
                .mapToObj(position -> of(batches, columns.get(position), widenings.get(position)))
                .toList();
    }

    public static ArrayDecoder of(RecordBatches batches, Field column, TypeWidening widening) {
        return RecordBatches.guarded(batches.name, () -> {
            ArrayDecoders decoders = new ArrayDecoders(batches, name(column), widening);
            try {
                return decoders.choose(column);
            } catch (DataException unsupported) {
                return new ValuelessDecoders.Unsupported(unsupported.diagnostic());
            } catch (PlanException noSuchType) {
                return new ValuelessDecoders.Unsupported(decoders.unsupported(
                        "a name that two fields have, or nesting more than " + Type.MAX_DEPTH + " deep,"));
            }
        });
    }

    public static Schema schema(RecordBatches batches, List<ArrayDecoder> decoders) {
        return Schema.of(fields(batches.fields(), decoders));
    }

    private static List<io.dstream.Field> fields(List<Field> fields, List<ArrayDecoder> decoders) {
        return IntStream.range(0, fields.size())
                .mapToObj(at -> Inference.remarking(
                                decoders.get(at) instanceof ValuelessDecoders.Unsupported unsupported
                                        ? unsupported.problem
                                        : "")
                        .untyped(fields.get(at).getType() instanceof ArrowType.Null)
                        .field(name(fields.get(at)), decoders.get(at).type))
                .toList();
    }

    private static String name(Field field) {
        return Objects.requireNonNullElse(field.getName(), "");
    }

    private ArrayDecoder choose(Field field) {
        DictionaryEncoding encoding = field.getDictionary();
        ArrayDecoder values = values(field.getType(), field.getChildren());
        return encoding == null
                ? values
                : new DictionaryArrayDecoder(batches, encoding.getId(), integers(encoding.getIndexType()), values);
    }

    private ArrayDecoder values(ArrowType type, List<Field> children) {
        return switch (type.getTypeID()) {
            case Null -> new ValuelessDecoders.Nulls();
            case Bool -> new LongArrayDecoder(Type.BOOL, 0);
            case Int -> integers((ArrowType.Int) type);
            case FloatingPoint -> new FloatArrayDecoder(((ArrowType.FloatingPoint) type).getPrecision());
            case Utf8 -> new BytesArrayDecoder(Type.STRING, Storage.OFFSETS, Integer.BYTES);
            case LargeUtf8 -> new BytesArrayDecoder(Type.STRING, Storage.OFFSETS, Long.BYTES);
            case Utf8View -> BytesArrayDecoder.ofViews(Type.STRING);
            case Binary -> new BytesArrayDecoder(Type.BINARY, Storage.OFFSETS, Integer.BYTES);
            case LargeBinary -> new BytesArrayDecoder(Type.BINARY, Storage.OFFSETS, Long.BYTES);
            case BinaryView -> BytesArrayDecoder.ofViews(Type.BINARY);
            case FixedSizeBinary ->
                new BytesArrayDecoder(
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
        ArrayDecoder.require(size >= 0, "a type has a negative size");
        return size;
    }

    private LongArrayDecoder integers(ArrowType.Int type) {
        if (!List.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE).contains(type.getBitWidth())) {
            throw unsupported(type);
        }
        return new LongArrayDecoder(
                Type.parse((type.getIsSigned() ? "int" : "uint") + type.getBitWidth()), type.getBitWidth() / Byte.SIZE);
    }

    private ArrayDecoder dates(DateUnit unit) {
        if (unit == DateUnit.DAY) {
            return new LongArrayDecoder(Type.DATE, Integer.BYTES);
        }
        return widening == TypeWidening.NONE
                ? new TimeArrayDecoder(Type.DATE, Long.BYTES, 1, CalendarDay.MILLIS_PER_DAY, column)
                : times(Type.TIMESTAMP, TimeUnit.MILLISECOND, Long.BYTES);
    }

    private ArrayDecoder timesOfDay(ArrowType.Time type) {
        boolean isCoarse = type.getUnit() == TimeUnit.SECOND || type.getUnit() == TimeUnit.MILLISECOND;
        ArrayDecoder.require(
                type.getBitWidth() == (isCoarse ? Integer.SIZE : Long.SIZE), "a time is not of its unit's width");
        return times(
                widening == TypeWidening.NONE ? Type.TIME : Type.DURATION,
                type.getUnit(),
                type.getBitWidth() / Byte.SIZE);
    }

    private ArrayDecoder timestamps(ArrowType.Timestamp type) {
        boolean hasZone = type.getTimezone() != null && !type.getTimezone().isEmpty();
        return times(hasZone ? Type.INSTANT : Type.TIMESTAMP, type.getUnit(), Long.BYTES);
    }

    private ArrayDecoder times(Type type, TimeUnit unit, int width) {
        long factor = switch (unit) {
            case SECOND -> 1_000_000;
            case MILLISECOND -> 1000;
            case MICROSECOND, NANOSECOND -> 1;
        };
        return new TimeArrayDecoder(
                unit == TimeUnit.NANOSECOND ? type.withUnit(TickUnit.NANOS) : type, width, factor, 1, column);
    }

    private ArrayDecoder decimals(ArrowType.Decimal type) {
        if (!List.of(Integer.SIZE, Long.SIZE, DecimalArrayDecoder.WIDEST * Byte.SIZE)
                        .contains(type.getBitWidth())
                || type.getPrecision() > Type.MAX_PRECISION
                || type.getScale() < 0
                || type.getScale() > Type.MAX_PRECISION) {
            throw unsupported(type);
        }
        int precision =
                widening == TypeWidening.NONE ? Math.max(type.getPrecision(), type.getScale()) : Type.MAX_PRECISION;
        return new DecimalArrayDecoder(
                widening == TypeWidening.TEXT ? Type.STRING : Type.decimal(precision, type.getScale()),
                type.getBitWidth() / Byte.SIZE,
                type.getScale(),
                column);
    }

    private ArrayDecoder lists(List<Field> children, int offsetWidth, int fixedSize) {
        ArrayDecoder.require(children.size() == 1, "a list has no one type of element");
        ArrayDecoder elements = choose(children.get(0));
        return new ListArrayDecoder(
                Type.listOf(fields(children, List.of(elements)).get(0)), elements, offsetWidth, fixedSize);
    }

    private ArrayDecoder records(List<Field> children) {
        List<ArrayDecoder> decoders = children.stream().map(this::choose).toList();
        return new ValuelessDecoders.Records(Type.recordOf(fields(children, decoders)), decoders);
    }

    private DataException unsupported(ArrowType type) {
        return new DataException(unsupported("Arrow's type " + type));
    }

    private Diagnostic unsupported(String feature) {
        return Messages.aboutFile(
                        batches.name,
                        ", column " + Messages.quote(column) + ": " + feature
                                + " is not supported. Leave the column out, or convert it where the data is written.")
                .inColumn(column);
    }
}
