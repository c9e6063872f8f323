package io.dstream.stats.internal.encode.fit;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.TypeException;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.EncodingRule.Fitted;
import io.dstream.stats.internal.encode.FittedLevels;
import io.dstream.stats.internal.encode.ImputeRule;
import io.dstream.stats.internal.encode.LabelRule;
import io.dstream.stats.internal.encode.LookupRule;
import io.dstream.stats.internal.encode.OneHotRule;
import io.dstream.stats.internal.encode.fit.EncoderSpec.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the rows of each level of one column, and makes its rule of them. */
final class LevelCounter {
    private static final int MAX_ONE_HOT = 1000;

    /** What a level takes besides its key and its text: its count, and a string and a value in the rule. */
    private static final int BYTES_PER_LEVEL = 80;

    private static final int BYTES_PER_FOLD = 24;

    private final Field field;
    private final int position;
    private final EncoderSpec encoder;
    private final @Nullable TargetStatistics rates;
    private final KeyEncoder keys;
    private final KeyHashTable table;
    private final ColumnBuffer values;
    private long[] counts = {};
    private long valueBytes;

    LevelCounter(Schema schema, int position, EncoderSpec encoder, @Nullable TargetReader target, Run run) {
        this.field = schema.field(position);
        if (field.type().isNested()) {
            throw new TypeException(Diagnostic.of(Messages.quote(field.name()) + " is "
                            + field.type().withArticle() + ", which cannot be encoded. Ungroup it first.")
                    .inColumn(field.name()));
        }
        this.position = position;
        this.encoder = encoder;
        this.rates = target == null ? null : new TargetStatistics(target, encoder);
        this.keys = KeyEncoder.of(position);
        this.table = new KeyHashTable(run);
        this.values = ColumnBuffer.of(field.type());
    }

    void add(Chunk chunk) {
        int[] numbers = table.add(keys.encode(chunk));
        if (encoder.kind() == Kind.ONE_HOT && encoder.amount() == 0 && table.size() > MAX_ONE_HOT) {
            throw new DataException(Diagnostic.of(
                            Messages.quote(field.name()) + " has more than " + MAX_ONE_HOT
                                    + " levels, too many for a column each. Keep the most frequent, as in one-hot:50, or use frequency.")
                    .inColumn(field.name()));
        }
        Column column = chunk.column(position);
        for (int row = 0; values.size() < table.size(); row++) {
            if (numbers[row] == values.size()) {
                values.append(column, row, row + 1);
                valueBytes += column.byteSize(row, row + 1);
            }
        }
        counts = counts.length < table.size() ? Arrays.copyOf(counts, table.size() + table.size() / 2) : counts;
        count(numbers, chunk.size());
        if (rates != null) {
            rates.add(numbers, table.size(), chunk.size());
        }
    }

    private void count(int[] numbers, int size) {
        for (int row = 0; row < size; row++) {
            counts[numbers[row]]++;
        }
    }

    long bytes() {
        long perLevel = BYTES_PER_LEVEL + (rates == null ? 0 : (long) BYTES_PER_FOLD * rates.folds());
        return table.bytes() + 2 * valueBytes + table.size() * perLevel;
    }

    Fitted fit() {
        if (table.size() == 0) {
            throw LevelEncoderFitter.noValues(field.name());
        }
        Column all = values.column();
        KeyEncoder order = KeyEncoder.of(0).encode(Chunk.of(Schema.of(field), all));
        Comparator<Integer> byValue = (left, right) -> order.compare(left, order, right);
        Comparator<Integer> commonestFirst =
                Comparator.<Integer>comparingLong(number -> -counts[number]).thenComparing(byValue);
        Stream<Integer> numbers = IntStream.range(0, all.size()).boxed();
        Stream<Integer> chosen = switch (encoder.kind()) {
            case LABEL -> numbers.filter(number -> !all.isNull(number));
            case IMPUTE_MODE -> numbers.filter(number -> !isMissing(all, number)).min(commonestFirst).stream();
            case ONE_HOT ->
                encoder.amount() == 0 ? numbers : numbers.sorted(commonestFirst).limit((long) encoder.amount());
            default -> numbers;
        };
        return rule(chosen.sorted(byValue).mapToInt(Integer::intValue).toArray());
    }

    private static boolean isMissing(Column column, int row) {
        return column.isNull(row) || (column instanceof DoubleColumn floats && Double.isNaN(floats.raw(row)));
    }

    private Fitted rule(int[] numbers) {
        String column = field.name();
        FittedLevels levels = levels(numbers);
        if (levels.size() == 0) {
            throw LevelEncoderFitter.noValues(column);
        }
        if (rates != null) {
            return rates.fit(column, levels, numbers);
        }
        return new Fitted(
                switch (encoder.kind()) {
                    case LABEL -> new LabelRule(column, levels);
                    case ONE_HOT -> new OneHotRule(column, levels, encoder.amount() > 0);
                    case IMPUTE_MODE ->
                        new ImputeRule(column, field.type(), levels.texts().get(0));
                    default -> new LookupRule(column, LookupRule.FREQUENCY, levels, shares(numbers), 1);
                });
    }

    private FittedLevels levels(int[] numbers) {
        StringColumn printed = new ColumnPrinter(field.type()).print(values.column());
        List<String> texts = Arrays.stream(numbers)
                .filter(number -> !printed.isNull(number))
                .mapToObj(number -> Objects.requireNonNull(printed.get(number)))
                .toList();
        return new FittedLevels(field.type(), texts, texts.size() < numbers.length);
    }

    /** Returns the share of the rows for each level, and then 0 for unseen ones. */
    private double[] shares(int[] numbers) {
        double rows = (double) Arrays.stream(counts).sum();
        double[] shares = Arrays.stream(numbers)
                .mapToDouble(number -> (double) counts[number] / rows)
                .toArray();
        return Arrays.copyOf(shares, numbers.length + 1);
    }
}
