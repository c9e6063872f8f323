package io.dstream.cli;

import java.util.List;

/** The steps that give each row something of its neighbours. */
final class WindowCommands extends Topic {
    WindowCommands() {
        super("Windows", List.of("window", "fill-na", "asof-join"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "window" -> new WindowCommand();
            case "fill-na" -> new FillNACommand();
            case "asof-join" -> new AsOfJoinCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
