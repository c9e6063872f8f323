package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Remedy;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.formula.Variable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a variable that has levels. A level is known by its text, so the column may have another type in new data. */
public final class LevelReader extends VariableReader {
    private static final Pattern LOOKS_LIKE_NUMBER = Pattern.compile("[^\\p{L}0-9]*+[0-9]\\P{L}*+");

    private static final String BOUND = "\\p{Sc}?-?[0-9][0-9.,]*+%?";

    /** A range such as {@code 18-24} or {@code (0, 5]}, or one that is open, such as {@code 65+} or {@code <18}. */
    private static final Pattern BAND =
            Pattern.compile("# *(\\p{Pd}|~) *#|#\\+|[<>\\u2264\\u2265]=? *#|[\\[(].+[,;].+[\\])]".replace("#", BOUND));

    /** So few counts may end in a band, as 0, 1, 2 and 3+ do. More are measurements, of which some are beyond a limit. */
    private static final int FEW_COUNTS = 12;

    private static final Schema KEY = Schema.of(new Field("level", Type.STRING));

    /** Null has the number 0, and each level one more than its own. */
    private final KeyHashTable table = new KeyHashTable();

    private final KeyEncoder keys = KeyEncoder.of(0);
    private final List<String> levels = new ArrayList<>();
    private final StringColumnBuffer spelt = new StringColumnBuffer();
    private final @Nullable List<String> fitted;
    private final boolean skipsUnseen;
    private final ColumnPrinter printer;

    /** The first value of each level, by which those that are not text are sorted. */
    private final ColumnBuffer samples;

    /** Takes the levels of a fitted design, or else learns them. It may take a level that was not fitted for a missing value. */
    LevelReader(Variable variable, Schema schema, @Nullable List<String> fitted, boolean skipsUnseen) {
        super(variable, variable.evaluator(schema));
        this.fitted = fitted;
        this.skipsUnseen = skipsUnseen;
        this.printer = new ColumnPrinter(evaluator.field().type());
        this.samples = ColumnBuffer.of(evaluator.field().type());
        spelt.appendNull();
        if (fitted != null) {
            levels.addAll(fitted);
            fitted.forEach(spelt::append);
        }
        number(spelt.column());
    }

    @Override
    void convert(Column column, double[] out) {
        StringColumn printed = column.type().equals(Type.STRING) ? column.asStrings() : printer.print(column);
        StringColumn texts = column instanceof DoubleColumn floats ? asLevels(floats, printed) : printed;
        int[] numbers = skipsUnseen ? table.find(keys.encode(Chunk.of(KEY, texts))) : number(texts);
        for (int row = 0; row < column.size(); row++) {
            if (numbers[row] > levels.size()) {
                learn(texts.text(row), column, row);
            }
            out[row] = numbers[row] <= 0 ? Double.NaN : numbers[row] - 1;
        }
    }

    private int[] number(StringColumn texts) {
        return table.add(keys.encode(Chunk.of(KEY, texts)));
    }

    /** A whole float is the same level as the integer, -0.0 is 0, and NaN is missing. */
    private StringColumn asLevels(DoubleColumn floats, StringColumn printed) {
        byte[] bytes = printed.bytes();
        spelt.clear();
        for (int row = 0; row < floats.size(); row++) {
            int end = printed.end(row);
            if (floats.isNull(row) || Double.isNaN(floats.raw(row))) {
                spelt.appendNull();
            } else if (bytes[end - 2] == '.' && bytes[end - 1] == '0') {
                spelt.append(bytes, floats.raw(row) == 0 ? end - 3 : printed.start(row), end - 2);
            } else {
                spelt.append(bytes, printed.start(row), end);
            }
        }
        return spelt.column();
    }

    private void learn(String text, Column column, int row) {
        if (fitted != null) {
            throw new RowException(
                    row,
                    Diagnostic.of(
                                    Messages.quote(variable.label()) + ": "
                                            + Messages.quote(text)
                                            + " is a level that the fit never saw. Leave such rows out, fit again, or predict with ",
                                    new Remedy("unseen", "--unseen null", "nullForUnseenLevels()"),
                                    ". The levels are: " + Messages.list(fitted) + ".")
                            .inColumn(variable.label()));
        }
        if (levels.size() == Design.MAX_COLUMNS) {
            throw new TypeException(
                    Messages.quote(variable.label()) + " has more than " + Design.MAX_COLUMNS
                            + " levels, and each needs a column. Leave it out, or encode it first.",
                    evaluator.field());
        }
        if (!(column instanceof StringColumn)) {
            samples.append(column, row, row + 1);
        }
        levels.add(text);
    }

    /** Returns the numbers of all levels that were read. */
    BitSet all() {
        BitSet all = new BitSet();
        all.set(0, levels.size());
        return all;
    }

    /** Returns the numbers of some levels in the order of a design: the reference, and then the others sorted. */
    public int[] inOrder(BitSet used) {
        List<Integer> order =
                new ArrayList<>(used.stream().boxed().sorted(valueOrder()).toList());
        List<String> texts = order.stream().map(levels::get).toList();
        refuseNumbersReadAsText(texts);
        String reference = variable.reference();
        if (reference != null) {
            int index = texts.indexOf(reference);
            if (index < 0) {
                throw new DataException(Diagnostic.of(
                                "The reference of " + Messages.quote(variable.label()) + " is in no row that is used. ",
                                Messages.unknown("level", reference, texts))
                        .inColumn(variable.label()));
            }
            order.add(0, order.remove(index));
        }
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Returns the texts of levels. */
    public List<String> texts(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(levels::get).toList();
    }

    private Comparator<Integer> valueOrder() {
        Column values = samples.column();
        if (values instanceof LongColumn longs) {
            long flip = longs.type().equals(Type.UINT64) ? Long.MIN_VALUE : 0;
            return Comparator.comparingLong(level -> longs.raw(level) ^ flip);
        }
        return values instanceof DoubleColumn doubles
                ? Comparator.comparingDouble(doubles::raw)
                : Comparator.comparing(
                        level -> levels.get(level).getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);
    }

    /** One odd value in a column of numbers would otherwise give a model with a term for each number. */
    private void refuseNumbersReadAsText(List<String> texts) {
        Field field = evaluator.field();
        List<String> others =
                texts.stream().filter(BAND.asMatchPredicate().negate()).toList();
        long numbers =
                others.stream().filter(LOOKS_LIKE_NUMBER.asMatchPredicate()).count();
        boolean areCounts = others.size() < texts.size()
                && texts.size() <= FEW_COUNTS
                && others.stream().allMatch(text -> text.matches("[0-9]{1,2}"));
        if (!variable.isFactor() && !field.remark().isEmpty() && 2 * numbers > texts.size() && !areCounts) {
            throw new TypeException(
                    Messages.quote(variable.label()) + " is text, but most of its values look like numbers."
                            + " Read it as numbers, or write factor(x) if they are categories.",
                    field);
        }
    }
}
