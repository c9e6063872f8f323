package io.dstream.cli;

import io.dstream.cli.syntax.Syntax;
import io.dstream.transforms.internal.function.FunctionRegistry;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The texts of {@code help} and {@code --help}. */
final class Help {
    private static final String EXPRESSIONS = """
            Expressions look like SQL's. Give each as one argument, in the shell's quotes:
              filter "road = 'urban' and gear in (1, 2)"     'text' has single quotes
              mutate 'mph = "top speed" / 1.609'             a "column" with spaces has double ones
              aggregate 'n = count()' 'max(speed) as top'    a new column's name comes first or last

            Operators:
              + - * / // %   = != < <= > >=   and, or, not   is [not] null   [not] in (a, b)
              [not] between a and b   case when c then a else b end   cast(x as TYPE)   try_cast(x as TYPE)
              [not] like 'a%'   ilike   a || b   x::TYPE   count(distinct x)   sum(x) filter (where c)
              Text beside a time is read as one: time >= '2026-01-31', time + '5m'

            Functions:
            """;

    private static final int WIDTH = 96;

    private Help() {}

    /** Returns the help for a step, for expressions, or with no topic for the command. */
    static String about(@Nullable String topic, Syntax command) {
        if (topic == null || topic.startsWith("-")) {
            return ofCommand(command);
        }
        return topic.equals("expressions")
                ? EXPRESSIONS + functions()
                : ofStep(CommandCatalog.named(topic).syntax());
    }

    /** Lists the functions of the registry under their headings. */
    private static String functions() {
        StringBuilder text = new StringBuilder();
        FunctionRegistry.names().forEach((heading, names) -> {
            String line = String.format(Locale.ROOT, "  %-12s", heading);
            for (String name : names) {
                if (line.length() + name.length() >= WIDTH) {
                    text.append(line).append('\n');
                    line = " ".repeat(14);
                }
                line += " " + name;
            }
            text.append(line).append('\n');
        });
        return text.toString();
    }

    private static String ofCommand(Syntax command) {
        StringBuilder text = new StringBuilder(command.usage("dstream [OPTION...] STEP [then STEP]..."));
        for (CommandCatalog.Topic topic : CommandCatalog.topics()) {
            text.append('\n').append(topic.title()).append(":\n");
            for (String step : topic.steps()) {
                text.append(String.format(
                        Locale.ROOT,
                        "  %-12s%s\n",
                        step,
                        CommandCatalog.named(step).syntax().summary()));
            }
        }
        return text + example(command) + "\nMore help: dstream help STEP, dstream help expressions"
                + "\nShell completion: source <(dstream completion)"
                + "\nExit status: 0 done, 1 compare or assert failed, 2 any error.";
    }

    static String ofStep(Syntax step) {
        return step.usage() + example(step);
    }

    private static String example(Syntax syntax) {
        return "\nExample:\n  " + syntax.example() + "\n";
    }
}
