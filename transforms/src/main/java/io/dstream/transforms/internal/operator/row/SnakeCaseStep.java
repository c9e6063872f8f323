package io.dstream.transforms.internal.operator.row;

import io.dstream.Schema;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Renames every column to its words in lower case, joined by underscores. A name with no letter or digit stays. */
public record SnakeCaseStep() implements Step {
    private static final Pattern APOSTROPHE = Pattern.compile("(?<=\\p{L})['’](?=\\p{L})");

    /** A word ends at a sign, before the capital in {@code tempIn}, and before the last one in {@code HTTPCode} but not {@code IDs}. */
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+"
            + "|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})"
            + "|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})(?!.s(?!\\p{Ll}))");

    @Override
    public Stage plan(Schema input) {
        Map<String, String> newNames = new LinkedHashMap<>();
        input.names().forEach(name -> newNames.put(name, snakeCase(name)));
        newNames.values().removeIf(String::isEmpty);
        return new RenameStep(newNames).plan(input);
    }

    private static String snakeCase(String name) {
        return BETWEEN_WORDS
                .splitAsStream(APOSTROPHE.matcher(name).replaceAll(""))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining("_"))
                .toLowerCase(Locale.ROOT);
    }

    @Override
    public String describe() {
        return "rename to snake case";
    }
}
