package io.dstream.cli.models;

import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;

/** The two options that every step on survival times needs. */
final class OutcomeOptions {
    final Argument time;
    final Argument event;

    OutcomeOptions(Syntax syntax) {
        time = syntax.required("--time", "COL", "How long each row was watched: a number or a duration.");
        event = syntax.required(
                "--event", "COL", "1 or true for an event, 0 or false if censored. May be a condition.");
    }
}
