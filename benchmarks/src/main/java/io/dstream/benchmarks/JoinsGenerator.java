package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes the tables of the db-benchmark's joins. {@code facts} has three keys, each as an integer and as text. {@code
 * small} has a row for each value of the first key, {@code medium} of the second, and {@code big} of the third, which
 * is different in every row. A tenth of the keys on each side have no match.
 */
public final class JoinsGenerator {
    private static final List<String> RIGHT_TABLES = List.of("small", "medium", "big");
    private static final int MILLIONTHS = 1_000_000;

    private final Path folder;
    private final Random random;
    private final double skew;
    private final List<int[]> leftKeys = new ArrayList<>();
    private final List<int[]> rightKeys = new ArrayList<>();

    private JoinsGenerator(Path folder, int rows, Variation variation) {
        this.folder = folder;
        this.random = variation.random(1);
        this.skew = variation.skew(1);
        addKey(variation.count(Math.max(10, rows / 1_000_000)));
        addKey(variation.count(Math.max(10, rows / 1000)));
        addKey(rows);
    }

    /** Takes {@code FOLDER ROWS SEED}, and then the names of the right tables that are wanted. */
    public static void main(String[] arguments) throws IOException {
        JoinsGenerator generator = new JoinsGenerator(
                Path.of(arguments[0]), Integer.parseInt(arguments[1]), new Variation(Long.parseLong(arguments[2])));
        generator.write("facts", generator.leftKeys, "v1");
        for (String table : Arrays.copyOfRange(arguments, 3, arguments.length)) {
            generator.write(table, generator.rightKeys.subList(0, RIGHT_TABLES.indexOf(table) + 1), "v2");
        }
    }

    private void addKey(int count) {
        int[] all = KeyDistribution.shuffled(count + count / 10, random);
        leftKeys.add(KeyDistribution.shuffle(Arrays.copyOf(all, count), random));
        rightKeys.add(KeyDistribution.shuffle(Arrays.copyOfRange(all, count / 10, all.length), random));
    }

    /** Writes a row for each value of the last key, and draws the other keys. */
    private void write(String table, List<int[]> keys, String value) throws IOException {
        int[] unique = keys.get(keys.size() - 1);
        List<IntUnaryOperator> columns = new ArrayList<>();
        for (int[] values : keys.subList(0, keys.size() - 1)) {
            KeyDistribution distribution = new KeyDistribution(values, skew, random);
            columns.add(row -> distribution.next());
        }
        columns.add(row -> unique[row]);

        List<String> names = new ArrayList<>();
        IntStream.rangeClosed(1, keys.size()).forEach(key -> names.add("id" + key));
        IntStream.rangeClosed(1, keys.size()).forEach(key -> names.add("id" + (key + RIGHT_TABLES.size())));
        names.add(value);

        int[] drawn = new int[keys.size()];
        GeneratedCsv.write(folder.resolve(table + ".csv"), names, unique.length, (text, row) -> {
            Arrays.setAll(drawn, key -> columns.get(key).applyAsInt(row));
            for (int key : drawn) {
                text.add(key);
            }
            for (int key : drawn) {
                text.addCode("id", key, 1);
            }
            text.addDecimal(random.nextInt(100 * MILLIONTHS), MILLIONTHS);
        });
    }
}
