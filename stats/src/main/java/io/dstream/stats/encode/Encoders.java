package io.dstream.stats.encode;

import io.dstream.Schema;
import io.dstream.stats.internal.encode.EncodeStep;
import io.dstream.stats.internal.encode.OutOfFoldRule;
import io.dstream.stats.internal.json.DocumentFormat;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Fitted encoders: a step that replaces each encoded column in its place. The columns that come out are settled by the
 * fit, whatever the new rows hold. See {@link Encoding}.
 */
public final class Encoders implements InputAwareStep {
    private static final long serialVersionUID = 1;
    private static final DocumentFormat FORMAT = new DocumentFormat("dstream encoders", 1);

    private final EncodeStep step;

    Encoders(EncodeStep step) {
        this.step = step;
    }

    /** Reads what {@link #save} wrote, in this release or an earlier one. */
    public static Encoders load(Path file) {
        return new Encoders(EncodeStep.read(FORMAT.read(file)));
    }

    /** Reads the same from a stream, such as a resource, under a name for messages. The stream is not closed. */
    public static Encoders load(InputStream stream, String name) {
        return new Encoders(EncodeStep.read(FORMAT.read(stream, name)));
    }

    /** Writes the encoders as JSON, and leaves the stream open. */
    public void save(OutputStream out) throws IOException {
        FORMAT.write(out, step::write);
    }

    @Override
    public Stage plan(Schema input) {
        return step.plan(input);
    }

    @Override
    public Step following(Pipeline input) {
        return step;
    }

    @Override
    public Locality locality() {
        return step.rules().stream().anyMatch(OutOfFoldRule.class::isInstance) ? Locality.STREAM : Locality.ROW;
    }

    @Override
    public String describe() {
        return step.describe();
    }
}
