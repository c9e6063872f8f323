package io.dstream.sources.bcols.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.dstream.DataException;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.listing.MarkerFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a Bcols folder, for its reader and its writer. */
public final class BcolsFolder {
    /** What follows the name of a column that is compressed by gzip. */
    public static final String GZIP = ".bin.gz";
    /** What follows the name of a column that is compressed by framed Snappy. */
    public static final String SNAPPY = ".bin.sz";

    private static final String DTYPES = "dtypes.json";
    private static final int MAX_FILE_NAME_BYTES = 255;

    private BcolsFolder() {}

    /** Tells whether a column's name can start the name of a file inside the folder. */
    public static boolean isFileName(String column) {
        return !column.isEmpty()
                && column.chars().noneMatch(letter -> letter == '/' || letter == '\\' || Character.isISOControl(letter))
                && (column + GZIP).getBytes(StandardCharsets.UTF_8).length <= MAX_FILE_NAME_BYTES;
    }

    /** Returns the name of each column's dtype, with the columns in order of code point, as Go sorts them. */
    public static Map<String, String> readDtypes(Path folder) throws IOException {
        Map<String, String> dtypes = new TreeMap<>(
                Comparator.comparing(name -> name.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned));
        Path file = folder.resolve(DTYPES);
        try (InputStream in = ShieldedFiles.newInputStream(file);
                JsonParser json = new JsonFactory().createParser(in)) {
            boolean sound = json.nextToken() == JsonToken.START_OBJECT;
            while (sound && json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                sound = json.nextToken() == JsonToken.VALUE_STRING && dtypes.put(name, json.getText()) == null;
            }
            if (!sound || json.nextToken() != null) {
                throw malformed(file);
            }
            return dtypes;
        } catch (JsonProcessingException notJson) {
            throw malformed(file);
        }
    }

    private static DataException malformed(Path file) {
        return new DataException(Messages.aboutFile(
                file,
                " must be one JSON object that gives each column its type once, such as {\"speed\": \"float64\"}."));
    }

    /** Writes {@code dtypes.json}. */
    public static void writeDtypes(Path folder, List<String> names, List<Dtype> dtypes) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve(DTYPES));
                JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.writeStartObject();
            for (int position = 0; position < names.size(); position++) {
                json.writeStringField(names.get(position), dtypes.get(position).toString());
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    /** Throws if a folder holds anything but {@code dtypes.json} and the files of the columns that it names. */
    public static void requireNothingElse(Path folder) throws IOException {
        Set<String> own = new HashSet<>();
        if (MarkerFiles.isBcols(folder)) {
            own.add(DTYPES);
            readDtypes(folder).keySet().forEach(name -> Collections.addAll(own, name + GZIP, name + SNAPPY));
        }
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = String.valueOf(entry.getFileName());
                if (!own.contains(name) || !ShieldedFiles.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                    throw new IOException("it holds " + Messages.quote(name)
                            + ", which is no part of a Bcols table and would be lost. Name a new or empty folder");
                }
            }
        }
    }
}
