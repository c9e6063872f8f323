package io.dstream.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.ColumnPrinter;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.ListColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.Source;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random tables of every type, alone and inside lists and records, for the formats that hold them all. */
final class InterchangeTables {
    private InterchangeTables() {}

    static DataFrame of(Random random, int rows) {
        FrameBuilder table = DataFrame.builder();
        List<Column> plain = plainColumns(random, rows);
        List<Column> elements = plainColumns(random, 3 * rows);
        for (int position = 0; position < plain.size(); position++) {
            Column lists = lists(elements.get(position), rows, random);
            Column records = records(plain.get(position), lists, random);
            table.add("plain " + position, plain.get(position));
            table.add(
                    "\"nested\" " + position,
                    List.of(lists, records, lists(records, rows, random)).get(random.nextInt(3)));
        }
        return table.build();
    }

    private static List<Column> plainColumns(Random random, int rows) {
        DataFrame table = RandomTables.of(random, rows);
        List<Column> columns =
                new ArrayList<>(table.names().stream().map(table::column).toList());
        for (int precision : new int[] {1, 18, 19, 38}) {
            Type type = Type.decimal(precision, random.nextInt(precision + 1));
            Object[] values = new Object[rows];
            Arrays.setAll(values, row -> random.nextInt(9) == 0 ? null : decimal(type, random));
            columns.add(Column.of(type, values));
        }
        return columns;
    }

    private static BigDecimal decimal(Type type, Random random) {
        BigInteger digits = new BigInteger(130, random).mod(BigInteger.TEN.pow(type.precision()));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    private static Column lists(Column elements, int rows, Random random) {
        ListColumnBuffer lists = new ListColumnBuffer(Type.listOf(elements.type()));
        for (int row = 0; row < rows; row++) {
            int from = lists.elements().size();
            if (random.nextInt(6) == 0) {
                lists.appendNull();
            } else {
                lists.elements().append(elements, from, Math.min(from + random.nextInt(4), elements.size()));
                lists.finishRow();
            }
        }
        return lists.column();
    }

    private static Column records(Column first, Column second, Random random) {
        RecordColumnBuffer records =
                new RecordColumnBuffer(Type.recordOf(new Field("é\n", first.type()), new Field("É\n", second.type())));
        records.field(0).append(first, 0, first.size());
        records.field(1).append(second, 0, first.size());
        records.resize(first.size());
        IntStream.range(0, first.size()).filter(row -> random.nextInt(6) == 0).forEach(records::setNull);
        return records.column();
    }

    /** Asserts that a table has the same types, and that each value has the same text, which tells -0.0 from 0.0. */
    static void assertSame(Source actual, DataFrame expected) {
        DataFrame found = actual.memCopy();
        assertThat(found.schema()).isEqualTo(expected.schema());
        for (Field field : expected.schema().fields()) {
            assertThat(texts(found.column(field.name())))
                    .as(field.toString())
                    .isEqualTo(texts(expected.column(field.name())));
        }
    }

    private static String[] texts(Column column) {
        return new ColumnPrinter(column.type()).print(column).toArray();
    }
}
