package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;

import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.util.Map;

/** Columns that are defined in Java, which the command has no way to ask for. */
class BuiltInCodeTest {
    @EveryMode
    void aWindowTakesExpressionsByName(Mode mode) {
        Map<String, Expr> values = Map.of("total", Expr.call("sum", Expr.col("x")));

        assertRows(mode.csv("x\n1\n2\n4\n").window(Over.rows(2), values), "x,total\n1,\n2,3\n4,6\n");
    }

    @EveryMode
    void aLambdaMayGiveNulls(Mode mode) {
        Pipeline result = mode.csv("x\n1\n2\n").generate("none", Type.INT64, (chunk, out) -> {
            for (int row = 0; row < chunk.size(); row++) {
                out.appendNull();
            }
        });

        assertRows(result, "x,none\n1,\n2,\n");
    }
}
