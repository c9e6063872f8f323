package io.dstream.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedGeneratorsTest {
    private static final int ROWS = 20_000;

    @TempDir
    Path folder;

    @Test
    void groupsHaveAHundredKeysOrOneForEveryHundredRows() throws IOException {
        GroupsGenerator.main(arguments(0));

        assertThat(counts("groups", "id1")).hasSize(100).containsKeys("id001", "id100");
        assertThat(counts("groups", "id3")).hasSize(ROWS / 100).containsKey("id0000000200");
        assertThat(counts("groups", "id6").values()).hasSize(ROWS / 100).allMatch(rows -> rows < 150);
    }

    @Test
    void seedFixesTheTableAndAnotherChangesItsKeys() throws IOException {
        GroupsGenerator.main(arguments(7));
        List<String> first = column("groups", "id3");
        GroupsGenerator.main(arguments(7));

        assertThat(column("groups", "id3")).isEqualTo(first);
        assertThat(counts("groups", "id1").size()).isBetween(50, 200).isNotEqualTo(100);
    }

    @Test
    void nineKeysInTenHaveOneMatch() throws IOException {
        JoinsGenerator.main(new String[] {folder.toString(), Integer.toString(ROWS), "0", "medium", "big"});
        Set<String> shared = new HashSet<>(column("facts", "id6"));
        shared.retainAll(new HashSet<>(column("big", "id6")));

        assertThat(counts("facts", "id3")).hasSize(ROWS);
        assertThat(counts("big", "id3")).hasSize(ROWS);
        assertThat(shared).hasSize(ROWS * 9 / 10);
        assertThat(column("medium", "id2")).hasSize(ROWS / 1000).doesNotHaveDuplicates();
        assertThat(folder.resolve("small.csv")).doesNotExist();
    }

    @Test
    void logIsInStrictOrderOfTimeAndHasHotKeys() throws IOException {
        SeriesGenerator.main(arguments(0));

        assertThat(column("log", "time")).isSorted().doesNotHaveDuplicates();
        assertThat(column("gains", "time")).hasSize(ROWS / 10).isSorted().doesNotHaveDuplicates();
        // The hottest of 10,000 keys has a share of 10,000 to the power of -1/3, which is 4.6%.
        assertThat(Collections.max(counts("log", "sensor").values())).isBetween(800L, 1050L);
    }

    private String[] arguments(long seed) {
        return new String[] {folder.toString(), Integer.toString(ROWS), Long.toString(seed)};
    }

    private Map<String, Long> counts(String table, String name) throws IOException {
        return column(table, name).stream().collect(groupingBy(value -> value, counting()));
    }

    private List<String> column(String table, String name) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(table + ".csv"));
        int position = List.of(lines.get(0).split(",")).indexOf(name);
        return lines.stream().skip(1).map(line -> line.split(",", -1)[position]).toList();
    }
}
