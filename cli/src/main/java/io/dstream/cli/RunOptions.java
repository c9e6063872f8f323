package io.dstream.cli;

import io.dstream.Settings;
import io.dstream.cli.console.Console;
import io.dstream.cli.console.RunMonitor;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Parameters;
import io.dstream.cli.syntax.Syntax;
import io.dstream.spi.Diagnostic;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of the whole run. */
final class RunOptions {
    private static final String SIZE_UNITS = "kmgt";

    final Syntax syntax = Syntax.ofCommand(
            "Runs steps over tables too big for memory.",
            "read trips.csv then filter \"road = 'urban'\" then aggregate 'top = max(speed)' --by trip");
    private final Argument threads = syntax.option("--threads", "N", "Threads that work at once (one for each core).");
    private final Argument memory =
            syntax.option("--memory", "SIZE", "The memory budget, such as 64m or 2g (half the heap).");
    private final Argument tempDir = syntax.option("--temp-dir", "DIR", "Where temporary files go.");
    private final Argument drivers =
            syntax.option("--driver", "JAR", "Load a JDBC driver, other than PostgreSQL's. It may be repeated.");
    private final Argument explain = syntax.flag("--explain", "Print the plan, and run nothing.");
    private final Argument profile = syntax.flag("--profile", "Print the rows and the time of each step on stderr.");
    private final Argument quiet = syntax.flag("--quiet", "Print no notices and no progress.");
    private final Argument version = syntax.flag("--version", "Print the version.");

    RunOptions() {
        // These two are for the help. An Invocation has taken them out of the line.
        syntax.option(Invocation.SCRIPT, "FILE", "Read steps from a file, in which # starts a comment.");
        syntax.option(Invocation.SET, "NAME=VALUE", "Give $NAME a value, which is never parsed as code.");
        syntax.flag("--help", "Print this. After the name of a step, print its options.");
    }

    /** Tells whether a word is one of these options, perhaps with its value after an equals sign. */
    boolean has(String word) {
        return syntax.optionNames().contains(word.split("=", 2)[0]);
    }

    /** Gives the options the values that have been taken so far. */
    void parse(Parameters parameters) {
        syntax.parse(parameters);
        if (version.isGiven()) {
            String number = RunOptions.class.getPackage().getImplementationVersion();
            throw new HelpRequest("dstream " + Objects.requireNonNullElse(number, "(unpackaged)"));
        }
    }

    boolean explainOnly() {
        return explain.isGiven();
    }

    /** Loads the drivers that are named, and returns the settings. */
    Settings settings(Console console) {
        if (drivers.isGiven()) {
            JdbcDrivers.load(drivers.texts());
        }
        Settings settings = Settings.defaults().withNotices((Diagnostic.Listener) notice -> {
            if (!quiet.isGiven()) {
                console.tell("note: " + notice.withFlags());
            }
        });
        settings = settings.withMonitor(new RunMonitor(console, !quiet.isGiven(), profile.isGiven()));
        if (!quiet.isGiven()) {
            settings = console.withProgressBar(settings);
        }
        if (threads.isGiven()) {
            settings = settings.withThreads(threads.asInt());
        }
        if (memory.isGiven()) {
            settings = settings.withMemory(memory.parse(RunOptions::bytes, "a size such as 64m or 2g"));
        }
        if (tempDir.isGiven()) {
            Path folder = Path.of(tempDir.text());
            if (!Files.isDirectory(folder)) {
                throw tempDir.invalid("a folder that exists");
            }
            settings = settings.withTempDir(folder);
        }
        return settings;
    }

    private static long bytes(String size) {
        Matcher parts =
                Pattern.compile("([0-9.]+)(?:([" + SIZE_UNITS + "])i?)?b?").matcher(size.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(size);
        }
        int power = parts.group(2) == null ? 0 : SIZE_UNITS.indexOf(parts.group(2)) + 1;
        return new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(1024).pow(power))
                .toBigInteger()
                .longValueExact();
    }
}
