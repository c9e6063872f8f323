package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.PlainTimes;
import io.dstream.internal.text.TimeParser;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends the values at one place in the objects to a buffer. One class, so that the call for each value is direct. */
final class JsonValueConverter {
    private static final int BYTES_PER_CELL = Long.BYTES + 1;

    private final ColumnBuffer buffer;
    private final String path;
    private final JsonConversion conversion;

    /** What has been seen at this place, if its type is a guess from that. */
    private final @Nullable JsonShape guessed;

    private final long bytesOfNull;
    private final @Nullable JsonValueConverter elements;
    private final @Nullable JsonObjectConverter fields;
    private final @Nullable DatePattern pattern;
    private final boolean isCut;
    private final Plain plain;
    private final PlainTimes plainTimes = new PlainTimes();
    private @Nullable ValueParser parser;
    private final TimeParser time = new TimeParser();

    /** The values that take the shortest way. None of them can overturn a guess. */
    private enum Plain {
        STRINGS,
        INTEGERS,
        FLOATS,
        BOOLS,
        DATES,
        TIMESTAMPS,
        INSTANTS,
        NONE
    }

    JsonValueConverter(ColumnBuffer buffer, String path, @Nullable JsonShape guessed, JsonConversion conversion) {
        Type type = buffer.type();
        this.buffer = buffer;
        this.path = path;
        this.guessed = guessed;
        this.conversion = conversion;
        this.pattern = ClockTraits.isCalendar(type) ? conversion.types.patterns.get(path) : null;
        this.isCut = ClockTraits.isCalendar(type) && conversion.types.cutTimes.contains(path);
        this.plain = pattern == null && (guessed == null || guessed.kinds() != 0) ? plainOf(type, guessed) : Plain.NONE;
        this.bytesOfNull = bytesOfNull(type);
        this.elements = buffer instanceof ListColumnBuffer lists
                ? new JsonValueConverter(
                        lists.elements(), path + "[]", guessed == null ? null : guessed.elements(), conversion)
                : null;
        this.fields = buffer instanceof RecordColumnBuffer records
                ? new JsonObjectConverter(
                        type.fields(),
                        records::field,
                        path + ".",
                        guessed == null ? null : guessed.fields(),
                        conversion)
                : null;
    }

    private static Plain plainOf(Type type, @Nullable JsonShape guessed) {
        return switch (type.kind()) {
            case STRING -> guessed == null || guessed.coversAllStrings() ? Plain.STRINGS : Plain.NONE;
            case INT64 -> Plain.INTEGERS;
            case FLOAT64 -> Plain.FLOATS;
            case BOOL -> Plain.BOOLS;
            case DATE -> Plain.DATES;
            case TIMESTAMP -> type.equals(Type.TIMESTAMP) ? Plain.TIMESTAMPS : Plain.NONE;
            case INSTANT -> type.equals(Type.INSTANT) ? Plain.INSTANTS : Plain.NONE;
            default -> Plain.NONE;
        };
    }

    static long bytesOfNull(Type type) {
        return BYTES_PER_CELL + bytesOfNull(type.fields());
    }

    static long bytesOfNull(List<Field> fields) {
        return fields.stream().mapToLong(field -> bytesOfNull(field.type())).sum();
    }

    void appendNull() {
        buffer.appendNull();
    }

    /** Appends the value that starts at a token, and moves to its end. */
    void append(JsonToken token, JsonlTokens tokens) {
        if (token == JsonToken.VALUE_NULL) {
            buffer.appendNull();
        } else if (elements != null && token == JsonToken.START_ARRAY) {
            appendList(elements, tokens);
        } else if (fields != null && token == JsonToken.START_OBJECT) {
            fields.append(tokens);
            ((RecordColumnBuffer) buffer).finishRow();
        } else {
            tokens.loadText(token);
            if (!appendPlain(token, tokens.text, tokens.start, tokens.end)) {
                conversion.hasDoubt |= guessed != null && !guessed.covers(token, tokens, conversion.valueTraits);
                appendParsed(tokens.text, tokens.start, tokens.end);
            }
        }
    }

