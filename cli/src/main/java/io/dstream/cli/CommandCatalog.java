package io.dstream.cli;

import io.dstream.PlanException;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.files.WriteCommand;
import io.dstream.cli.models.ModelCommands;
import io.dstream.cli.rows.RowCommands;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.tables.TableCommands;
import io.dstream.internal.text.Messages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalogue of steps. A step's class is loaded only when it is named. */
public final class CommandCatalog {
    /** Steps that the help lists under one title, with spaces between their names. */
    record Topic(String title, String names) {
        List<String> steps() {
            return List.of(names.split(" ", -1));
        }
    }

    private CommandCatalog() {}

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

    public static List<String> names() {
        return topics().stream().flatMap(topic -> topic.steps().stream()).toList();
    }

    /** Returns a new step, whose name may be in any letter case, with underscores, or the one that SQL has. */
    static Command named(String word) {
        Command command = find(word);
        if (command == null) {
            String advice = Synonyms.insteadOfStep(QuotedNames.dashed(word));
            throw new PlanException(
                    advice.isEmpty()
                            ? Messages.unknown("step", word, names()) + "\nSee: dstream help"
                            : "No step " + Messages.quote(word) + ". " + advice);
        }
        return command;
    }

    static @Nullable Command find(String word) {
        String name = QuotedNames.dashed(word);
        return switch (name) {
            case "read" -> new ReadCommand();
            case "write" -> new WriteCommand();
            case "where" -> find("filter");
            case "limit" -> find("head");
            case "order-by" -> find("sort");
            default -> {
                Command command = RowCommands.named(name);
                command = command == null ? TableCommands.named(name) : command;
                yield command == null ? ModelCommands.named(name) : command;
            }
        };
    }
}
