package io.dstream.cli.rows;

import io.dstream.cli.syntax.Command;
import org.jspecify.annotations.Nullable;

/** The steps of this package, by name. */
public final class RowCommands {
    private RowCommands() {}

    /** Returns a new step, or null if none here has the name. */
    public static @Nullable Command named(String name) {
        return switch (name) {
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
            case "count" -> new CountCommand();
            case "schema" -> new SchemaCommand();
            case "describe" -> new DescribeCommand();
            default -> null;
        };
    }
}
