package io.dstream.cli.console;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Sink;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.table.TableSink;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** The three streams of a run. All text is UTF-8, whatever the locale. */
public final class Console {
    /** The width of a stdout that is a pipe or a file. */
    public static final int NO_TERMINAL = -1;

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final int terminalWidth;
    private final @Nullable ProgressBar bar;
    private boolean stdinTaken;
    private boolean outlivesClosedPipe;

    /** Takes the streams of a run that shows no progress. */
    public Console(InputStream in, OutputStream out, OutputStream err, int terminalWidth) {
        this(in, out, err, terminalWidth, false);
    }

    /** Takes the streams of a run, which shows its progress if stderr is a terminal. */
    public Console(InputStream in, OutputStream out, OutputStream err, int terminalWidth, boolean errIsTerminal) {
        this.in = in;
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.bar = errIsTerminal ? new ProgressBar(this.err, System::nanoTime) : null;
        this.out = terminalWidth == NO_TERMINAL ? new PipeOutput(out) : TerminalOutput.around(out, this::hideProgress);
        this.terminalWidth = terminalWidth;
    }

    void showProgress(String task, long done, long total) {
        if (bar != null) {
            bar.update(task, done, total);
        }
    }

    /** Returns settings whose runs move the progress bar, if there is one. */
    public Settings withProgressBar(Settings settings) {
        return bar == null ? settings : settings.withProgress(bar::update);
    }

    /** Clears the progress bar, if one is shown. */
    public void hideProgress() {
        if (bar != null) {
            bar.hide();
        }
    }

    /** Returns stdin to the first that asks, since two readers would each get a part of it. */
    public InputStream takeStdin() {
        if (stdinTaken) {
            throw new PlanException("Stdin (-) can be read only once. Save one of the tables to a file.");
        }
        stdinTaken = true;
        noteRedirectedFile();
        return in;
    }

    /** The shell's {@code < FILE} makes an input of a file, which no output may then replace. */
    private static void noteRedirectedFile() {
        Path stdin = Path.of("/dev/stdin");
        if (Files.isRegularFile(stdin)) {
            try {
                FileVersion.of(stdin);
            } catch (IOException failure) {
                throw new ResourceException("read stdin", failure);
            }
        }
    }

    /** Returns stdout, for a result in a format of the user's choice. */
    public OutputStream stdout() {
        return out;
    }

    /** Has stdout drop what is written after its pipe has closed, for a run that must reach its end all the same. */
    public void outliveClosedPipe() {
        outlivesClosedPipe = true;
    }

    /** Tells whether the run must reach its end, so that a closed pipe which stops it is a failure. */
    public boolean outlivesClosedPipe() {
        return outlivesClosedPipe;
    }

    /** Tells whether stdout is a terminal. */
    public boolean isTerminal() {
        return terminalWidth != NO_TERMINAL;
    }

    /** Returns where a result goes if the user does not say. */
    public Sink defaultSink() {
        return terminalWidth == NO_TERMINAL ? CsvSink.to(out, "stdout") : TableSink.to(out, terminalWidth);
    }

    /** Prints lines on stdout. A closed pipe is no failure, so that the caller's exit status stands. */
    public void print(String text) {
        try {
            out.write(harmless(text).getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException failure) {
            if (!isClosedPipe(failure)) {
                throw new ResourceException("write stdout", failure);
            }
        }
    }

    /** Prints lines on stderr. */
    public void tell(String text) {
        hideProgress();
        err.print(harmless(text.contains("jdbc:") ? withoutSecrets(text) : text));
    }

    /** Returns a message without the logins and parameters of its URLs. Errors quote a URL that is in the wrong place. */
    private static String withoutSecrets(String message) {
        return message.replaceAll("(jdbc:\\w+:/+)\\S*@", "$1").replaceAll("(jdbc:[^\\s?;\"]*)[?;][^\\s\"]+", "$1");
    }

    private static String harmless(String text) {
        StringBuilder lines = new StringBuilder();
        for (String line : text.stripTrailing().split("\n", -1)) {
            lines.append(Messages.visible(line)).append('\n');
        }
        return lines.toString();
    }

    /** Java gives no error code, only the system's words for it. */
    public static boolean isClosedPipe(@Nullable Throwable failure) {
        return failure instanceof IOException && "Broken pipe".equals(failure.getMessage());
    }

    private final class PipeOutput extends ProxyOutputStream {
        PipeOutput(OutputStream pipe) {
            super(pipe);
        }

        @Override
        protected void handleIOException(IOException failure) throws IOException {
            if (!outlivesClosedPipe || !isClosedPipe(failure)) {
                throw failure;
            }
        }
    }
}
