package io.dstream.sources.packed.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JSON file beside a packed matrix, for its reader and its writer.
 *
 * @param rows the number of rows
 * @param names the names of the columns
 * @param checksum the CRC-32C of the matrix, which another program may leave out
 * @param keepsNaN whether its writer told NaN from null, by {@link #NAN_BITS}
 */
public record MatrixDescription(
        long rows, List<String> names, @Nullable Long checksum, boolean keepsNaN) {
    /** The bits of a value that is NaN. Any other NaN stands for a null. */
    public static final long NAN_BITS = 0x7FF8_0000_004E_614EL;

    private static final int VERSION = 1;
    private static final int MAX_COLUMNS = 100_000;

    /** Returns where the description of a matrix lies. */
    public static Path beside(Path matrix) {
        return matrix.resolveSibling(matrix.getFileName() + ".json");
    }

    /** Throws if a matrix would be too wide to read back. */
    public static void requireWidth(int columns) {
        if (columns > MAX_COLUMNS) {
            throw new DataException("A packed matrix can have at most 100,000 columns.");
        }
    }

    /** Writes the fields that a reader needs into an open object. */
    public void writeFields(JsonGenerator json) throws IOException {
        json.writeNumberField("version", VERSION);
        json.writeNumberField("rows", rows);
        json.writeNumberField("columns", names.size());
        if (checksum != null) {
            json.writeNumberField("crc32c", checksum);
        }
        json.writeBooleanField("keeps_nan", keepsNaN);
        json.writeFieldName("names");
        json.writeArray(names.toArray(String[]::new), 0, names.size());
    }

    /** Reads a description, and throws if the file is none. */
    public static MatrixDescription read(Path file) {

        try (InputStream in = ShieldedFiles.newInputStream(file);
                JsonParser json = new JsonFactory().createParser(in)) {
            FileVersion.of(file);
            return parse(json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION), file);
        } catch (JsonProcessingException notJson) {
            throw new DataException(Messages.aboutFile(
                    file,
                    " does not describe a packed matrix: " + Messages.visible(notJson.getOriginalMessage()) + "."));
        } catch (IOException failure) {
            throw new ResourceException(
                    Diagnostic.of("read " + Messages.visible(file.toString())
                                    + ", which must describe the matrix beside it")
                            .at(Place.of(file.toString())),
                    failure);
        }
    }

    private static MatrixDescription parse(JsonParser json, Path file) throws IOException {
        long rows = -1;
        long columns = -1;
        Long checksum = null;
        boolean keepsNaN = false;
        List<String> names = List.of();
        require(json.nextToken() == JsonToken.START_OBJECT, json, "it is not a JSON object");
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            json.nextToken();
            switch (json.currentName()) {
                case "version" -> requireKnown(count(json), file);
                case "rows" -> rows = count(json);
                case "columns" -> columns = count(json);
                case "crc32c" -> checksum = count(json);
                case "keeps_nan" -> keepsNaN = json.getBooleanValue();
                case "names" -> names = names(json);
                default -> json.skipChildren();
            }
        }
        require(json.nextToken() == null, json, "more follows the object");
        require(rows >= 0 && columns >= 0, json, "it lacks \"rows\" or \"columns\"");
        require(
                Set.copyOf(names).size() == columns && names.size() == columns,
                json,
                "\"names\" must give each of " + Messages.count(columns, "column") + " a name of its own");
        return new MatrixDescription(rows, names, checksum, keepsNaN);
    }

    private static void requireKnown(long version, Path file) {
        if (version != VERSION) {
            throw new DataException(Messages.aboutFile(
                    file,
                    " is of version " + version
                            + " of the packed format, and this release reads version " + VERSION
                            + ". Use a newer release."));
        }
    }

    private static long count(JsonParser json) throws IOException {
        boolean isCount = json.currentToken() == JsonToken.VALUE_NUMBER_INT && json.getLongValue() >= 0;
        require(isCount, json, "\"" + json.currentName() + "\" must be a whole number, and not negative");
        return json.getLongValue();
    }

    private static List<String> names(JsonParser json) throws IOException {
        List<String> names = new ArrayList<>();
        while (json.getParsingContext().inArray() && json.nextToken() == JsonToken.VALUE_STRING) {
            names.add(json.getText());
            requireWidth(names.size());
        }
        require(json.currentToken() == JsonToken.END_ARRAY, json, "\"names\" must be an array of strings");
        return names;
    }

    private static void require(boolean condition, JsonParser json, String problem) throws JsonParseException {
        if (!condition) {
            throw new JsonParseException(json, problem);
        }
    }
}
