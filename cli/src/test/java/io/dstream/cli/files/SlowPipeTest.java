package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.Main;
import io.dstream.cli.fixture.InFolder;
import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlowPipeTest extends InFolder {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    /** What had been printed each time that the command came to wait for more. */
    private final List<String> printedAtWaits = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--all-text",
                "--type k=string,v=int64",
                "--schema s.csv then filter 'v > 0'",
                "--schema s.csv then assert 'v > 0' --unique v then tee copy.csv",
                "--all-text then head 100"
            })
    void eachWholeRowIsPrintedBeforeTheNextIsAwaited(String rest) {
        shell.write("s.csv", "name,type\nk,string\nv,int64\n");

        run("read - " + rest, "k,v\n", "a,1\n", "b,2\n\"c", "\n", "d\",3\n", "e,4");

        assertThat(printedAtWaits)
                .containsExactly(
                        "",
                        "",
                        "k,v\na,1\n",
                        "k,v\na,1\nb,2\n",
                        "k,v\na,1\nb,2\n",
                        "k,v\na,1\nb,2\n\"c\nd\",3\n",
                        "k,v\na,1\nb,2\n\"c\nd\",3\n");
        assertThat(shell.text(out)).endsWith("d\",3\ne,4\n");
    }

    @Test
    void soAreOneColumnAndJsonLines() {
        shell.write("s.csv", "name,type\nv,string\n");

        run("read - --schema s.csv", "v\na\n", "b\n");
        assertThat(printedAtWaits).containsExactly("", "v\na\n", "v\na\nb\n");

        run("read - --format jsonl --schema s.csv", "{\"v\":\"a\"}\n", "{\"v\":", "\"b\"}\n");
        assertThat(printedAtWaits).containsExactly("", "v\na\n", "v\na\n", "v\na\nb\n");
    }

    @Test
    void soArePlainLines() {
        run("read - --format lines", "tea\n", "urn\n");

        assertThat(printedAtWaits).containsExactly("", "line\ntea\n", "line\ntea\nurn\n");
    }

    @Test
    void headWaitsForNoMoreThanItsRows() {
        run("read - --all-text then head 2", "a\n1\n2\n3\n", "4\n");

        assertThat(printedAtWaits).hasSize(1);
        assertThat(shell.text(out)).isEqualTo("a\n1\n2\n");
    }

    @Test
    void aBurstOfManyBlocksIsPrintedWhole() {
        String burst = "k,v\n" + "abcdefgh,1\n".repeat(300_000);

        run("read - --all-text --threads 4", burst + "x", "y,2\n");

        assertThat(printedAtWaits.get(1).length()).isEqualTo(burst.length());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--type k=string"})
    void typesThatAreNotDeclaredStillFitAllRows(String options) {
        run("read - " + options, "k,v\na,1\nb,2\n", "c,2.5\n");

        assertThat(shell.text(out)).isEqualTo("k,v\na,1.0\nb,2.0\nc,2.5\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "|\uFEFFk;v<~é;1<~\"a<~\"\"b\";2<~<~c;3",
                "|k,v~a,1~b,2~Total,3~",
                "|Sales~~k,v~a,1~b,2~",
                "--header|k~a~~~b~~c~~",
                "--skip 2 --skip-footer 1|x~y~k,v~a,1~b,2~the end~",
                "--no-header --bad-rows skip|a,1~b,2~c,3~d,4~e,5,6~f,7~",
                "--comment # --line-column n|# note~k,v~a,1~# more~b,2~"
            })
    void whereAPipePausesChangesNoRow(String options, String spelt) {
        String text = spelt.replace('~', '\n').replace('<', '\r');
        String rest = " --all-text " + Objects.toString(options, "");
        shell.write("a.csv", text);
        String expected = shell.run("read a.csv" + rest).out();
        assertThat(expected.lines()).hasSizeGreaterThan(2);
        Random random = new Random(1);

        for (int round = 0; round < 4; round++) {
            List<String> pieces = new ArrayList<>();
            for (int from = 0, to; from < text.length(); from = to) {
                to = Math.min(text.length(), from + 2 + random.nextInt(8));
                pieces.add(text.substring(from, to));
            }
            run("read -" + rest, pieces.toArray(String[]::new));

            assertThat(shell.text(out)).as(pieces.toString()).isEqualTo(expected);
        }
    }

    /** Runs a line on a pipe whose next piece comes only once the command waits for it. */
    private void run(String line, String... pieces) {
        out.reset();
        printedAtWaits.clear();
        Iterator<String> later = List.of(pieces).iterator();
        InputStream pipe = new BulkInputStream() {
            private InputStream piece = InputStream.nullInputStream();

            @Override
            public int available() throws IOException {
                return piece.available();
            }

            @Override
            protected int readSome(byte[] bytes, int start, int length) throws IOException {
                if (available() == 0) {
                    printedAtWaits.add(shell.text(out));
                    piece = new ByteArrayInputStream(
                            (later.hasNext() ? later.next() : "").getBytes(StandardCharsets.UTF_8));
                }
                return piece.read(bytes, start, length);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(Main.run(shell.arguments(line), pipe, out, err))
                .as(shell.text(err))
                .isZero();
    }
}
