package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/**
 * Writes {@code groups.csv}, in the shape of the db-benchmark's table: three keys of text, three of integers, and three
 * values. The last key of each kind has a value for every hundred rows, and the others have a hundred values.
 */
public final class GroupsGenerator {
    private static final List<String> NAMES = List.of("id1", "id2", "id3", "id4", "id5", "id6", "v1", "v2", "v3");
    private static final int MILLIONTHS = 1_000_000;

    private GroupsGenerator() {}

    /** Takes {@code FOLDER ROWS SEED}. */
    public static void main(String[] arguments) throws IOException {
        int rows = Integer.parseInt(arguments[1]);
        Variation variation = new Variation(Long.parseLong(arguments[2]));
        Random random = variation.random(1);
        KeyDistribution few = KeyDistribution.of(variation.count(100), variation.skew(1), random);
        KeyDistribution many = KeyDistribution.of(variation.count(rows / 100), variation.skew(1), random);
        GeneratedCsv.write(Path.of(arguments[0], "groups.csv"), NAMES, rows, (text, row) -> {
            text.addCode("id", few.next(), 3);
            text.addCode("id", few.next(), 3);
            text.addCode("id", many.next(), 10);
            text.add(few.next());
            text.add(few.next());
            text.add(many.next());
            text.add(1 + random.nextInt(5));
            text.add(1 + random.nextInt(15));
            text.addDecimal(random.nextInt(100 * MILLIONTHS), MILLIONTHS);
        });
    }
}
