package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.result;
import static io.dstream.transforms.EveryChunkSize.rows;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.TypeException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConvertTest {
    private static final String TYPES = "io.dstream.transforms.EdgeValues#types";

    @ParameterizedTest
    @MethodSource(TYPES)
    void valueIsKeptOrRoundedToAFloatOrRefused(Type from) {
        List<Object> values = EdgeValues.of(from, new Random(2));
        DataFrame input = frameOf(from, values.toArray());
        for (Type to : EdgeValues.types()) {
            if (from.equals(Type.STRING) || to.equals(Type.STRING)) {
                continue;
            }
            if (!family(from).equals(family(to))) {
                assertThat(failure(input, rows -> rows.convertOrNull("x", to))).isInstanceOf(TypeException.class);
                continue;
            }
            List<Object> expected =
                    values.stream().map(value -> converted(value, to)).toList();
            DataFrame output = result(input, rows -> rows.convertOrNull("x", to));
            assertThat(values(output, "x")).as("%s to %s", from, to).isEqualTo(expected);
            assertThat(output.schema().field("x").type()).isEqualTo(to);

            int firstMisfit = expected.indexOf(null);
            if (values.get(firstMisfit) == null) {
                assertThat(values(result(input, rows -> rows.convert("x", to)), "x"))
                        .isEqualTo(expected);
            } else {
                assertThat(failure(input, rows -> rows.convert("x", to)))
                        .hasMessageStartingWith("row " + (firstMisfit + 1) + ", column \"x\"");
            }
        }
    }

    private static String family(Type type) {
        return EdgeValues.dimension(type.equals(Type.BOOL) ? Type.INT8 : type);
    }

    private static Object converted(Object value, Type to) {
        if (to.equals(Type.BINARY)) {
            return value;
        }
        if (value == null || !EdgeValues.isFinite(value)) {
            return to.isFloat() ? value : null;
        }
        BigDecimal exact = EdgeValues.position(value);
        if (to.isFloat()) {
            String text = value.equals(-0.0) ? "-0" : exact.toString();
            double rounded = to.equals(Type.FLOAT32) ? Float.parseFloat(text) : Double.parseDouble(text);
            return Double.isInfinite(rounded) ? null : rounded;
        }
        return exact.stripTrailingZeros().scale() > 0 ? null : EdgeValues.valueOf(to, exact.toBigIntegerExact());
    }

    @ParameterizedTest
    @MethodSource(TYPES)
    void valueSurvivesATripThroughText(Type type) {
        List<Object> values = EdgeValues.of(type, new Random(3));
        DataFrame output = result(
                frameOf(type, values.toArray()),
                rows -> rows.convert("x", Type.STRING).convert("x", type));

        assertThat(values(output, "x")).isEqualTo(values);
    }

    @Test
    void textMustSpellExactlyAValueOfTheType() {
        DataFrame input = frameOf(Type.STRING, " 7 ", "007", "7.0", "7.5", "", "300", "-1", "seven", null);

        assertThat(rows(input, rows -> rows.convertOrNull("x", Type.UINT8)))
                .containsExactly("x", "7", "7", "7", "null", "null", "null", "null", "null", "null");
        assertThat(failure(input, rows -> rows.convert("x", Type.UINT8)))
                .isInstanceOf(RowException.class)
                .hasMessageContainingAll("row 4", "\"7.5\" is not a uint8", "round(cast(x as float64))");
    }

    @Test
    void firstBadRowOfAnyColumnIsTheOneNamed() {
        DataFrame input = DataFrame.builder()
                .add("a", new long[] {1, 2, 300})
                .add("b", new double[] {1, 2.5, 3})
                .build();

        assertThat(failure(input, rows -> rows.convert(Map.of("a", Type.UINT8, "b", Type.INT32))))
                .hasMessageStartingWith("row 2, column \"b\": 2.5 is not an int32");
        assertThat(rows(input, rows -> rows.convertOrNull(Map.of("a,b", Type.INT8))))
                .containsExactly("a,b", "1,1", "2,null", "null,3");
        assertThat(failure(input, rows -> rows.convert(Map.of("a", Type.INT8, "A", Type.INT16))))
                .hasMessageContaining("twice");
    }
}
