package io.dstream.cli.tables;

import io.dstream.cli.syntax.Command;
import org.jspecify.annotations.Nullable;

/** The steps of this package, by name. */
public final class TableCommands {
    private TableCommands() {}

    /** Returns a new step, or null if none here has the name. */
    public static @Nullable Command named(String name) {
        return switch (name) {
            case "sort" -> new SortCommand();
            case "aggregate" -> new AggregateCommand();
            case "distinct" -> new DistinctCommand();
            case "duplicates" -> new DuplicatesCommand();
            case "join" -> new JoinCommand();
            case "stack" -> new StackCommand();
            case "glue" -> new GlueCommand();
            case "window" -> new WindowCommand();
            case "fill-na" -> new FillNACommand();
            case "asof-join" -> new AsOfJoinCommand();
            case "resample" -> new ResampleCommand();
            case "pivot" -> new PivotCommand();
            case "unpivot" -> new UnpivotCommand();
            case "sample" -> new SampleCommand();
            case "split" -> new SplitCommand();
            case "drop-sparse" -> new DropSparseCommand();
            case "by" -> new ByCommand();
            case "ungroup" -> new UngroupCommand();
            case "compare" -> new CompareCommand();
            default -> null;
        };
    }
}
