package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.window.Over;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selectors, assignments that are repeated for each column, and snake case. */
class ManyColumnsTest {
    private static final String READINGS = "k,a,b\n1,1,3\n2,2,2\n1,6,2\n";

    private final Pipeline wide =
            Mode.all().get(0).csv("id,No.,t_in,t_out,T_max,day,x*,x1,ok\n1,a,1.5,2,3.5,2026-01-01,p,q,true\n");

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            t_*              ; t_in t_out
            *_MAX            ; T_max
            t*_*t            ; t_out
            t_??             ; t_in
            x*               ; x*
            /^.{1,2}$/       ; id x* x1 ok
            /(?i)^t_/,id     ; t_in t_out T_max id
            t_out..day       ; t_out T_max day
            No...t_in        ; No. t_in
            ..No.,x1..       ; id No. x1 ok
            :number          ; id t_in t_out T_max
            :float,:temporal ; t_in T_max day
            :varchar         ; No. x* x1
            :number,!id,!T*  ; t_in t_out
            !:string,!t_*    ; id T_max day ok
            :number,ID       ; t_in t_out T_max id
            t_*,:integer     ; t_in t_out id
            """)
    void selectorPicksColumns(String list, String expected) {
        List<String> names = List.of(expected.split(" "));
        assertThat(wide.select(list).schema().names()).isEqualTo(names);
        assertThat(wide.aggregate(List.of(list)).schema().names()).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            u_*       ; No column matches "u_*"
            :list     ; No column matches ":list"
            :numbr    ; :number
            day..id   ; runs backward
            id..dya   ; Did you mean "day"
            /(/       ; not a regular expression
            !*        ; leaves no column
            !colour   ; No column "colour"
            """)
    void selectorThatPicksNothingIsRefused(String list, String message) {
        assertThatThrownBy(() -> wide.distinct(list).schema())
                .isInstanceOf(PlanException.class)
                .hasMessageContaining(message);
    }

    @Test
    void keysOfGroupsMayStillBeFormulas() {
        assertRows(
                Mode.all().get(0).csv(READINGS).aggregate(List.of("a*b", "2*k", "k::text", "a as c")),
                "a*b,2*k,k::text,c\n3,2,1,1\n4,4,2,2\n12,2,1,6\n");
    }

    @EveryMode
    void keysOfSortsAndPivotsTakeSelectors(Mode mode) {
        assertRows(mode.csv(READINGS).sort("b..:desc", "/a/:desc"), "k,a,b\n1,1,3\n1,6,2\n2,2,2\n");
        assertRows(
                mode.csv("day,name,v\n2026-01-01,x,p\n2026-01-01,y,q\n").pivot(Pivot.of(List.of("/[nu]/"), "v")),
                "day,x,y\n2026-01-01,p,q\n");
    }

    @EveryMode
    void selectorPairsTheKeysOfAJoinByName(Mode mode) {
        assertRows(
                mode.csv("k1,k2\n1,2\n").join(mode.csv("k2,k1,kind\n2,1,right\n1,2,crossed\n"), "k*"),
                "k1,k2,kind\n1,2,right\n");
    }

    @Test
    void typeOfAnUnreadColumnIsThatOfTheWholeFile(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("a.csv"), "a,b,c\n" + "1,2,\n".repeat(300_000) + "1,x,3\n");
        Path jsonl = Files.writeString(
                folder.resolve("a.jsonl"),
                "{\"a\":1,\"b\":2,\"c\":null}\n".repeat(100_000) + "{\"a\":1,\"b\":2,\"c\":3}\n");

        assertRows(Pipeline.from(Csv.read(csv)).drop(":number,!a").tail(1), "a,b\n1,x\n");
        assertRows(Pipeline.from(Csv.read(csv)).select(":number").aggregate("s = sum(c)"), "s\n3\n");
        assertRows(Pipeline.from(Jsonl.read(jsonl)).aggregate("{} = max({})").each(":number"), "a,b,c\n1,2,3\n");
    }

    @EveryMode
    void copiesOfAnAssignmentDoNotSeeEachOther(Mode mode) {
        assertRows(
                mode.csv(READINGS).mutate("{} = {} / (a + b)", "c = a").each("a..b"),
                "k,a,b,c\n1,0.25,0.75,0.25\n2,0.5,0.5,0.5\n1,0.75,0.25,0.75\n");
        assertRows(
                mode.csv(READINGS)
                        .window(Over.group().by("k"), "{} = {} - max(a)")
                        .each(":number"),
                "k,a,b\n1,-5,-3\n2,0,0\n1,0,-4\n");
    }

    @EveryMode
    void keysAreLeftOutUnlessNamed(Mode mode) {
        assertRows(
                mode.csv(READINGS)
                        .aggregate(List.of("k"), "n = count()", "{} = sum({})", "max({})")
                        .each("*"),
                "k,n,a,b,max(a),max(b)\n1,2,7,5,6,3\n2,1,2,2,2,2\n");
        assertRows(mode.csv(READINGS).segment("k").aggregate("n_{} = count({})").each("k"), "k,n_k\n1,1\n2,1\n1,1\n");
        assertRows(
                mode.csv("t,v\n2026-01-01,1\n2026-01-01,2\n")
                        .resample(Resampling.of("t", "1d"), "{} = sum({})")
                        .each("*"),
                "t,v\n2026-01-01,3\n");
    }

    @Test
    void nameOfAColumnIsNeverParsed() {
        Pipeline odd = table("a + b", "\"it's\"", "{}", "$1").mutate("{}_next = {} + 1", "\"{} text\" = '{}'");
        DataFrame result = odd.each("*").memCopy();
        assertThat(result.column("a + b_next")).hasToString("int64[2]");
        assertThat(result.column("\"it's\"_next")).hasToString("int64[2]");
        assertThat(result.column("$1 text")).hasToString("string[{}]");
    }

    @Test
    void repeatedStepIsPlannedAsIfWrittenOut() {
        Pipeline repeated =
                table("a", "b").mutate("{}", Expr.col("{}").negate()).each("*");
        assertThat(repeated.explain())
                .isEqualTo(table("a", "b").mutate("a = -a", "b = -b").explain());
    }

    @Test
    void stepThatIsPlannedAloneDropsItsDrafts() {
        Pipeline input = table("a", "b");
        assertThat(input.mutate("{} = a + b")
                        .each("*")
                        .steps()
                        .list()
                        .get(0)
                        .plan(input.schema())
                        .schema())
                .isEqualTo(input.schema());
    }

    @Test
    void misuseOfEachIsRefused() {
        Pipeline input = table("x", "y");
        assertThatThrownBy(() -> input.head(1).each("*")).hasMessageContaining("must directly follow");
        assertThatThrownBy(() -> input.mutate("z = 1").each("*")).hasMessageContaining("needs {}");
        assertThatThrownBy(() -> input.mutate("z = {}").each("*")).hasMessageContaining("Put {} in that name");
        assertThatThrownBy(() -> input.mutate("{} = list_map(split('1', ','), x -> {})")
                        .each("*")
                        .schema())
                .hasMessageContaining("would hide the column");
    }

    @Test
    void namesBecomeSnakeCase() {
        Pipeline messy = table(
                " Site  Name ",
                "tempIn",
                "HTTPCode",
                "userIDs",
                "Price ($)",
                "CO2Level",
                "Driver's Größe",
                "q1",
                "%",
                "売上 高");
        assertThat(messy.renameToSnakeCase().schema().names())
                .containsExactly(
                        "site_name",
                        "temp_in",
                        "http_code",
                        "user_ids",
                        "price",
                        "co2_level",
                        "drivers_größe",
                        "q1",
                        "%",
                        "売上_高");
        assertThatThrownBy(() -> table("a b", "aB").renameToSnakeCase().schema())
                .hasMessageContaining("Two columns would be called \"a_b\"");
    }

    private static Pipeline table(String... names) {
        FrameBuilder frame = DataFrame.builder();
        for (String name : names) {
            frame.add(name, new long[] {1});
        }
        return Pipeline.from(frame.build());
    }
}
