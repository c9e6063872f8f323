package io.dstream.stats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A kind of saved document: a JSON object whose {@code format} and {@code version} say how to read its other fields.
 *
 * @param name what the {@code format} field holds, such as {@code dstream encoders}
 * @param version the version that is written, and the latest that is read
 */
public record DocumentFormat(String name, int version) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    /** Writes the fields of a document. NaN and the infinities become text, which {@link DocumentValue} reads back. */
    @FunctionalInterface
    public interface Fields {
        /** Writes fields into the object that is open. */
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** Writes a document in UTF-8, and leaves the stream open. */
    public void write(OutputStream out, Fields fields) throws IOException {
        Separators separators =
                Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.setPrettyPrinter(
                    new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")));
            json.writeStartObject();
            json.writeStringField("format", name);
            json.writeNumberField("version", version);
            fields.writeTo(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    /** Reads a whole document of this format, of this version or an earlier one. */
    public DocumentValue read(Path path) {
        try (InputStream in = ShieldedFiles.newInputStream(path)) {
            FileVersion.of(path);
            return read(in, path.toString());
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    /** Reads one from a stream, which is left open. */
    public DocumentValue read(InputStream in, String source) {
        String file = Messages.visible(source);
        DocumentValue document = parse(in, source, file);
        if (!document.has("format")) {
            throw foreign(file, "it has no \"format\" field");
        }
        String format = document.get("format").asText();
        if (!format.equals(name)) {
            throw foreign(file, "its format is " + Messages.quote(format));
        }
        long found = document.get("version").asLong();
        if (found < 1) {
            throw document.get("version").invalid("versions start at 1");
        }
        if (found > version) {
            throw new DataException(Diagnostic.of(file + " is of version " + found
                            + ", and this release reads up to version " + version + ". Use a later release of dstream.")
                    .at(Place.of(file)));
        }
        return document;
    }

    private DocumentValue parse(InputStream in, String source, String file) {
        try (JsonParser json = JSON.createParser(in)) {
            JsonToken first = json.nextToken();
            if (first != JsonToken.START_OBJECT) {
                throw foreign(file, first == null ? "it is empty" : "it is not a JSON object");
            }
            DocumentValue document = DocumentValue.read(json, file);
            if (json.nextToken() != null) {
                throw faultAt(file, json.currentLocation(), "more follows the end of the document. Remove it.");
            }
            return document;
        } catch (JsonEOFException cutOff) {
            throw new DataException(Diagnostic.of(file + " is cut off before its end. Save it again.")
                    .at(Place.of(file)));
        } catch (JsonProcessingException malformed) {

            // What follows the cause is advice on the parser's own settings.
            String cause = malformed
                    .getOriginalMessage()
                    .replaceAll(" \\(code [^)]*\\)", "")
                    .split(": | \\((?!')|, from ", 2)[0];
            throw faultAt(
                    file,
                    malformed.getLocation(),
                    "not valid JSON. " + Messages.visible(cause) + ". Mend it, or save it again.");
        } catch (IOException failure) {
            throw ResourceException.unreadable(source, failure);
        }
    }

    private static DataException faultAt(String file, @Nullable JsonLocation location, String problem) {
        int line = location == null ? 0 : location.getLineNr();
        return new DataException(Diagnostic.of(file + (location == null ? "" : ", line " + line) + ": " + problem)
                .at(Place.line(file, line)));
    }

    private DataException foreign(String file, String reason) {
        return new DataException(
                Diagnostic.of(file + " is not in the format " + Messages.quote(name) + ": " + reason + ".")
                        .at(Place.of(file)));
    }
}
