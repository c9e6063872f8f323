package io.dstream.cli;

import io.dstream.DstreamException;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.console.Console;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Transaction;
import io.dstream.sources.internal.staging.OpenStagingAreas;
import io.dstream.transforms.check.CheckFailedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;

/** The {@code dstream} command. */
public final class Main {
    private static final int CHECK_FAILED = 1;
    private static final int FAILED = 2;

    private Main() {}

    /** Runs the command and exits. */
    public static void main(String[] arguments) {
        // The launcher sets this if stdout is a terminal. System.console() cannot tell: it also looks at stdin.
        int terminalWidth = Integer.getInteger("dstream.terminalWidth", Console.NO_TERMINAL);
        // System.out would hide a failure to write, and encode by the locale.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        boolean errIsTerminal = Boolean.getBoolean("dstream.stderrIsTerminal");
        Runtime.getRuntime().addShutdownHook(new Thread(OpenStagingAreas::abandonOutputs));
        System.exit(run(List.of(arguments), new Console(System.in, out, System.err, terminalWidth, errIsTerminal)));
    }

    /** Runs the command in this process, as if its output went into a pipe, and returns its exit status. */
    public static int run(List<String> arguments, InputStream in, OutputStream out, OutputStream err) {
        return run(arguments, new Console(in, out, err, Console.NO_TERMINAL));
    }

    public static int run(List<String> arguments, Console console) {
        List<String> line = arguments;
        try {
            CommandLineParser.requireDecoded(arguments);
            Invocation invocation = Invocation.of(arguments);
            line = invocation.words();
            return execute(invocation, console);
        } catch (RuntimeException | Error failure) {
            console.tell("dstream: " + describe(failure, line));
            return failure instanceof CheckFailedException ? CHECK_FAILED : FAILED;
        } finally {
            console.hideProgress();
        }
    }

    private static int execute(Invocation invocation, Console console) {
        try {
            RunOptions options = new RunOptions();
            CommandChain chain = CommandLineParser.parse(invocation, options);
            CommandContext context = new CommandContext(console, options.settings(console));
            try (Transaction outputs = Transaction.ofManyRuns()) {
                if (options.explainOnly()) {
                    console.print(outputs.during(() -> chain.explain(context)));
                    return FinalCommand.DONE;
                }
                int status = outputs.during(() -> runUntilPipeCloses(chain, context));
                outputs.commit();
                return status;
            }
        } catch (HelpRequest request) {
            console.print(Objects.requireNonNull(request.getMessage()));
            return FinalCommand.DONE;
        }
    }

    private static int runUntilPipeCloses(CommandChain chain, CommandContext context) {
        try {
            return chain.run(context);
        } catch (RuntimeException failure) {
            if (Console.isClosedPipe(failure.getCause()) && !context.console().outlivesClosedPipe()) {
                return FinalCommand.DONE;
            }
            throw failure;
        }
    }

    private static String describe(Throwable failure, List<String> line) {
        if (failure instanceof DstreamException own) {
            return own.diagnostic().withFlags()
                    + new UsageHints(own.diagnostic())
                            .hintAt(line)
                            .map("\nhint: "::concat)
                            .orElse("");
        }
        if (failure instanceof OutOfMemoryError) {
            return "Out of memory, with a heap of "
                    + MemoryBudget.describe(Runtime.getRuntime().maxMemory())
                    + ". Raise it, as in JAVA_OPTS=-Xmx4g, or lower --memory or --threads.";
        }
        StackTraceElement[] frames = failure.getStackTrace();
        return "Internal error: " + failure + (frames.length == 0 ? "" : ", in " + frames[0])
                + ". This is a bug in dstream; please report it with your command.";
    }
}
