package io.dstream.cli;

/** The two options that every step on survival times needs. */
final class OutcomeOptions {
    private final Syntax syntax;
    private final Argument time;
    private final Argument event;

    OutcomeOptions(Syntax syntax) {
        this.syntax = syntax;
        this.time = syntax.option("--time", "COL", "How long each row was watched: a number or a duration.");
        this.event =
                syntax.option("--event", "COL", "1 or true for an event, 0 or false if censored. May be a condition.");
    }

    String time() {
        return required(time);
    }

    String event() {
        return required(event);
    }

    private String required(Argument option) {
        if (!option.isGiven()) {
            throw syntax.misuse("Give " + option.name() + " COL.");
        }
        return option.text();
    }
}
