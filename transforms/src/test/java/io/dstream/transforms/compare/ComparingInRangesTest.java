package io.dstream.transforms.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.RecordSource;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that are long enough to be matched in many ranges of keys, with edits whose differences are known. */
class ComparingInRangesTest {
    private static final int KEYS = 30_000;
    private static final int HOT_KEY = 20_001;
    private static final int HOT_ROWS = 9_000;

    record Row(long id, long value, String note) {}

    record Found(long id, String change) {}

    private final List<Row> left = new ArrayList<>();
    private final List<Row> right = new ArrayList<>();
    private final List<Found> byKey = new ArrayList<>();
    private final List<Found> inAnyOrder = new ArrayList<>();

    ComparingInRangesTest() {
        for (long id = 0; id < KEYS; id++) {
            Row row = new Row(id, id % 7, "note " + id % 11);
            int copies = id == HOT_KEY ? HOT_ROWS : 1;
            int edit = (int) (id % 97);
            left.addAll(Collections.nCopies(edit == 1 ? 0 : edit == 4 ? 2 : copies, row));
            right.addAll(Collections.nCopies(edit == 2 ? 0 : copies, edit == 3 ? new Row(id, 9, row.note) : row));
            if (edit == 3) {
                byKey.add(new Found(id, "changed"));
                inAnyOrder.addAll(List.of(new Found(id, "left_only"), new Found(id, "right_only")));
            } else if (edit == 1 || edit == 2 || edit == 4) {
                byKey.add(new Found(id, edit == 1 ? "right_only" : "left_only"));
                inAnyOrder.add(byKey.get(byKey.size() - 1));
            }
        }
        Collections.shuffle(left, new Random(1));
        Collections.shuffle(right, new Random(2));
    }

    private static List<Found> found(Source lefts, Source rights, EqualOptions options) {
        return Pipeline.from(Differences.of(lefts, rights, options))
                .select("id", "change")
                .records(Found.class)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 256, int64, int64", "16, 64, int64, int64", "4, 2, int64, int64", "4, 8, int32, float64"})
    void everyEditIsFoundOnceAndInTheOrderOfTheKeys(int threads, long mebibytes, String idType, String valueType) {
        Settings settings = Settings.defaults().withThreads(threads).withMemory(mebibytes << 20);
        Source lefts = Pipeline.from(RecordSource.of(Row.class, left).memCopy()).with(settings);
        Source rights = Pipeline.from(RecordSource.of(Row.class, right).memCopy())
                .convert("id", Type.parse(idType))
                .convert("value", Type.parse(valueType));
        EqualOptions keyed = EqualOptions.defaults().withKey("id");
        long repeatedOnce = byKey.stream().filter(found -> found.id % 97 == 4).count();

        EqualReport report = EqualReport.of(lefts, rights, keyed);

        assertThat(report.leftRows()).isEqualTo(left.size());
        assertThat(report.rightRows()).isEqualTo(right.size());
        assertThat(report.leftDuplicates())
                .isEqualTo(new DuplicateKeys(repeatedOnce + 1, 2 * repeatedOnce + HOT_ROWS, "id=4"));
        assertThat(report.rightDuplicates()).isEqualTo(new DuplicateKeys(1, HOT_ROWS, "id=" + HOT_KEY));
        assertThat(found(lefts, rights, keyed)).isEqualTo(byKey);
        assertThat(found(lefts, rights, EqualOptions.defaults().withAnyOrder(true)))
                .isEqualTo(inAnyOrder);
    }
}
