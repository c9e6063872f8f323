package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.files.WriteCommand;
import io.dstream.cli.models.ModelCommands;
import io.dstream.cli.rows.RowCommands;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.tables.TableCommands;
import java.util.List;

/** The catalogue of steps. A step's class is loaded only when it is named. */
final class Commands {
    /** Steps that the help lists under one title, with spaces between their names. */
    record Topic(String title, String names) {
        List<String> steps() {
            return List.of(names.split(" ", -1));
        }
    }

    private Commands() {}

    static List<Topic> topics() {
        return List.of(
                new Topic("Reading, looking and writing", "read head tail count schema describe plot compare write"),
                new Topic("Rows and columns", "select drop rename filter mutate convert drop-na"),
                new Topic("Sorting, grouping and joining", "sort aggregate distinct duplicates join stack glue"),
                new Topic("Segments", "segment size-chunk unsegment diff-chunk lag-chunk"),
                new Topic("Windows", "window fill-na asof-join"),
                new Topic("Reshaping and sampling", "resample pivot unpivot sample split drop-sparse"),
                new Topic("Lists", "by ungroup"),
                new Topic("Features", "center lin-apply encode pairs poly date-parts"),
                new Topic("Models", "design glm cox predict pca survival"));
    }

    static List<String> names() {
        return topics().stream().flatMap(topic -> topic.steps().stream()).toList();
    }

    static Command named(String name) {
        Command command = switch (name) {
            case "read" -> new ReadCommand();
            case "write" -> new WriteCommand();
            default -> RowCommands.named(name);
        };
        command = command == null ? TableCommands.named(name) : command;
        command = command == null ? ModelCommands.named(name) : command;
        if (command == null) {
            throw new PlanException(Messages.unknown("step", name, names()));
        }
        return command;
    }
}
