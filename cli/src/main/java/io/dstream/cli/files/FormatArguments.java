package io.dstream.cli.files;

import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.Format;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Options that only some formats have. A subclass declares each with those, and sets it on their readers or writers. */
abstract class FormatArguments extends FormatOptions {
    private final Syntax syntax;
    private final Map<Argument, List<Format>> formats = new LinkedHashMap<>();

    FormatArguments(Syntax syntax) {
        this.syntax = syntax;
    }

    final Argument option(String name, String label, String description, Format... of) {
        return add(syntax.option(name, label, description), of);
    }

    final Argument flag(String name, String description, Format... of) {
        return add(syntax.flag(name, description), of);
    }

    private Argument add(Argument option, Format[] of) {
        formats.put(option, List.of(of));
        return option;
    }

    final Set<Argument> all() {
        return formats.keySet();
    }

    /** Returns a format, unless an option was given that it lacks. */
    final FormatChoice check(FormatChoice choice) {
        for (Map.Entry<Argument, List<Format>> option : formats.entrySet()) {
            if (!option.getValue().contains(choice.format())) {
                option.getKey().refuse("the " + choice.format() + " format");
            }
        }
        return choice;
    }
}
