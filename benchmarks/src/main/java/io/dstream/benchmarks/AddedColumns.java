package io.dstream.benchmarks;

import java.util.List;
import java.util.Random;

/** The columns that a shape has beside the eight of every trips table. */
final class AddedColumns {
    private static final int WIDE_COLUMNS = 500;
    private static final int OWN_COLUMNS = 8;
    private static final List<String> KINDS = List.of("count_", "level_", "code_");
    private static final List<String> CODES = List.of("ok", "low", "high", "idle", "open", "closed", "fault", "K7");

    // Its own, so that these columns do not move the readings.
    private final Random random = new Random(4);
    private final FreeText notes = new FreeText(random);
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
            text.addFreeText(notes.next(10, 89));
        }
        for (int position = positionOf(own) + 1; position < positionOf(own + 1); position++) {
            switch (position % KINDS.size()) {
                case 0 -> text.add(random.nextInt(10_000));
                case 1 -> text.addDecimal(random.nextInt(20_000) - 10_000, 100);
                default -> text.add(CODES.get(random.nextInt(CODES.size())));
            }
        }
    }

    private boolean hasNoteAfter(int own) {
        return shape == Shape.LONG_TEXT && own == OWN_COLUMNS - 1;
    }

    private int positionOf(int own) {
        return shape == Shape.WIDE ? own * WIDE_COLUMNS / OWN_COLUMNS : own;
    }
}
