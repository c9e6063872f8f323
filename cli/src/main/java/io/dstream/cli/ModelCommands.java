package io.dstream.cli;

import java.util.List;

/** The steps that fit and apply models. */
final class ModelCommands extends Topic {
    ModelCommands() {
        super("Models", List.of());
    }

    @Override
    Command create(String name) {
        throw new IllegalArgumentException(name);
    }
}
