package io.dstream.stats.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentFormatTest {
    private static final DocumentFormat FORMAT = new DocumentFormat("weights", 2);

    @TempDir
    Path folder;

    @Test
    void everyDoubleReadsBackAsItself() throws IOException {
        double[] values = {0.1, -0.0, 2e-323, 2e22, Double.NaN, Double.NEGATIVE_INFINITY};
        Path file = folder.resolve("saved.json");
        try (OutputStream out = Files.newOutputStream(file)) {
            FORMAT.write(out, json -> {
                json.writeFieldName("values");
                json.writeArray(values, 0, values.length);
            });
        }

        assertThat(FORMAT.read(file).get("values").asDoubles()).containsExactly(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                 | it is empty
            [1]                                                | it is not a JSON object
            a,b                                                | line 1: not valid JSON
            {"a":1}                                            | it has no "format" field
            {"format":"model"}                                 | its format is "model"
            {"format":"weights","version":3}                   | reads up to version 2
            {"format":"weights","version":1}                   | the field "values" is missing
            {"format":"weights","version":1,"values":[1,"x"]}  | at values[1]: expected a number
            {"format":"weights","version":1,"values":[1        | cut off before its end
            {"format":"weights","format":"weights"}            | Duplicate field 'format'
            {"format":"weights","version":1,"values":[]} {}    | more follows the end
            """)
    void faultNamesTheFileAndTheCause(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("saved.json"), text);

        assertThatThrownBy(() -> FORMAT.read(file).get("values").asDoubles())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("saved.json", cause);
    }
}
