package io.dstream.transforms.internal.operator.join.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.Settings;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnPagesTest {
    private static final int PAGE_BITS = 14;

    /** The sizes end within and at the ends of the first page, the small pages, and the large ones and their views. */
    @ParameterizedTest
    @ValueSource(ints = {0, 700, 2800, 4096, 5000, 16_384, 20_480, 32_768, 40_000})
    void everyRowAndTheNullAfterThemAreGathered(int size) {
        for (Type type : new Type[] {Type.STRING, Type.INT64}) {
            Object[] values = new Object[size + 1];
            Arrays.setAll(values, row -> row == size || row % 997 == 5 ? null : valueOf(type, row));
            Column all = Column.of(type, values);
            ColumnPages pages = new ColumnPages(type, PAGE_BITS);
            for (int from = 0; from < size; from += 700) {
                pages.append(all.slice(from, Math.min(from + 700, size)));
                pages.preparePage();
            }
            pages.freeze(true);

            Column gathered =
                    pages.new Gatherer().gather(IntStream.rangeClosed(0, size).toArray(), size + 1);

            assertThat(IntStream.rangeClosed(0, size)
                            .mapToObj(gathered::getObject)
                            .toArray())
                    .isEqualTo(values);
        }
    }

    /** Each view has other values, in another order. The last two have too many for one view, and too many in all. */
    @ParameterizedTest
    @CsvSource({"300, 2, true", "40000, 100, true", "40000, 4, false", "40000, 20, false"})
    void textWithFewValuesIsGatheredByCodes(int size, int rowsOfValue, boolean isCoded) {
        Object[] values = new Object[size + 1];
        Arrays.setAll(
                values, row -> row == size || row % 997 == 5 ? null : row % 7 == 0 ? "" : "v" + row / rowsOfValue);
        ColumnPages pages = new ColumnPages(Type.STRING, PAGE_BITS);
        pages.append(Column.of(Type.STRING, values).slice(0, size));
        pages.freeze(true);

        long bytes = Driver.run(Settings.defaults(), run -> pages.code(3, Workers.of(run)));
        StringColumn gathered = (StringColumn)
                pages.new Gatherer().gather(IntStream.rangeClosed(0, size).toArray(), size + 1);

        assertThat(gathered.toArray()).isEqualTo(values);
        assertThat(gathered.dictionary() != null).isEqualTo(isCoded);
        assertThat(bytes > 2L * size).isEqualTo(isCoded);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSmallPageOfLongTextsDoesNotSizeALargeOne(boolean isMadeAhead) {
        int pageRows = 1 << 15;
        Object[] values = new Object[pageRows];
        Arrays.setAll(values, row -> row < pageRows / 8 * 7 ? "" : "x".repeat(400));
        Column first = Column.of(Type.STRING, values);
        ColumnPages pages = new ColumnPages(Type.STRING, 15);
        pages.append(first);
        if (isMadeAhead) {
            pages.preparePage();
        }
        pages.append(Column.of(Type.STRING, "next"));
        pages.freeze(false);

        StringColumn next = (StringColumn) pages.slice(pageRows, pageRows + 1);

        assertThat(next.get(0)).isEqualTo("next");
        assertThat((long) next.bytes().length).isLessThan(2 * first.byteSize(0, pageRows));
    }

    private static Object valueOf(Type type, int row) {
        return type.equals(Type.STRING) ? "text " + row / 100 : (Object) (long) row;
    }
}
