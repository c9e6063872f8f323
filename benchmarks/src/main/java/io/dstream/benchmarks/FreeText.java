package io.dstream.benchmarks;

import java.util.List;
import java.util.Random;

/** Makes notes as people type them. One word in 30 has a quote or is not ASCII, and one in 1,000 starts a line. */
final class FreeText {
    private static final List<String> WORDS =
            List.of(("the a and at on after near was we stopped waited turned left right"
                            + " slow heavy traffic rain fog bridge depot junction roadworks customer delivery parcel engine warning"
                            + " light again minutes 12 45 3.5 A40 however, late, then, closed. reported. checked. signed.")
                    .split(" "));
    private static final List<String> RARE_WORDS =
            List.of("\"urgent\"", "\"no entry\"", "19\"", "café", "Straße", "5 °C", "€20", "東京", "🚚");

    private final Random random;

    FreeText(Random random) {
        this.random = random;
    }

    String next(int leastWords, int mostWords) {
        StringBuilder note = new StringBuilder(anyOf(WORDS));
        for (int words = leastWords + random.nextInt(mostWords - leastWords + 1); words > 1; words--) {
            note.append(random.nextInt(1000) == 0 ? '\n' : ' ');
            note.append(anyOf(random.nextInt(30) == 0 ? RARE_WORDS : WORDS));
        }
        return note.toString();
    }

    private String anyOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
