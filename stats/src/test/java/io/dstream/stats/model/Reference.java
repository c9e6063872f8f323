package io.dstream.stats.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables that R was given, and what it made of them. See {@code reference.R} among the resources. */
final class Reference {
    private static final Path FOLDER = Path.of("src/test/resources/reference");

    private Reference() {}

    static Csv file(String name) {
        return Csv.read(FOLDER.resolve(name + ".csv"));
    }

    private static Csv outsideFile(String name) {
        assumeTrue(Files.isDirectory(Path.of("../../shared")), "There is no outside data");
        return Csv.read(Path.of("../../shared/data/real", name + ".csv")).nullText("NA");
    }

    static Pipeline data(String name) {
        Csv table = name.equals("trial") ? file(name) : outsideFile(name);
        return Pipeline.from(table).with(Settings.defaults().withNotices(notice -> {}));
    }

    /** Returns each row of a file by the names of its columns. */
    static List<Map<String, Object>> rows(String name) {
        DataFrame frame = Pipeline.from(file(name))
                .with(Settings.defaults().withNotices(notice -> {}))
                .memCopy();
        Chunk all = frame.rows(0, frame.numObs());
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int row = 0; row < all.size(); row++) {
            Map<String, Object> cells = new LinkedHashMap<>();
            for (String column : frame.names()) {
                cells.put(column, all.get(column).getObject(row));
            }
            rows.add(cells);
        }
        return rows;
    }

    static void assertSixDigits(String what, double actual, Object expected) {
        double value = ((Number) expected).doubleValue();
        assertThat(actual).as(what).isCloseTo(value, within(5e-7 * Math.abs(value)));
    }

    static String withoutBrackets(String term) {
        return term.replace("[", "").replace("]", "");
    }

    static void assertCoefficients(List<Coefficient> actual, Object model) {
        List<Map<String, Object>> expected = rows("coefficients").stream()
                .filter(row -> row.get("model").equals(model))
                .toList();
        assertThat(actual.stream().<Object>map(term -> withoutBrackets(term.term())))
                .containsExactlyElementsOf(
                        expected.stream().map(row -> row.get("term")).toList());
        for (int index = 0; index < actual.size(); index++) {
            Coefficient ours = actual.get(index);
            Map<String, Object> theirs = expected.get(index);
            assertSixDigits(ours.term() + " estimate", ours.estimate(), theirs.get("estimate"));
            assertSixDigits(ours.term() + " error", ours.stdError(), theirs.get("std_error"));
            assertSixDigits(ours.term() + " statistic", ours.statistic(), theirs.get("statistic"));
            // Far in the tail, an error in the statistic grows by its square, so p-values are compared as logarithms.
            double logarithm = Math.log(Math.max((Double) theirs.get("p_value"), 1e-300));
            assertThat(Math.log(Math.max(ours.pValue(), 1e-300)))
                    .as(ours.term() + " p-value")
                    .isCloseTo(logarithm, within(1e-6 * (1 - logarithm)));
        }
    }
}
