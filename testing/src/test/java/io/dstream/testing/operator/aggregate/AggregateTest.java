package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;

class AggregateTest {
    private static final String CSV = "k,v\na,2\na,\na,4\na,9\nb,\na,7\n";

    @EveryMode
    void eachSegmentGivesARowLedByItsKeys(Mode mode) {
        Pipeline result = mode.csv(CSV)
                .segment("k")
                .aggregate(
                        "rows = count()",
                        "n = count(v)",
                        "sum = sum(v)",
                        "mean = mean(v)",
                        "min = min(v)",
                        "max = max(v)",
                        "var = round(var(v), 9)");

        assertRows(result, """
                k,rows,n,sum,mean,min,max,var
                a,4,3,15,5.0,2,9,13.0
                b,1,0,,,,,
                a,1,1,7,7.0,7,7,
                """);
        assertThat(result.schema().isSegmented()).isFalse();
    }

    @EveryMode
    void noRowsGiveOneRowInAllButNoneForSegments(Mode mode) {
        Pipeline none = mode.csv(CSV).filter("v > 100");

        assertRows(none.aggregate("n = count()", "s = sum(v)"), "n,s\n0,\n");
        assertRows(none.segment("k").aggregate("n = count()"), "k,n\n");
        assertRows(none.segment("k").count(), "rows\n0\n");
    }

    @EveryMode
    void extremesSkipNullsButFirstAndLastKeepThemInEveryType(Mode mode) {
        for (Typed typed : Typed.all()) {
            Pipeline result = mode.from(typed.frame("MHML-MMM-"))
                    .aggregate("min = min(v)", "max = max(v)", "first = first(v)", "last = last(v)");
            DataFrame row = result.memCopy();

            assertThat(row.names().stream()
                            .map(name -> Typed.objects(row.column(name)).get(0)))
                    .isEqualTo(typed.values("LHM-"));
        }
    }

    @EveryMode
    void deviationStaysAccurateAtALargeOffset(Mode mode) {
        Pipeline rows = mode.from(Typed.column(Type.FLOAT64, 1e9 + 1, 1e9 + 2, 1e9 + 3));

        assertRows(rows.aggregate("sd = round(sd(v), 9)"), "sd\n1.0\n");
    }

    @EveryMode
    void aSumThatOverflowsIsAnError(Mode mode) {
        Pipeline rows = mode.from(Typed.column(Type.INT64, Long.MAX_VALUE, 1));

        assertThatThrownBy(rows.aggregate("s = sum(v)")::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("overflow");
    }

    @EveryMode
    void countAndSchemaDescribeTheWholeStream(Mode mode) {
        assertRows(mode.csv(CSV).segment("k").count(), "rows\n6\n");
        assertRows(mode.csv(CSV + "c,0.5\n").segment("k").schemaTable(), "name,type\nk,string\nv,float64\n");
    }
}
