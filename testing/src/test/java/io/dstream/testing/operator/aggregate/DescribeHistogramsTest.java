package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Describe;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DescribeHistogramsTest {
    private static final String TABLE = """
            few,wide,flag,day,text,same,odd
            3,-1e308,true,2026-01-01,a,2.5,NaN
            1,1e-300,true,2026-01-02,b,2.5,inf
            1,1e308,false,2026-01-02,c,,
            1,1e308,true,2026-01-02,d,2.5,NaN
            1,1e308,true,2026-01-02,e,2.5,NaN
            """;

    @EveryMode
    void barsRunFromTheLeastValueToTheGreatest(Mode mode) {
        Pipeline described = mode.csv(TABLE).drop("wide").then(Describe.withHistograms());

        assertRows(described.select("name", "histogram"), """
                name,histogram
                few,█·▂
                flag,▂█
                day,▂█
                text,
                same,█
                odd,
                """);
    }

    @EveryMode
    void theOtherColumnsAreThoseOfDescribe(Mode mode) {
        assertSameRows(
                mode.csv(TABLE).then(Describe.withHistograms()).drop("histogram"),
                mode.csv(TABLE).describe());
    }

    @Test
    void decimalsAreNumbersAndListsAreOnlyCounted() {
        DataFrame frame = DataFrame.builder()
                .add("price", Type.decimal(20, 1), new BigDecimal("0.5"), new BigDecimal("4.5"))
                .add("tags", Type.listOf(Type.INT64), List.of(1L), null)
                .build();

        assertRows(Pipeline.from(frame).then(Describe.withHistograms()).select("histogram,count,mean,max"), """
                histogram,count,mean,max
                █········█,2,2.5,4.5
                ,1,,
                """);
    }

    @Test
    void evenDataIsFlatInAnyOrderAndOneOutlierShows() {
        double[] rising =
                IntStream.range(0, 10_000).mapToDouble(row -> row * 0.37 - 900).toArray();
        double[] falling = IntStream.range(0, 10_000)
                .mapToDouble(row -> rising[9999 - row])
                .toArray();
        double[] outlier = rising.clone();
        outlier[5000] = 1e12;
        DataFrame frame = DataFrame.builder()
                .add("rising", rising)
                .add("falling", falling)
                .add("outlier", outlier)
                .build();

        assertRows(Pipeline.from(frame).then(Describe.withHistograms()).select("histogram"), """
                histogram
                ██████████
                ██████████
                █········▁
                """);
    }
}
