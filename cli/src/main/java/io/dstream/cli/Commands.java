package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The catalogue of steps. A step's class is loaded only when it is named. */
final class Commands {
    /** In the order of the help. */
    static final List<String> NAMES = List.of(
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
            "lin-apply",
            "stack",
            "glue",
            "aggregate",
            "count",
            "schema",
            "describe",
            "compare");

    private Commands() {}

    static Command named(String name) {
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
            case "stack" -> new StackCommand();
            case "glue" -> new GlueCommand();
            case "aggregate" -> new AggregateCommand();
            case "count" -> new CountCommand();
            case "schema" -> new SchemaCommand();
            case "describe" -> new DescribeCommand();
            case "compare" -> new CompareCommand();
            default -> throw new PlanException(Messages.unknown("step", name, NAMES));
        };
    }

    /** Returns a line for each step. */
    static String summaries() {
        return NAMES.stream()
                .map(name -> String.format(
                        Locale.ROOT, "  %-12s%s\n", name, named(name).summary()))
                .collect(Collectors.joining());
    }
}
