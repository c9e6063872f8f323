package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LagChunkTest {
    @EveryMode
    void lagsStayWithinSegmentsAndShortOnesVanish(Mode mode) {
        assertRows(
                mode.csv("k,s\n1,a\n1,b\n1,c\n2,d\n3,e\n3,\n3,g\n3,h\n")
                        .segment("k")
                        .lagChunk("s", 2),
                "k,s,s_lag1,s_lag2\n1,c,b,a\n3,g,,e\n3,h,g,\n");
    }

    @EveryMode
    void theHighestOrderDecidesWhichRowsGo(Mode mode) {
        assertRows(
                mode.csv("a,b\n1,10\n2,20\n3,30\n4,40\n").lagChunk(Map.of("a", 1, "b", 2)),
                "a,a_lag1,b,b_lag1,b_lag2\n3,2,30,20,10\n4,3,40,30,20\n");
    }

    @EveryMode
    void everyTypeIsLagged(Mode mode) {
        for (Typed typed : Typed.all()) {
            Pipeline lagged = mode.from(typed.frame("LM-HHL-M")).lagChunk("v", 3);

            assertSameRows(lagged.select("v_lag1").rename("v_lag1", "v"), typed.frame("-HHL-"));
            assertSameRows(lagged.select("v_lag3").rename("v_lag3", "v"), typed.frame("LM-HH"));
            assertThat(lagged.schema().field("v_lag2").type()).isEqualTo(typed.type());
        }
    }

    @Test
    void manyLagsComeInShortChunks() {
        Pipeline lagged = Pipeline.from(DataFrame.builder()
                        .add("v", LongStream.range(0, 3000).toArray())
                        .build())
                .lagChunk("v", 1000);

        assertRows(lagged.filter("v - v_lag1 = 1 and v - v_lag1000 = 1000").count(), "rows\n2000\n");
        try (Dstream scan = Driver.scan(lagged)) {
            while (scan.next()) {
                assertThat(scan.chunk().byteSize(0, scan.chunk().size())).isLessThan(4 << 20);
            }
        }
    }

    @Test
    void badOrdersAndTakenNamesAreRefused() {
        Pipeline rows = Pipeline.from(Csv.parse("v,v_lag2\n1,2\n"));

        assertThatThrownBy(() -> rows.lagChunk("v", 0)).hasMessageContaining("from 1 to 1000");
        assertThatThrownBy(rows.lagChunk("v", 2)::memCopy)
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("v_lag2");
    }
}
