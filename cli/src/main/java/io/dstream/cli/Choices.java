package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads the constants of an enum as they are typed: in lower case, with dashes, and with commas between them. */
final class Choices {
    private Choices() {}

    static <E extends Enum<E>> List<E> listed(Argument option, String noun, E[] constants) {
        return option.texts().stream()
                .flatMap(text -> Arrays.stream(text.split(",", -1)))
                .map(word -> named(word, noun, constants))
                .toList();
    }

    static <E extends Enum<E>> E named(String word, String noun, E[] constants) {
        List<String> words =
                Arrays.stream(constants).map(constant -> spelt(constant.name())).toList();
        int index = words.indexOf(spelt(word));
        if (index < 0) {
            throw new PlanException(Messages.unknown(noun, word, words));
        }
        return constants[index];
    }

    private static String spelt(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
