package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;

public final class SortCommand extends StepCommand {
    private final Argument keys = syntax.operands(
            "COL[:desc]", "1..*", "The keys, which may be formulas. Nulls come last in both directions.");

    public SortCommand() {
        super(
                "sort",
                "Sorts the rows. Those with equal keys keep their order.",
                "read trips.csv then sort speed:desc trip");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        List<String> plain = new ArrayList<>();
        for (String text : keys.texts()) {
            if (text.contains("\"") && !isFormula(text)) {
                QuotedNames.splitOutsideQuotes(text, ',').forEach(key -> plain.add(unquoted(key)));
            } else {
                plain.add(text);
            }
        }
        return input.sort(plain.toArray(String[]::new));
    }

    /** Tells whether a quoted name stands in brackets or beside an operator, and so needs its quotes. */
    private static boolean isFormula(String text) {
        String outside = text.replaceAll("\"[^\"]*\"", "\"");
        return outside.contains("(") || outside.matches("(?s).*(\"\\s*[^\"\\s,:]|[^\"\\s,]\\s*\"|::).*");
    }

    /** Takes the quotes off the name in a key such as {@code "top speed":desc}. */
    private static String unquoted(String key) {
        return String.join(":", QuotedNames.unquotedParts(key, ':'));
    }
}
