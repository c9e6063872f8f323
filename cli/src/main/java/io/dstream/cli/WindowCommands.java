package io.dstream.cli;

import java.util.List;

/** The steps that give each row something of its neighbours. */
final class WindowCommands extends Topic {
    WindowCommands() {
        super("Windows", List.of());
    }

    @Override
    Command create(String name) {
        throw new IllegalArgumentException(name);
    }
}
