package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.codec.TableFile;
import io.dstream.codec.TableWriter;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Rows on their way into a private file, which is deleted as it is opened, so that not even a kill leaves it behind. */
final class Recording {
    private final TableWriter writer;
    private final String name;
    private final FileChannel channel;

    /** Starts a file, which messages call by its purpose. */
    Recording(String purpose, Schema schema, Run run) {
        Path folder = run.settings().tempDir();
        name = "the " + purpose + " in " + folder + " (--temp-dir)";
        try {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "dstream-", "." + purpose),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw new ResourceException("write " + Messages.visible(name), failure);
        }
        writer = new TableWriter(schema, run, Channels.newOutputStream(channel), name);
    }

    void write(Chunk chunk) {
        writer.write(chunk);
    }

    TableFile finish() {
        writer.commit();
        return TableFile.open(channel, name);
    }

    /** Frees the file, finished or not. */
    void discard() {
        try (channel) {
            writer.close();
        } catch (IOException failure) {
            throw new ResourceException("remove " + Messages.visible(name), failure);
        }
    }
}
