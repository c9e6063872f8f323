package io.dstream.cli;

import java.util.List;

/** The steps that read and write, and work on rows, columns and segments. */
final class BasicCommands extends Topic {
    BasicCommands() {
        super(
                "Files, rows and segments",
                List.of(
                        "read",
                        "write",
                        "select",
                        "drop",
                        "rename",
                        "filter",
                        "mutate",
                        "drop-na",
                        "convert",
                        "head",
                        "tail",
                        "segment",
                        "size-chunk",
                        "unsegment",
                        "diff-chunk",
                        "lag-chunk",
                        "center",
                        "lin-apply"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "read" -> new ReadCommand();
            case "write" -> new WriteCommand();
            case "select" -> new SelectCommand();
            case "drop" -> new DropCommand();
            case "rename" -> new RenameCommand();
            case "filter" -> new FilterCommand();
            case "mutate" -> new MutateCommand();
            case "drop-na" -> new DropNACommand();
            case "convert" -> new ConvertCommand();
            case "head" -> new HeadCommand();
            case "tail" -> new TailCommand();
            case "segment" -> new SegmentCommand();
            case "size-chunk" -> new SizeChunkCommand();
            case "unsegment" -> new UnsegmentCommand();
            case "diff-chunk" -> new DiffChunkCommand();
            case "lag-chunk" -> new LagChunkCommand();
            case "center" -> new CenterCommand();
            case "lin-apply" -> new LinApplyCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
