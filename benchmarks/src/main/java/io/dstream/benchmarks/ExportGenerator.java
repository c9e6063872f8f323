package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Writes {@code export}, orders as a shop's software gives them: with money, requests and JSON in text. */
public final class ExportGenerator {
    private static final List<String> NAMES = List.of("id", "day", "price", "weight", "request", "details");
    private static final List<String> METHODS = List.of("GET", "GET", "POST", "DELETE");
    private static final List<String> WORDS = List.of("tea urn kettle café cups spoons gift-sets saucers".split(" "));
    private static final LocalDate START = LocalDate.of(2015, 1, 1);

    private ExportGenerator() {}

    /** Takes {@code FOLDER ROWS SEED}. */
    public static void main(String[] arguments) throws IOException {
        Random random = new Variation(Long.parseLong(arguments[2])).random(1);
        GeneratedCsv.write(Path.of(arguments[0], "export.csv"), NAMES, Integer.parseInt(arguments[1]), (text, row) -> {
            text.add(row);
            text.add(START.plusDays(random.nextInt(4000)).toString());
            text.addFreeText(String.format(Locale.ROOT, "$%,.2f", random.nextInt(500_000) / 100.0));
            text.addDecimal(random.nextInt(5_000_000), 1000);
            text.add(pick(METHODS, random) + " /shop/" + pick(WORDS, random) + "/" + random.nextInt(100_000) + "?page="
                    + random.nextInt(50) + " HTTP/1.1 " + (200 + 100 * random.nextInt(4)));
            text.addFreeText("{\"tags\": [\"" + pick(WORDS, random) + "\", \"" + pick(WORDS, random)
                    + "\"], \"buyer\": {\"id\": " + random.nextInt(1_000_000) + ", \"likes\": \"" + pick(WORDS, random)
                    + "\"}, \"gift\": " + random.nextBoolean() + "}");
        });
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
