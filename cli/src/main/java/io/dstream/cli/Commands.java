package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.List;
import java.util.Locale;

/** The catalogue of steps. A step's class is loaded only when it is named. */
final class Commands {
    /** In the order of the help. */
    private static final List<Topic> TOPICS = List.of(
            new BasicCommands(),
            new TableCommands(),
            new WindowCommands(),
            new ReshapeCommands(),
            new NestedCommands(),
            new FeatureCommands(),
            new ModelCommands(),
            new SummaryCommands());

    private Commands() {}

    static List<String> names() {
        return TOPICS.stream().flatMap(topic -> topic.names.stream()).toList();
    }

    static Command named(String name) {
        for (Topic topic : TOPICS) {
            if (topic.names.contains(name)) {
                return topic.create(name);
            }
        }
        throw new PlanException(Messages.unknown("step", name, names()));
    }

    /** Returns a line for each step, under the title of its topic. */
    static String summaries() {
        StringBuilder text = new StringBuilder();
        for (Topic topic : TOPICS) {
            text.append('\n').append(topic.title).append(":\n");
            for (String name : topic.names) {
                text.append(String.format(
                        Locale.ROOT, "  %-12s%s\n", name, topic.create(name).summary()));
            }
        }
        return text.toString();
    }
}
