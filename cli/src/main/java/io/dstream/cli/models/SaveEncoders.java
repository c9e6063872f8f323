package io.dstream.cli.models;

import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.sources.StagedFile;
import io.dstream.stats.encode.Encoders;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;

/** Saves encoders when the run starts, so that neither {@code --explain} nor a mistyped later step replaces a file. */
record SaveEncoders(Encoders encoders, String file) implements Step {
    @Override
    public Stage plan(Schema input) {
        return new ScanStage() {
            @Override
            public Schema schema() {
                return input;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return wanted;
            }

            @Override
            public Dstream open(Dstream rows, Request request) {
                save();
                return rows;
            }
        };
    }

    private void save() {
        try (StagedFile staged = new StagedFile(Path.of(file))) {
            encoders.save(staged.stream());
            staged.commit();
        } catch (IOException failure) {
            throw new ResourceException("write " + Messages.visible(file), failure);
        }
    }

    @Override
    public String describe() {
        return "save the encoders to " + file;
    }
}
