package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Writes {@code visits}, a table of text: names and cities in several scripts, long addresses, dates and comments. */
public final class VisitsGenerator {
    private static final List<String> NAMES = List.of("name", "email", "city", "url", "seen", "comment");
    private static final List<String> PLAIN_SYLLABLES =
            List.of("an be cor da el fi gor ha is jo ka lu mi no".split(" "));
    private static final List<String> SYLLABLES = List.of("an be cor da el fi é ño ü ła ма ри 田 中".split(" "));
    private static final List<String> SECTIONS = List.of("shop", "help", "news", "account/settings");
    private static final DateTimeFormatter SEEN = DateTimeFormatter.ofPattern("'at' dd.MM.uuuu HH:mm", Locale.ROOT);
    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);
    private static final int MINUTES_PER_YEAR = 525_600;

    private VisitsGenerator() {}

    /** Takes {@code FOLDER ROWS SEED}. */
    public static void main(String[] arguments) throws IOException {
        int rows = Integer.parseInt(arguments[1]);
        Variation variation = new Variation(Long.parseLong(arguments[2]));
        Random random = variation.random(1);
        KeyDistribution people = KeyDistribution.of(variation.count(rows / 20), variation.skew(2), random);
        KeyDistribution pages = KeyDistribution.of(variation.count(rows / 10), variation.skew(2), random);
        int cities = variation.count(2000);
        FreeText comments = new FreeText(random);
        GeneratedCsv.write(Path.of(arguments[0], "visits.csv"), NAMES, rows, (text, row) -> {
            int person = people.next();
            text.add(word(person % 997, SYLLABLES) + " " + word(person / 997, SYLLABLES));
            text.add(word(person, PLAIN_SYLLABLES) + (person % 3 == 0 ? "@example.org" : "@example.com"));
            text.add(word(person % cities, SYLLABLES).toUpperCase(Locale.ROOT));
            text.add(url(pages.next()));
            text.add(SEEN.format(START.plusMinutes(random.nextInt(MINUTES_PER_YEAR))));
            text.addFreeText(comments.next(3, 15));
        });
    }

    private static String url(int page) {
        return (page % 5 == 0 ? "http" : "https") + "://www.example.com/catalogue/"
                + SECTIONS.get(page % SECTIONS.size()) + "/" + word(page % 1009, PLAIN_SYLLABLES) + "-" + page
                + "?source=newsletter";
    }

    /** Spells a number with syllables for its digits. */
    private static String word(int number, List<String> syllables) {
        StringBuilder word = new StringBuilder();
        IntStream.iterate(number + syllables.size(), rest -> rest > 0, rest -> rest / syllables.size())
                .forEach(rest -> word.append(syllables.get(rest % syllables.size())));
        return word.toString();
    }
}
