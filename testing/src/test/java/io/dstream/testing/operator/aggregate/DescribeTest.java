package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.SharedData;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DescribeTest {
    private static final int NIST_HEADER_LINES = 60;

    @EveryMode
    void eachColumnGetsTheStatisticsOfItsType(Mode mode) {
        Pipeline rows = mode.csv("""
                n,x,s,d,b
                1,NaN,żółw,2026-01-02,true
                3,-Inf,"",,true
                ,1.5,b,2026-01-01,true
                5,NaN,,,
                """);

        assertRows(rows.segment("s").describe(), """
                name,type,count,nulls,mean,sd,min,max,nans,infinities,min_length,max_length
                n,int64,3,1,3.0,2.0,1,5,,,,
                x,float64,4,0,NaN,NaN,%s,NaN,2,1,,
                s,string,3,1,,,"",żółw,,,0,4
                d,date,2,2,,,2026-01-01,2026-01-02,,,,
                b,bool,3,1,1.0,0.0,true,true,,,,
                """.formatted(
                        Column.of(Type.FLOAT64, Double.NEGATIVE_INFINITY).text(0)));
    }

    @EveryMode
    void everyTypeHasARange(Mode mode) {
        for (Typed typed : Typed.all()) {
            Column range = typed.frame("LH").column("v");
            DataFrame row = mode.from(typed.frame("MH-LM")).describe().memCopy();

            assertThat(Stream.of("count", "nulls", "min", "max")
                            .map(name -> row.column(name).text(0)))
                    .containsExactly("4", "1", range.text(0), range.text(1));
        }
    }

    @Test
    void bytesThatAreNoTextAreSpeltOut() {
        assertRows(
                Pipeline.from(Typed.column(Type.BINARY, (Object) new byte[] {-1}))
                        .describe()
                        .select("max"),
                "max\n\\xff\n");
    }

    @Test
    void noRowsGiveCountsOfZero() {
        assertRows(
                Pipeline.from(Typed.column(Type.FLOAT64)).describe().drop("min_length", "max_length"),
                "name,type,count,nulls,mean,sd,min,max,nans,infinities\nv,float64,0,0,,,,,0,0\n");
    }

    @EveryMode
    void theCertifiedValuesOfNistHoldToEightDigits(Mode mode) throws IOException {
        try (Stream<Path> listed = Files.list(SharedData.folder("nist-strd"))) {
            List<Path> files = listed.toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                List<String> lines = Files.readAllLines(file);
                String values = String.join("\n", lines.subList(NIST_HEADER_LINES, lines.size()));
                DataFrame row = mode.csv("y\n" + values.strip()).describe().memCopy();

                assertThat(digits(row, "count", lines, "Observations:"))
                        .as("count of %s", file)
                        .isInfinite();
                assertThat(digits(row, "mean", lines, "ybar:"))
                        .as("mean of %s", file)
                        .isGreaterThanOrEqualTo(8);
                assertThat(digits(row, "sd", lines, " s:")).as("sd of %s", file).isGreaterThanOrEqualTo(8);
            }
        }
    }

    /** Returns NIST's measure, the log relative error, against the value that follows a label. */
    private static double digits(DataFrame row, String statistic, List<String> lines, String label) {
        String line =
                lines.stream().filter(text -> text.contains(label)).findFirst().orElseThrow();
        double certified = Double.parseDouble(line.substring(line.indexOf(label) + label.length()));
        return -Math.log10(Math.abs(row.column(statistic).asDoubles().get(0) - certified) / certified);
    }
}
