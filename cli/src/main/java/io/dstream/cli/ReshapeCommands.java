package io.dstream.cli;

import java.util.List;

/** The steps that reshape and sample. */
final class ReshapeCommands extends Topic {
    ReshapeCommands() {
        super("Reshaping and sampling", List.of("resample", "pivot", "unpivot", "sample", "split", "drop-sparse"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "resample" -> new ResampleCommand();
            case "pivot" -> new PivotCommand();
            case "unpivot" -> new UnpivotCommand();
            case "sample" -> new SampleCommand();
            case "split" -> new SplitCommand();
            case "drop-sparse" -> new DropSparseCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
