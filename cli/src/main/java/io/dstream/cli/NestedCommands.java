package io.dstream.cli;

import java.util.List;

/** The steps that make and unpack lists. */
final class NestedCommands extends Topic {
    NestedCommands() {
        super("Lists", List.of("by", "ungroup"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "by" -> new ByCommand();
            case "ungroup" -> new UngroupCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
