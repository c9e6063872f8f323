package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinApplyTest {
    private static final String POINTS = "x,name,y\n1,a,0.5\n2,b,\n-3,c,4\n";
    private static final String SUMS = "x,name,y,p,q\n1,a,0.5,1.0,3.0\n2,b,,,6.0\n-3,c,4.0,-14.0,-9.0\n";

    @EveryMode
    void aNullSpoilsASumUnlessItsWeightIsZero(Mode mode) {
        assertRows(
                mode.csv(POINTS).linApply(List.of("p", "q"), List.of("x", "y"), new double[][] {{2, -2}, {3, 0}}),
                SUMS);
    }

    @EveryMode
    void aTableGivesTheWeightsAndPerhapsTheNames(Mode mode) {
        assertRows(mode.csv(POINTS).linApply(mode.csv("name,y,x\np,-2,2\nq,0,3\n")), SUMS);
        assertRows(mode.csv("x\n2\n").linApply(mode.csv("x\n0.5\n4\n")), "x,linear_1,linear_2\n2,1.0,8.0\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n,x,y;p,1,     | needs
            n,x;p,NaN      | finite weight
            x,y;1o,2       | "x" is a string
            n,name;p,1     | "name" is a string
            n,z;p,1        | No column "z"
            n,x;y,1        | Two columns
            n,x;p,1;,2     | Row 2
            n,x            | no rows
            """)
    void faultyTablesAreRefused(String weights, String message) {
        Pipeline sums = Pipeline.from(Csv.parse(POINTS)).linApply(Csv.parse(weights.replace(';', '\n')));

        assertThatThrownBy(sums::memCopy).isInstanceOf(PlanException.class).hasMessageContaining(message);
    }

    @Test
    void theWeightsMustMatchTheNames() {
        Pipeline rows = Pipeline.from(Csv.parse(POINTS));

        assertThatThrownBy(() -> rows.linApply(List.of("p"), List.of("x"), new double[][] {{1, 2}}))
                .hasMessageContaining("one finite weight");
        assertThatThrownBy(() -> rows.linApply(List.of("p"), List.of("x"), new double[][] {{1}, {2}}))
                .hasMessageContaining("2 rows for 1 name");
    }
}
