package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.Main;
import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends InFolder {
    private static final String TABLE = "k,v\n1,0.5\n1,\n2,4.0\n";

    @Test
    void savedFileKeepsTypesAndSegments() {
        shell.write("a.csv", TABLE);

        assertPrints("read a.csv --type k=uint8 then segment k then write a.dstream", "");

        assertPrints("read a.dstream", TABLE);
        assertPrints("read a.dstream then schema", "name,type\nk,uint8\nv,float64\n");
        assertPrints("read a.dstream then aggregate 'n = count()'", "k,n\n1,2\n2,1\n");
        assertThat(shell.run("read a.csv then compare a.dstream").status()).isZero();
    }

    @Test
    void savedFilesReadAsOneStream() {
        shell.write("a.csv", TABLE);
        assertPrints("read a.csv then head 1 then write a.dstream", "");
        assertPrints("read a.csv then filter 'k = 2' then write b.dstream", "");

        assertPrints(
                "read *.dstream --source-column f then filter 'k > 0'", "k,v,f\n1,0.5,a.dstream\n2,4.0,b.dstream\n");
    }

    @Test
    void formatOptionOverridesTheExtension() {
        shell.write("a.csv", TABLE);

        assertPrints("read a.csv then write b.txt --format dstream", "");

        assertPrints("read b.txt --format dstream", TABLE);
        assertFails("read a.csv --format dstream", "a.csv is not a dstream file");
    }

    @Test
    void folderWithDtypesIsBcols() {
        shell.write("a.csv", TABLE);
        Path table = shell.path("table");

        assertPrints("read a.csv then write " + table + " --format bcols --snappy", "");

        assertThat(table.resolve("k.bin.sz")).exists();
        assertPrints("read " + table, "k,v\n1,0.5\n1,\n2,4.0\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            read a.dstream --type k=int8                    | --type does not apply to the dstream format
            read a.dstream --null x                         | --null does not apply
            read a.bcols --all-text                         | --all-text does not apply to the bcols format
            read a.csv --query x                            | --query does not apply to files
            read jdbc:none:x --skip 1 --query x             | --skip does not apply to a database
            read jdbc:none:x                                | --query
            read a.csv then write jdbc:none:x               | --table
            read a.csv then write b.csv --table t           | --table does not apply to a file
            read a.csv then write b.csv --format csv.gz     | whose name gives its compression
            read a.csv then write - --partition-by k        | --partition-by does not apply to stdout
            read a.csv then write b.csv --partition-by k,v  | leaves none
            read a.dstream a.csv                            | one format
            read a.dstream.gz                               | already compressed
            read - --format dstream                         | need a file
            read - --format csv.zip                         | csv.gz
            read - --format csv.gz                          | Cannot read stdin
            read a.csv then write - --format dstream        | need a file
            read a.csv then write b.dstream --spreadsheet   | --spreadsheet does not apply
            read a.csv then write b.csv --snappy            | --snappy does not apply
            """)
    void whatAFormatCannotDoIsRefused(String line, String message) {
        shell.write("a.csv", TABLE);

        assertFails(line, message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "csv",
                "tsv.gz",
                "jsonl",
                "ndjson.zst",
                "json",
                "parquet",
                "arrow",
                "arrows",
                "dstream",
                "bcols",
                "packed"
            })
    void everyFormatMakesFilesAndPartitions(String extension) {
        String table = "k,v\n1.0,0.5\n2.0,4.0\n";
        shell.write("a.csv", table);
        String file = extension.matches("csv|tsv.gz|dstream|bcols|parquet")
                ? "b." + extension
                : shell.path("b." + extension).toString();
        Path parts = shell.path("parts");

        assertPrints("read a.csv then write " + file, "");
        assertPrints("read " + file + " --chunk-size 1", table);
        assertPrints("read a.csv then stack " + file + " then count", "rows\n4\n");
        assertPrints(
                "read " + file + " " + file + " --source-column f then filter 'k = 1' then select f",
                "f\n" + ("b." + extension + "\n").repeat(2));

        assertPrints("read a.csv then write " + parts + " --partition-by k --format " + extension, "");
        assertPrints("read " + parts, table);
        assertPrints(
                "read " + parts + " --source-column f then filter 'k = 2'",
                "k,v,f\n2.0,4.0,parts/k=2.0/part-0." + extension + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "arrow"})
    void pipesCarryMoreThanCsv(String format) {
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Main.run(
                Shell.words("read - then write - --format " + format),
                new ByteArrayInputStream(TABLE.getBytes(StandardCharsets.UTF_8)),
                pipe,
                out);
        Main.run(Shell.words("read - --format " + format), new ByteArrayInputStream(pipe.toByteArray()), out, out);

        assertThat(shell.text(pipe)).isNotEqualTo(TABLE);
        assertThat(shell.text(out)).isEqualTo(TABLE);
    }

    @Test
    void declaredTypeBeatsThatWhichAFolderNotes() {
        shell.write("a.csv", TABLE);
        assertPrints("read a.csv then write parts.csv --partition-by k", "");

        assertPrints("read parts.csv --type v=float32 then schema", "name,type\nk,int64\nv,float32\n");
    }

    @Test
    void stdinMayBeCompressed() throws IOException {
        ByteArrayOutputStream stdin = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(stdin)) {
            gzip.write(TABLE.getBytes(StandardCharsets.UTF_8));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Main.run(Shell.words("read - --format csv.gz"), new ByteArrayInputStream(stdin.toByteArray()), out, out);

        assertThat(shell.text(out)).isEqualTo(TABLE);
    }
}
