package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.text.CalendarDay;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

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
        return IntStream.range(0, leeways.size())
                .mapToObj(position -> of(batches, position, leeways.get(position)))
                .toList();
    }

    static Decoder of(Batches batches, int position, Leeway leeway) {
        FieldVector vector = batches.root().getVector(position);
        return Batches.guarded(batches.name, () -> new Decoders(batches, name(vector), leeway).choose(vector));
    }

    static Schema schema(Batches batches, List<Decoder> decoders) {
        return Schema.of(fields(batches.root().getFieldVectors(), decoders));
    }

    private static List<Field> fields(List<FieldVector> vectors, List<Decoder> decoders) {
        return IntStream.range(0, vectors.size())
                .mapToObj(at -> new Field(
                        name(vectors.get(at)), decoders.get(at).type, "", vectors.get(at) instanceof NullVector))
                .toList();
    }

    private static String name(FieldVector vector) {
        return Objects.requireNonNullElse(vector.getField().getName(), "");
    }

    private Decoder choose(FieldVector vector) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding != null) {
            Decoder values = choose(batches.reader.lookup(encoding.getId()).getVector());
            return new DictionaryDecoder(batches, encoding.getId(), integers(encoding.getIndexType()), values);
        }
        if (vector instanceof ExtensionTypeVector<?> extension) {
            return new PlainDecoders.Extension(choose(extension.getUnderlyingVector()));
        }
        ArrowType type = vector.getField().getType();
        return switch (type.getTypeID()) {
            case Null -> new PlainDecoders.Nulls();
            case Bool -> new LongsDecoder(Type.BOOL, 0);
            case Int -> integers((ArrowType.Int) type);
            case FloatingPoint -> new FloatsDecoder(((ArrowType.FloatingPoint) type).getPrecision());
            case Utf8, LargeUtf8, Utf8View -> new BytesDecoder(Type.STRING);
            case Binary, LargeBinary, BinaryView, FixedSizeBinary -> new BytesDecoder(Type.BINARY);
            case Date -> dates(((ArrowType.Date) type).getUnit());
            case Time ->
                times(
                        leeway == Leeway.NONE ? Type.TIME : Type.DURATION,
                        ((ArrowType.Time) type).getUnit(),
                        ((ArrowType.Time) type).getBitWidth() / Byte.SIZE);
            case Timestamp -> timestamps((ArrowType.Timestamp) type);
            case Duration -> times(Type.DURATION, ((ArrowType.Duration) type).getUnit(), Long.BYTES);
            case Decimal -> decimals((ArrowType.Decimal) type);
            case List, LargeList, FixedSizeList, Map ->
                new ListDecoder(choose(vector.getChildrenFromFields().get(0)));
            case Struct -> records(vector.getChildrenFromFields());
            default -> throw unsupported(type);
        };
    }

    private static LongsDecoder integers(ArrowType.Int type) {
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
        if (type.getBitWidth() != DecimalsDecoder.WIDTH * Byte.SIZE
                || type.getPrecision() > Type.MAX_PRECISION
                || type.getScale() < 0
                || type.getScale() > Type.MAX_PRECISION) {
            throw unsupported(type);
        }
        int precision = leeway == Leeway.NONE ? Math.max(type.getPrecision(), type.getScale()) : Type.MAX_PRECISION;
        return new DecimalsDecoder(
                leeway == Leeway.TEXT ? Type.STRING : Type.decimal(precision, type.getScale()),
                type.getScale(),
                column);
    }

    private Decoder records(List<FieldVector> children) {
        List<Decoder> decoders = children.stream().map(this::choose).toList();
        return new PlainDecoders.Records(Type.recordOf(fields(children, decoders)), decoders);
    }

    private DataException unsupported(ArrowType type) {
        return new DataException(
                Messages.visible(batches.name) + ", column " + Messages.quote(column) + ": Arrow's type " + type
                        + " is not supported. Convert or drop the column where the data is written.");
    }
}
