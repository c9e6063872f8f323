package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.fixture.Typed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableAssertionsTest {
    private static final DataFrame TABLE = DataFrame.builder()
            .add("n", Type.INT64, 3, null)
            .add("x", Type.FLOAT64, 3.0, Double.NaN)
            .add("s", Type.STRING, "", null)
            .build();

    @Test
    void textThatPrintsAlikePasses() {
        assertRows(TABLE, "n,x,s\n3,3.0,\"\"\n,NaN,\n");
        assertRows(
                Typed.column(Type.STRING, null, "#a", " b ", "c\r\n\"", "NA", null),
                "v\n\n#a\n b \n\"c\r\n\"\"\"\nNA\n\n");
        assertRows(Typed.column(Type.DATE), "v\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n,x,s\n3.0,3.0,\"\"\n,NaN,\n",
                "n,x,s\n3,3,\"\"\n,NaN,\n",
                "n,x,s\n3,3.0,\n,NaN,\n",
                "n,x,s\n3,3.0,\"\"\n,NaN,\"\"\n",
                "n,x,s\n3,3.0,\"\"\n,,\n",
                "n,x,s\n3,3.0,\"\"\nnull,NaN,\n",
                "n,x,s\n3, 3.0,\"\"\n,NaN,\n",
                "n,x,s\n3,3.0,\"\"\n",
                "n,x,s\n3,3.0,\"\"\n,NaN,\n,,\n",
                "N,x,s\n3,3.0,\"\"\n,NaN,\n",
                "x,n,s\n3.0,3,\"\"\nNaN,,\n",
                "n,x\n3,3.0\n,NaN\n"
            })
    void anyOtherTextFails(String expected) {
        assertThatThrownBy(() -> assertRows(TABLE, expected))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("The tables differ.");
    }

    @Test
    void raggedExpectedTextIsRefused() {
        assertThatThrownBy(() -> assertRows(TABLE, "n,x,s\n3,3.0,\"\",4\n,NaN,\n"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void sameRowsFailsWithTheReport() {
        assertSameRows(Typed.column(Type.INT8, 1, 2), Typed.column(Type.FLOAT64, 1, 2));

        assertThatThrownBy(() -> assertSameRows(Typed.column(Type.INT8, 1, 2), Typed.column(Type.INT8, 1, 5)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("row 2, column \"v\": 2 against 5");
    }
}
