package io.dstream.cli;

import java.util.List;

/** The steps that reshape and sample. */
final class ReshapeCommands extends Topic {
    ReshapeCommands() {
        super("Reshaping and sampling", List.of());
    }

    @Override
    Command create(String name) {
        throw new IllegalArgumentException(name);
    }
}
