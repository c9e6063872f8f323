package io.dstream.benchmarks;

import java.util.List;
import java.util.Random;

/** The columns that a shape has beside the eight of every trips table. */
final class AddedColumns {
    private static final int WIDE_COLUMNS = 500;
    private static final int OWN_COLUMNS = 8;
    private static final List<String> KINDS = List.of("count_", "level_", "code_");
    private static final List<String> CODES = List.of("ok", "low", "high", "idle", "open", "closed", "fault", "K7");
    private static final List<String> WORDS =
            List.of(("the a and at on after near was we stopped waited turned left right"
                            + " slow heavy traffic rain fog bridge depot junction roadworks customer delivery parcel engine warning"
                            + " light again minutes 12 45 3.5 A40 however, late, then, closed. reported. checked. signed.")
                    .split(" "));
    private static final List<String> RARE_WORDS =
            List.of("\"urgent\"", "\"no entry\"", "19\"", "café", "Straße", "5 °C", "€20", "東京", "🚚");

    // Its own, so that these columns do not move the readings.
    private final Random random = new Random(4);
    private final Shape shape;
    private final RowText text;

    AddedColumns(Shape shape, RowText text) {
        this.shape = shape;
        this.text = text;
    }

    /** Adds the names that follow one of the eight columns, counted from 0. */
    void addNamesAfter(int own) {
        if (hasNoteAfter(own)) {
            text.add("note");
        }
        for (int position = positionOf(own) + 1; position < positionOf(own + 1); position++) {
            text.add(KINDS.get(position % KINDS.size()) + position);
        }
    }

    void addValuesAfter(int own) {
        if (hasNoteAfter(own)) {
            text.addFreeText(note());
        }
        for (int position = positionOf(own) + 1; position < positionOf(own + 1); position++) {
            switch (position % KINDS.size()) {
                case 0 -> text.add(Integer.toString(random.nextInt(10_000)));
                case 1 -> text.addDecimal(random.nextInt(20_000) - 10_000, 100);
                default -> text.add(anyOf(CODES));
            }
        }
    }

    private boolean hasNoteAfter(int own) {
        return shape == Shape.LONG_TEXT && own == OWN_COLUMNS - 1;
    }

    private int positionOf(int own) {
        return shape == Shape.WIDE ? own * WIDE_COLUMNS / OWN_COLUMNS : own;
    }

    /** From 10 to 89 words. One word in 30 has a quote or is not ASCII, and one note in 20 has a line break. */
    private String note() {
        StringBuilder note = new StringBuilder(anyOf(WORDS));
        for (int words = 9 + random.nextInt(80); words > 0; words--) {
            note.append(random.nextInt(1000) == 0 ? '\n' : ' ');
            note.append(anyOf(random.nextInt(30) == 0 ? RARE_WORDS : WORDS));
        }
        return note.toString();
    }

    private String anyOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
