package io.dstream.cli.console;

import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.output.WriterOutputStream;

/** Stdout when it is a terminal: of the control characters, only tabs and line ends get through. */
final class TerminalOutput extends Writer {
    private final OutputStream terminal;
    private final Runnable beforeWriting;

    private TerminalOutput(OutputStream terminal, Runnable beforeWriting) {
        this.terminal = terminal;
        this.beforeWriting = beforeWriting;
    }

    static OutputStream around(OutputStream terminal, Runnable beforeWriting) {
        try {
            return WriterOutputStream.builder()
                    .setWriter(new TerminalOutput(terminal, beforeWriting))
                    .setCharset(StandardCharsets.UTF_8)
                    .setWriteImmediately(true)
                    .get();
        } catch (IOException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int index = offset; index < offset + length; index++) {
            char character = characters[index];
            if (Character.isISOControl(character) && character != '\n' && character != '\t') {
                text.append(Messages.visible(String.valueOf(character)));
            } else {
                text.append(character);
            }
        }
        beforeWriting.run();
        terminal.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void flush() throws IOException {
        terminal.flush();
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
