package io.dstream.sources.csv.internal.block;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NullWords;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.sources.internal.union.ExpectedColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of all the files of a source, matched by name in order of first appearance. Immutable. */
public final class CsvColumns {
    public final List<CsvFile> files;
    public final List<String> emptyFiles;
    public final InputSnapshot inputs;
    /** What {@link InputSnapshot#size} gave for them. */
    final long inputBytes;

    public final CsvOptions options;
    public final List<CsvColumnSpec> specs;

    /** For each file, the field that holds each column, or -1. Columns that only later files have are left off. */
    private final IdentityHashMap<CsvFile, int[]> fields = new IdentityHashMap<>();

    public CsvColumns(List<CsvFile> files, List<String> emptyFiles, CsvOptions options) {
        this.files = files;
        this.emptyFiles = emptyFiles;
        this.options = options;
        List<Input> list = new ArrayList<>();
        List<Object> versions = new ArrayList<>();
        Schema names = Schema.of();
        BitSet named = new BitSet();
        CsvFile previous = null;
        int[] mapping = {};
        for (CsvFile file : files) {
            if (previous == null || !previous.names().equals(file.names())) {
                requireExpected(file, options.expected);
                List<Field> all = new ArrayList<>(names.fields());
                mapping = match(file, names, all);
                names = Schema.of(all);
            }
            for (int column = 0; column < mapping.length; column++) {
                named.set(column, named.get(column) || (mapping[column] >= 0 && mapping[column] < file.namedFields()));
            }
            fields.put(file, mapping);
            list.add(file.input());
            versions.add(file.version());
            previous = file;
        }
        inputs = new InputSnapshot(list, versions);
        inputBytes = inputs.size();
        specs = specs(names, named, options);
    }

    /** Fields with no name at the end of the header are left to be judged by their values. */
    private static void requireExpected(CsvFile file, @Nullable Schema expected) {
        if (expected != null) {
            int named = Math.max(file.namedFields(), Math.min(expected.size(), file.width()));
            ExpectedColumns.requireNames(
                    expected, file.names().subList(0, named), file.input().name());
        }
    }

    /** Adds to the list the columns that are new in a file. */
    private static int[] match(CsvFile file, Schema known, List<Field> all) {
        List<Field> fields = new ArrayList<>();
        for (String name : file.names()) {
            fields.add(new Field(name, Type.STRING));
        }
        Schema own = Schema.of(fields);
        int[] mapping = new int[known.size() + own.size()];
        Arrays.fill(mapping, -1);
        for (int field = 0; field < own.size(); field++) {
            int column = known.find(own.field(field).name());
            if (column < 0 || own.find(known.field(column).name()) != field) {
                column = all.size();
                all.add(own.field(field));
            }
            mapping[column] = field;
        }
        return Arrays.copyOf(mapping, all.size());
    }

    private static List<CsvColumnSpec> specs(Schema names, BitSet named, CsvOptions options) {
        Map<Integer, Type> types = byPosition(options.types, names);
        Map<Integer, DatePattern> patterns = byPosition(options.columnDatePatterns, names);
        Map<Integer, List<String>> nullTexts = new HashMap<>();
        for (Map.Entry<String, String> entry : options.columnNullTexts) {
            nullTexts
                    .computeIfAbsent(names.position(entry.getKey()), column -> new ArrayList<>(options.nullTexts))
                    .add(entry.getValue());
        }
        NullWords commonNulls = new NullWords(options.nullTexts);
        List<CsvColumnSpec> specs = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            String name = names.field(column).name();
            Type type = types.get(column);
            boolean ownPattern = patterns.containsKey(column);
            if (ownPattern && type != null && !ClockTraits.isCalendar(type)) {
                throw TextErrors.cannotHaveDateFormat(name, type);
            }
            specs.add(new CsvColumnSpec(
                    column,
                    name,
                    type,
                    nullTexts.containsKey(column) ? new NullWords(nullTexts.get(column)) : commonNulls,
                    ownPattern ? patterns.get(column) : options.datePattern,
                    ownPattern,
                    column > 0 && !named.get(column)));
        }
        return specs;
    }

    private static <V> Map<Integer, V> byPosition(Map<String, V> byName, Schema names) {
        Map<Integer, V> values = new HashMap<>();
        for (Map.Entry<String, V> entry : byName.entrySet()) {
            values.put(names.position(entry.getKey()), entry.getValue());
        }
        return values;
    }

    public int size() {
        return specs.size();
    }

    /** Returns the field that holds a column in a file, or -1 if the file lacks it. */
    public int field(CsvFile file, int column) {
        int[] mapping = fields.get(file);
        return mapping != null && column < mapping.length ? mapping[column] : -1;
    }

    public boolean anySeparatedBy(char separator) {
        for (CsvFile file : files) {
            if (file.dialect().isSeparatedBy(separator)) {
                return true;
            }
        }
        return false;
    }
}
