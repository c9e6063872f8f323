package io.dstream.cli;

import java.util.List;

/** The steps that make and unpack lists. */
final class NestedCommands extends Topic {
    NestedCommands() {
        super("Lists", List.of());
    }

    @Override
    Command create(String name) {
        throw new IllegalArgumentException(name);
    }
}
