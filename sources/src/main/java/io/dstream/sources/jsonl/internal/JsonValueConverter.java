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
import io.dstream.internal.text.TimeParser;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Appends the values at one place in the objects to a buffer. One class, so that the call for each value is direct. */
final class JsonValueConverter {
    private static final int BYTES_PER_CELL = Long.BYTES + 1;

    private final ColumnBuffer buffer;
    private final String path;
    private final Type.Kind kind;
    private final Allowance allowance;
    private final Set<Diagnostic> notices;
    private final long bytesOfNull;
    private final @Nullable JsonValueConverter elements;
    private final @Nullable JsonObjectConverter fields;
    private final @Nullable DatePattern pattern;
    private final boolean isCut;
    private @Nullable ValueParser parser;
    private final TimeParser time = new TimeParser();

    /** The memory that the lists of one line may still take. */
    static final class Allowance {
        private final long share;
        private long left;

        Allowance(long share) {
            this.share = share;
        }

        void renew() {
            left = share;
        }
    }

    JsonValueConverter(
            ColumnBuffer buffer, String path, JsonTypes typing, Allowance allowance, Set<Diagnostic> notices) {
        this.notices = notices;
        this.buffer = buffer;
        this.path = path;
        this.kind = buffer.type().kind();
        this.pattern = ClockTraits.isCalendar(buffer.type()) ? typing.patterns.get(path) : null;
        this.isCut = ClockTraits.isCalendar(buffer.type()) && typing.cutTimes.contains(path);
        this.allowance = allowance;
        this.bytesOfNull = bytesOfNull(buffer.type());
        this.elements = buffer instanceof ListColumnBuffer lists
                ? new JsonValueConverter(lists.elements(), path + "[]", typing, allowance, notices)
                : null;
        this.fields = buffer instanceof RecordColumnBuffer records
                ? new JsonObjectConverter(
                        buffer.type().fields(), records::field, path + ".", typing, allowance, notices)
                : null;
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
    void append(JsonToken token, JsonlTokens tokens) throws IOException {
        if (token == JsonToken.VALUE_NULL) {
            buffer.appendNull();
        } else if (elements != null && token == JsonToken.START_ARRAY) {
            appendList(elements, tokens);
        } else if (fields != null && token == JsonToken.START_OBJECT) {
            fields.append(tokens);
            ((RecordColumnBuffer) buffer).finishRow();
        } else {
            tokens.loadText(token);
            if (!appendPlain(tokens.text, tokens.start, tokens.end)) {
                appendParsed(tokens.text, tokens.start, tokens.end);
            }
        }
    }

    private void appendList(JsonValueConverter element, JsonlTokens tokens) throws IOException {
        for (JsonToken token = tokens.next(); token != JsonToken.END_ARRAY; token = tokens.next()) {
            allowance.left -= element.bytesOfNull;
            if (allowance.left < 0) {
                throw new JsonlLineException(Diagnostic.of(
                                ", column " + Messages.quote(path) + ": the lists of this line take more than "
                                        + MemoryBudget.describe(allowance.share)
                                        + ", a quarter of the memory budget. Raise that, or declare the column as string.")
                        .inColumn(path));
            }
            element.append(token, tokens);
        }
        ((ListColumnBuffer) buffer).finishRow();
    }

    /** Takes the commonest values by the shortest way, and declines the rest. */
    private boolean appendPlain(byte[] text, int start, int end) {
        if (kind == Type.Kind.STRING) {
            ((StringColumnBuffer) buffer).append(text, start, end);
            return true;
        }
        if (kind == Type.Kind.INT64 && start < end) {
            long value = PlainNumbers.parseLong(text, start, end);
            if (value != PlainNumbers.DECLINED) {
                ((LongColumnBuffer) buffer).append(value);
                return true;
            }
        } else if (kind == Type.Kind.FLOAT64 && start < end) {
            double value = PlainNumbers.parseDouble(text, start, end, (byte) '.');
            if (!Double.isNaN(value)) {
                ((DoubleColumnBuffer) buffer).append(value);
                return true;
            }
        }
        return false;
    }

    private void appendParsed(byte[] text, int start, int end) {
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
        boolean isDate = pattern == null
                ? time.parseIso(text, start, end)
                : pattern.parse(new String(text, start, end - start, StandardCharsets.UTF_8), time);
        if (isCut) {
            time.cutToMicroseconds();
        }
        return isDate && appendTime(value);
    }

    private boolean appendEndOfDay(ValueParser value, byte[] text, int start, int end) {
        if (kind != Type.Kind.TIME || !time.parseTimeOfDay(text, start, end) || !ClockTraits.wrapEndOfDay(time)) {
            return false;
        }
        notices.add(Diagnostic.of("Column " + Messages.quote(path) + " ", ClockTraits.END_OF_DAY));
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
