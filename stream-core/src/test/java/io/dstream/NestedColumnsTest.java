package io.dstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestedColumnsTest {
    private static final Type INTEGERS = Type.listOf(Type.INT64);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "decimal(38,10)",
                "list<list<timestamp(ns)>>",
                "record<>",
                "record<id: int64, \"a \"\"b\"\", c\": list<decimal(5,2)>, \"\": record<x: bool>>"
            })
    void typeNamesReadBack(String name) {
        assertThat(Type.parse(name)).hasToString(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal | as in decimal(10,2)
            decimal(39,0) | from 1 to 38 digits
            decimal(2,3) | There is no decimal(2,3)
            list<int64 | as in list<int64>
            list<int65> | Did you mean "int64"
            record<a: bool, a: bool> | Two fields
            int64> | nothing more
            """)
    void badTypeNamesAreExplained(String name, String message) {
        assertThatThrownBy(() -> Type.parse(name)).hasMessageContaining(message);
    }

    @Test
    void nestingEndsAtAHundredLevels() {
        Type deepest = Type.parse("list<".repeat(100) + "bool" + ">".repeat(100));

        assertThatThrownBy(() -> Type.listOf(deepest)).hasMessageContaining("more than 100 deep");
        assertThatThrownBy(() -> Type.parse("list<".repeat(100_000))).hasMessageContaining("more than 100 deep");
    }

    @Test
    void sliceOfListsHasOnlyItsOwnElements() {
        ListColumn lists = Column.of(INTEGERS, List.of(1, 2), null, List.of(3, 4), List.of(5))
                .slice(1, 3)
                .asLists();

        assertThat(lists.elements().asLongs().toArray()).containsExactly(3, 4);
        assertThat(lists.copy()).hasToString("list<int64>[null, [3,4]]");
    }

    @Test
    void gatherRepeatsAndReordersLists() {
        ColumnBuffer buffer = ColumnBuffer.of(INTEGERS);
        buffer.gather(Column.of(INTEGERS, List.of(1, 2), null, List.of(3)), new int[] {2, 0, 1, 0}, 4);

        assertThat(buffer.column()).hasToString("list<int64>[[3], [1,2], null, [1,2]]");
        assertThat(buffer.column().sameKey(1, buffer.column(), 3)).isTrue();
        assertThat(buffer.column().sameKey(0, buffer.column(), 3)).isFalse();
    }

    @Test
    void nothingShowsThroughARowThatWasMadeNull() {
        ColumnBuffer buffer = ColumnBuffer.of(Type.recordOf(new Field("xs", INTEGERS)));
        buffer.appendObject(Map.of("xs", List.of(1, 2)));
        buffer.appendObject(Map.of("xs", List.of(3)));
        buffer.setNull(0);

        ListColumn lists = buffer.column().asRecords().field("xs").asLists();
        assertThat(lists.isNull(0)).isTrue();
        assertThat(lists.elements().asLongs().toArray()).containsExactly(3);
    }

    @Test
    void nestedValuesPrintAsJson() {
        Type type = Type.parse("record<s: string, f: list<float64>, d: date, p: decimal(30,2), e: record<>>");
        Map<String, Object> value = Map.of(
                "s", "a\"\\\n\u0001é,",
                "f", Arrays.asList(1.0, null, Double.NaN),
                "d", LocalDate.of(2026, 1, 2),
                "p", new BigDecimal("-0.50"),
                "e", Map.of());
        Column column = Column.of(type, value);

        assertThat(column.getObject(0)).isEqualTo(value);
        assertThat(column.text(0)).isEqualTo("""
                {"s":"a\\"\\\\\\n\\u0001é,","f":[1.0,null,"NaN"],"d":"2026-01-02","p":-0.50,"e":{}}""");
    }

    @Test
    void wideDecimalsOrderAsTheirBytes() {
        StringColumn column =
                Column.of(Type.decimal(38, 1), -1e30, -0.1, 0, 0.1, 1e19, 1e30).asStrings();

        for (int row = 1; row < column.size(); row++) {
            assertThat(column.compare(row - 1, column, row)).isNegative();
        }
        assertThat(column.asDoubles().toArray()).containsExactly(-1e30, -0.1, 0, 0.1, 1e19, 1e30);
    }

    @Test
    void decimalTakesOnlyWhatItHoldsExactly() {
        Type type = Type.decimal(4, 2);

        assertThat(Column.of(type, new BigDecimal("10.500"), -0.05, 7)).hasToString("decimal(4,2)[10.50, -0.05, 7.00]");
        assertThatThrownBy(() -> Column.of(type, 100)).hasMessageContaining("is not a decimal(4,2)");
        assertThatThrownBy(() -> Column.of(type, new BigDecimal("0.001"))).hasMessageContaining("is not a decimal");
        assertThatThrownBy(() -> Column.of(type, 0.5).asLongs()).hasMessageContaining("0.50 is not a long");
    }
}
