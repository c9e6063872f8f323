package io.dstream.cli;

import io.dstream.cli.syntax.Syntax;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The texts of {@code help} and {@code --help}. */
final class Help {
    private static final String EXPRESSIONS = """
            Expressions look like SQL's. Give each as one argument, in the shell's quotes:
              filter "road = 'urban' and gear in (1, 2)"     'text' has single quotes
              mutate 'mph = "top speed" / 1.609'             a "column" with spaces has double ones
              aggregate 'n = count()' 'top = max(speed)'     a new column's name comes first

            Operators:
              + - * / // %   = != < <= > >=   and, or, not   is [not] null   [not] in (a, b)
              [not] between a and b   case when c then a else b end   cast(x as TYPE)   try_cast(x as TYPE)
              Text beside a time is read as one: time >= '2026-01-31', time + '5m'

            Functions:
              numbers      abs round floor ceil sqrt exp log log10 pow least greatest is_nan hash
              nulls        coalesce null_if
              text         length lower upper trim substr concat replace contains starts_with ends_with
                           matches split to_hex from_hex
              times        year month day weekday hour minute second truncate parse_date parse_timestamp
                           at_zone to_local epoch from_epoch seconds
              lists        list_sum list_mean list_min list_max list_sort list_filter list_map
              aggregates   count count_distinct sum mean min max var sd median quantile corr first last list
              windows      lag lead row_number rank
            """;

    private Help() {}

    /** Returns the help for a step, for expressions, or with no topic for the command. */
    static String about(@Nullable String topic, Syntax command) {
        if (topic == null || topic.startsWith("-")) {
            return ofCommand(command);
        }
        return topic.equals("expressions")
                ? EXPRESSIONS
                : ofStep(CommandCatalog.named(topic).syntax());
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
                + "\nExit status: 0 done, 1 compare found differences, 2 any error.";
    }

    static String ofStep(Syntax step) {
        return step.usage() + example(step);
    }

    private static String example(Syntax syntax) {
        return "\nExample:\n  " + syntax.example() + "\n";
    }
}
