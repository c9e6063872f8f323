package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.transforms.Pipeline;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Valid tables to start from, and the use that is made of what a parser accepts. */
final class Tables {
    /** With one thread, the work and the allocation of that thread are those of the parser. */
    static final Settings SETTINGS =
            Settings.defaults().withThreads(1).withMemory(16 << 20).withNotices(notice -> {});

    /** A few bytes can rightly hold billions of rows. */
    private static final int MOST_ROWS = 40_000;

    private static final List<Kind> KINDS = """
            i    | int64                | 1 | 2 | -7 | 9223372036854775807 | -9223372036854775808
            k    | uint8                | 0 | 1 | 2 | 255
            u    | uint64               | 3 | 18446744073709551615
            x    | float64              | 0.5 | -12.25 | 1e308 | NaN | 5e-324
            f    | float32              | 1.5 | -0.0 | 0.1
            b    | bool                 | true | false
            s    | string               | a | it's, "so" | Größe 😀 | 12 | 31/12/2026 | aaaaaaaaaaaaaaaa
            raw  | binary               | a | bcd
            d    | decimal(9,2)         | 1.50 | -9999999.99
            wide | decimal(38,5)        | 0.00001 | 999999999999999999999999999999999
            day  | date                 | 2026-01-31 | 0001-01-01 | 9999-12-31
            t    | time                 | 00:00:00 | 23:59:59.999999
            ts   | timestamp            | 2026-03-29T02:30:00 | 1969-12-31T23:59:59.5
            at   | instant(ns)          | 2026-10-25T00:30:00Z | 2262-01-01T00:00:00.000000001Z
            wait | duration             | PT1H30M | -PT0.5S
            xs   | list<int64>          | [] | [1,null,3] | [5,5,5,5,5,5,5,5,5]
            r    | record<a: string, b: list<float64>> | {"a":"x","b":[1.5]} | {"a":null,"b":[]}
            rs   | list<record<a: string>> | [{"a":"x"},null] | [{"a":"yz"},{"a":"yz"}]
            """.lines().map(Kind::parse).toList();

    /** Has every column. */
    static final DataFrame ALL = table(KINDS, 12, new Random(1));

    private Tables() {}

    private record Kind(Field field, List<String> values) {
        static Kind parse(String line) {
            List<String> cells = List.of(line.split(" *\\| *", -1));
            return new Kind(new Field(cells.get(0), Type.parse(cells.get(1))), cells.subList(2, cells.size()));
        }
    }

    static DataFrame random(Random random) {
        return random(type -> true, random);
    }

    /** Returns a few columns, so that a change is likely to matter. */
    static DataFrame random(Predicate<Type> isAllowed, Random random) {
        List<Kind> kinds = new ArrayList<>(KINDS);
        kinds.removeIf(kind -> !isAllowed.test(kind.field().type()));
        Collections.shuffle(kinds, random);
        return table(kinds.subList(0, 1 + random.nextInt(3)), 1 + random.nextInt(1 << random.nextInt(8)), random);
    }

    private static DataFrame table(List<Kind> kinds, int rows, Random random) {
        FrameBuilder table = DataFrame.builder();
        for (Kind kind : kinds) {
            Object[] texts = new Object[rows];
            int meanRun = random.nextBoolean() || rows < 20 ? 1 : 30;
            for (int row = 0; row < rows; row++) {
                boolean changes = row == 0 || random.nextInt(meanRun) == 0;
                texts[row] = !changes ? texts[row - 1] : random.nextInt(8) == 0 ? null : pick(random, kind.values());
            }
            table.add(kind.field().name(), Column.of(Type.STRING, texts));
        }
        Pipeline typed = Pipeline.from(table.build()).with(SETTINGS);
        for (Kind kind : kinds) {
            typed = typed.convert(kind.field().name(), kind.field().type());
        }
        return typed.memCopy();
    }

    /** Touches every value, since a reader may hand on a bad one that fails only in the next step. */
    static void use(Source table, Random random) {
        Pipeline rows = Pipeline.from(table).with(SETTINGS).head(MOST_ROWS);
        OutputStream nowhere = OutputStream.nullOutputStream();
        switch (random.nextInt(4)) {
            case 0 -> rows.memCopy();
            case 1 -> rows.distinct().into(CsvSink.to(nowhere, "the output"));
            case 2 -> rows.into(JsonlSink.to(nowhere, "the output"));
            default -> rows.into(CsvSink.to(nowhere, "the output"));
        }
    }
}