    private void appendList(JsonValueConverter element, JsonlTokens tokens) {
        for (JsonToken token = tokens.nextElement(); token != null; token = tokens.nextElement()) {
            conversion.listRoom -= element.bytesOfNull;
            if (conversion.listRoom < 0) {
                throw new JsonlLineException(Diagnostic.of(
                                ", column " + Messages.quote(path) + ": the lists of this line take more than "
                                        + MemoryBudget.describe(conversion.listShare)
                                        + ", a quarter of the memory budget. Raise that, or declare the column as string.")
                        .inColumn(path));
            }
            element.append(token, tokens);
        }
        ((ListColumnBuffer) buffer).finishRow();
    }

    /** Takes the commonest values by the shortest way, and declines the rest. */
    private boolean appendPlain(JsonToken token, byte[] text, int start, int end) {
        boolean isString = token == JsonToken.VALUE_STRING;
        if (plain == Plain.STRINGS) {
            if (isString) {
                ((StringColumnBuffer) buffer).append(text, start, end);
            }
            return isString;
        }
        if (plain == Plain.FLOATS) {
            double value = isString ? Double.NaN : PlainNumbers.parseScientific(text, start, end, (byte) '.');
            if (!Double.isNaN(value)) {
                ((DoubleColumnBuffer) buffer).append(value);
            }
            return !Double.isNaN(value);
        }
        long value = isString ? plainTime(text, start, end) : plainInteger(token, text, start, end);
        if (value != PlainNumbers.DECLINED) {
            ((LongColumnBuffer) buffer).append(value);
        }
        return value != PlainNumbers.DECLINED;
    }

    private long plainInteger(JsonToken token, byte[] text, int start, int end) {
        if (plain == Plain.INTEGERS) {
            return PlainNumbers.parseLong(text, start, end);
        }
        return plain == Plain.BOOLS && token.isBoolean()
                ? (token == JsonToken.VALUE_TRUE ? 1 : 0)
                : PlainNumbers.DECLINED;
    }

    private long plainTime(byte[] text, int start, int end) {
        if (plain == Plain.DATES) {
            return PlainTimes.parseDate(text, start, end);
        }
        if (plain == Plain.INSTANTS) {
            return plainTimes.parseInstant(text, start, end);
        }
        return plain == Plain.TIMESTAMPS ? plainTimes.parseMicros(text, start, end) : PlainNumbers.DECLINED;
    }

    private void appendParsed(byte[] text, int start, int end) {
        if (buffer.type().kind() == Type.Kind.STRING) {
            ((StringColumnBuffer) buffer).append(text, start, end);
            return;
        }
        if (parser == null) {
            parser = new ValueParser(buffer.type());
        }
        boolean fits = (pattern != null || isCut)
                ? appendDate(parser, text, start, end)
                : !buffer.type().isNested() && parser.append(text, start, end, buffer);
        if (!fits && !appendEndOfDay(parser, text, start, end)) {
            String value = new String(text, start, end - start, StandardCharsets.UTF_8);
            String zone = pattern == null ? null : pattern.zoneProblem(value);
            String problem = pattern == null
                    ? buffer.type().withArticle()
                            + ", the type declared for it.\nDeclare another type; string takes any value."
                    : "a date in the format given for it.\n"
                            + (zone == null ? "Give another pattern, or leave it out to read text." : zone);
            throw new JsonlLineException(TextErrors.misfit(path, value, "not ", problem));
        }
    }

    private boolean appendDate(ValueParser value, byte[] text, int start, int end) {
        boolean isDate = pattern == null ? time.parseIso(text, start, end) : pattern.parse(text, start, end, time);
        if (isCut) {
            time.cutToMicroseconds();
        }
        return isDate && appendTime(value);
    }

    private boolean appendEndOfDay(ValueParser value, byte[] text, int start, int end) {
        if (buffer.type().kind() != Type.Kind.TIME
                || !time.parseTimeOfDay(text, start, end)
                || !ClockTraits.wrapEndOfDay(time)) {
            return false;
        }
        conversion.notices.add(Diagnostic.of("Column " + Messages.quote(path) + " ", ClockTraits.END_OF_DAY));
        return appendTime(value);
    }

    private boolean appendTime(ValueParser value) {
        if (!value.take(time)) {
            return false;
        }
        ((LongColumnBuffer) buffer).append(value.longValue());
        return true;
    }
}
