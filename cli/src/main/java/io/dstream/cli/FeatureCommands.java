package io.dstream.cli;

import java.util.List;

/** The steps that prepare columns for a model, and draw them. */
final class FeatureCommands extends Topic {
    FeatureCommands() {
        super("Features and charts", List.of());
    }

    @Override
    Command create(String name) {
        throw new IllegalArgumentException(name);
    }
}
