package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest extends InFolder {
    @BeforeEach
    void writeTable() {
        shell.write("a.csv", "k,v,top speed\nit's,1,7\nb,2,8\n007,3,9\n");
    }

    @Test
    void commentEndsAtALoneCarriageReturn() {
        shell.write("job.txt", "read a.csv\r# Only the number.\rthen count\r");

        assertThat(Script.wordsOf(shell.path("job.txt").toString())).containsExactly("read", "a.csv", "then", "count");
    }

    @Test
    void scriptIsCutAsTheShellWouldCutIt() {
        shell.write("job.txt", "\uFEFF" + """
                #!/usr/bin/env -S dstream --script
                read a\\ b.csv   # It's a comment.
                then filter "k = \\"x\\" or matches(k, '\\d#')" \\
                then mutate 'a =
                    1' ''x#y"" \\$z "\\$z"
                """.replace("\n", "\r\n"));
        assertThat(Script.wordsOf(shell.path("job.txt").toString()))
                .containsExactly(
                        "read",
                        "a b.csv",
                        "then",
                        "filter",
                        "k = \"x\" or matches(k, '\\d#')",
                        "then",
                        "mutate",
                        "a =\n    1",
                        "x#y",
                        "$$z",
                        "$$z");
    }

    @Test
    void scriptStandsAnywhereAndItsOwnValuesAreDefaults() {
        shell.write("job.txt", "--set least=2 --set n=1\nfilter 'v >= $least' then head $n");
        assertPrints("read a.csv then --script job.txt then select v", "v\n2\n");
        assertPrints("--set least=3 read a.csv then --script job.txt then select v", "v\n3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            filter 'k = $x' then select v                  ; it's          ; v 1
            filter 'k = $x' then select v                  ; 007           ; v 3
            filter 'k = $x' then count                     ; b' or 'a'='a  ; rows 0
            filter 'k = $x' then count                     ; k             ; rows 0
            filter "k like '$x%'" then select v            ; it'           ; v 1
            filter 'v-$x=3' then select v                  ; -1            ; v 2
            filter '$x' then count                         ; true          ; rows 3
            aggregate 's = sum("$x")'                      ; top speed     ; s 24
            aggregate --by 'same = k = $x' then head 1     ; k             ; same false
            select $x then tail 1 then rename --snake-case ; top speed     ; top_speed 9
            select '$x as y' then head 1                   ; v             ; y v
            select 'greatest(0,"$x",1) as y' then tail 1   ; top speed     ; y 9
            sort $x:desc then head 1 then select v         ; v             ; v 3
            rename v=${x}_1 then head 1 then select '*_1'  ; then          ; then_1 1
            aggregate "s = '$$x $1 $ ' || $x || count()"   ; $x            ; s $x_$1_$_$x3
            """)
    void valueSuitsItsPlace(String steps, String value, String rows) {
        Shell.Result result = run("read a.csv then " + steps, value);
        assertThat(result.out())
                .as(result.err())
                .isEqualTo(rows.replace(' ', '\n').replace("_$", " $") + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            filter $x                ; v > 1            ; needs a bool
            head $x                  ; --help           ; must be a whole number
            select $x                ; k,v              ; in a list of columns
            select $x                ; *                ; in a list of columns
            select $x                ; v + 1 as y       ; in a list of columns
            select 'v as y' $x       ; upper(k)         ; No column "upper(k)"
            select 'v as y,"$x"'     ; upper(k) as z    ; one word or number
            sort 'abs(v),"$x"'       ; upper(k)         ; one word or number
            count --by $x            ; v + 1            ; one word or number
            sort $x                  ; v:desc           ; one word or number
            rename v=$x              ; w,k=z            ; one word or number
            glm 'v ~ $x'             ; k + v            ; one word or number
            stack $x                 ; [                ; ./[
            stack a.csv --null $x    ; k=b              ; cannot hold =
            stack a.csv --query $x   ; 1 or true        ; in a query
            head $y                  ; 1                ; --set y=VALUE
            head $x                  ; jdbc:postgresql://h/d?password=secret ; is not shown
            """)
    void valueIsNeverCode(String steps, String value, String message) {
        Shell.Result result = run("read a.csv then " + steps, value);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("secret");
    }

    @Test
    void anyTextArrivesUnchanged() {
        List<String> parts = List.of("'", "\"", "\\", "$x", "$$", " ", "\n", ",", ")", "é", "then", "--", "{}");
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 40; round++) {
            StringBuilder value = new StringBuilder();
            random.ints(6, 0, parts.size()).forEach(index -> value.append(parts.get(index)));
            String hex = HexFormat.of().formatHex(value.toString().getBytes(StandardCharsets.UTF_8));
            String line = "read a.csv then filter \"to_hex($x::blob) = '%s' and '<$x>' = '<' || $x || '>'\" then count";
            assertThat(run(line.formatted(hex), value.toString()).out()).isEqualTo("rows\n3\n");
        }
    }

    @Test
    void dollarIsPlainWithoutEitherOption() {
        assertPrints("read a.csv then aggregate \"s = '$x$$' || count()\"", "s\n$x$$3\n");
    }

    @Test
    void faultsOfAScriptAreTold() {
        shell.write("open.txt", "read a.csv\nthen filter 'v > 1\nthen head\n");
        shell.write("nested.txt", "--script open.txt");
        assertFails("--script open.txt", "open.txt, line 2: a ' is never closed");
        assertFails("--script nested.txt", "cannot use --script");
        assertFails("--script absent.txt", "absent.txt");
        assertFails("read a.csv --script", "--script needs FILE");
        assertFails("read a.csv --set 1", "--set needs NAME=VALUE");
    }

    private Shell.Result run(String line, String value) {
        List<String> arguments = new ArrayList<>(shell.arguments(line));
        arguments.add("--set=x=" + value);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(arguments, InputStream.nullInputStream(), out, err);
        return new Shell.Result(status, shell.text(out), shell.text(err));
    }
}
