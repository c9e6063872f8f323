package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Tables as text, whose types are guessed or declared. */
final class TextFiles {
    private static final TextMutations CSV = TextMutations.of(
            "\" \"\" , ,, ; \t | \n \r \r\n \\ # sep= NA / : :: T Z + 1,5 1.000 $ % a, \"\n\" 1\n",
            "\"_\" [_] (_) ,_, \n_\n {\"\"a\"\":_}");

    private static final List<UnaryOperator<Csv>> OPTIONS = List.of(
            Csv::keepSpaces,
            Csv::keepEmptyRows,
            Csv::noHeader,
            Csv::noQuotes,
            csv -> csv.escape('\\'),
            csv -> csv.comment('#'),
            csv -> csv.delimiter("::"),
            csv -> csv.skip(1),
            csv -> csv.skipFooter(2),
            csv -> csv.decimal(','),
            csv -> csv.grouping(' '),
            csv -> csv.dateFormat("d/M/y"),
            csv -> csv.encoding(UTF_16LE),
            csv -> csv.blockSize(100).sampleSize(50),
            csv -> csv.badRows(BadRows.skip()),
            csv -> csv.badRows(BadRows.pad()));

    private TextFiles() {}

    static Runnable csv(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.csv");
        DataFrame table = Tables.random(random);
        table.into(CsvSink.to(file).delimiter(pick(random, List.of(",", ",", ";", "\t", "::"))));
        CSV.rewrite(file, random);
        return () -> {
            Csv csv = Csv.read(file);
            while (random.nextBoolean()) {
                csv = pick(random, OPTIONS).apply(csv);
            }
            for (Field field : declared(table, random)) {
                csv = csv.type(field.name(), field.type());
            }
            Tables.use(csv, random);
        };
    }

    static Runnable jsonLines(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.jsonl");
        DataFrame table = Tables.random(random);
        boolean isArray = random.nextInt(3) == 0;
        table.into(isArray ? JsonlSink.to(file).asArray() : JsonlSink.to(file));
        TextMutations.JSON.rewrite(file, random);
        return () -> {
            Jsonl lines = isArray ? Jsonl.read(file).multiline() : Jsonl.read(file);
            for (Field field : declared(table, random)) {
                lines = lines.type(field.name(), field.type());
            }
            // With a new key in each line, the table grows as the square of the file.
            Tables.use(Pipeline.from(lines).head(200), random);
        };
    }

    static List<Field> declared(DataFrame table, Random random) {
        return random.nextInt(3) == 0 ? table.schema().fields() : List.of();
    }
}
