package io.dstream.testing.format.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.sources.Globs;
import io.dstream.sources.arrow.Arrow;
import io.dstream.testing.fixture.SharedData;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** The files of apache/arrow-testing, against the JSON that describes each. */
class ArrowGoldTest {
    @Test
    void everyFileReadsToItsValues() throws IOException {
        List<Path> descriptions = Globs.expand(SharedData.folder("arrow-testing") + "/*.json.gz");
        assertThat(descriptions).hasSize(11);
        for (Path description : descriptions) {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(description))) {
                JsonNode gold = new ObjectMapper().readTree(in);
                for (String extension : List.of(".arrow_file", ".stream")) {
                    check(Path.of(description.toString().replace(".json.gz", extension)), gold);
                }
            }
        }
    }

    private static void check(Path file, JsonNode gold) {
        DataFrame table = Pipeline.from(Arrow.read(file))
                .with(Settings.defaults().withNotices(notice -> {}))
                .memCopy();
        JsonNode fields = gold.at("/schema/fields");
        assertThat(table.numVar()).isEqualTo(fields.size());
        for (int position = 0; position < fields.size(); position++) {
            JsonNode field = fields.get(position);
            List<Object> expected = new ArrayList<>();
            for (JsonNode batch : gold.get("batches")) {
                expected.addAll(values(field, batch.get("columns").get(position), gold));
            }
            Column column = table.column(field.get("name").asText());
            assertThat(IntStream.range(0, column.size())
                            .mapToObj(row -> comparable(column.getObject(row)))
                            .toList())
                    .as(file + " " + field.get("name"))
                    .isEqualTo(expected);
        }
    }

    /** Levels the forms that one value takes in columns that had to be widened. */
    private static Object comparable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(ArrowGoldTest::comparable).toList();
        }
        if (value instanceof Map<?, ?> record) {
            return comparable(new ArrayList<>(record.values()));
        }
        if (value instanceof LocalTime time) {
            return Duration.ofNanos(time.toNanoOfDay()).toString();
        }
        if (value instanceof LocalDate day) {
            return day.atStartOfDay().toString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        return value == null ? null : value.toString();
    }

    private static List<Object> values(JsonNode field, JsonNode column, JsonNode gold) {
        List<Object> dictionary = new ArrayList<>();
        List<List<Object>> children = new ArrayList<>();
        if (field.has("dictionary")) {
            JsonNode plain = field.<com.fasterxml.jackson.databind.node.ObjectNode>deepCopy()
                    .without("dictionary");
            for (JsonNode entry : gold.get("dictionaries")) {
                if (entry.get("id").equals(field.at("/dictionary/id"))) {
                    dictionary = values(plain, entry.at("/data/columns/0"), gold);
                }
            }
        }
        for (int child = 0; child < column.path("children").size(); child++) {
            children.add(values(
                    field.get("children").get(child), column.get("children").get(child), gold));
        }
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < column.get("count").asInt(); row++) {
            if (column.get("VALIDITY").get(row).asInt() == 0) {
                values.add(null);
            } else if (field.has("dictionary")) {
                values.add(dictionary.get(column.get("DATA").get(row).asInt()));
            } else {
                JsonNode type = field.get("type");
                values.add(
                        children.isEmpty()
                                ? scalar(type, column.get("DATA").get(row).asText())
                                        .toString()
                                : nested(type, column, children, row));
            }
        }
        return values;
    }

    private static Object nested(JsonNode type, JsonNode column, List<List<Object>> children, int row) {
        int size = type.path("listSize").asInt();
        return switch (type.get("name").asText()) {
            case "struct" -> children.stream().map(child -> child.get(row)).toList();
            case "fixedsizelist" -> children.get(0).subList(row * size, (row + 1) * size);
            default ->
                children.get(0)
                        .subList(
                                column.get("OFFSET").get(row).asInt(),
                                column.get("OFFSET").get(row + 1).asInt());
        };
    }

    private static Object scalar(JsonNode type, String text) {
        return switch (type.get("name").asText()) {
            case "floatingpoint" ->
                type.get("precision").asText().equals("SINGLE")
                        ? (double) Float.parseFloat(text)
                        : Double.parseDouble(text);
            case "decimal" ->
                new BigDecimal(new BigInteger(text), type.get("scale").asInt());
            case "date" -> LocalDate.EPOCH.atStartOfDay().plus(span(type, text));
            case "time" -> span(type, text);
            case "timestamp" ->
                type.has("timezone")
                        ? Instant.EPOCH.plus(span(type, text))
                        : LocalDate.EPOCH.atStartOfDay().plus(span(type, text));
            default -> text;
        };
    }

    private static Duration span(JsonNode type, String count) {
        Duration unit = switch (type.get("unit").asText()) {
            case "DAY" -> Duration.ofDays(1);
            case "SECOND" -> Duration.ofSeconds(1);
            case "MILLISECOND" -> Duration.ofMillis(1);
            case "MICROSECOND" -> Duration.ofNanos(1000);
            default -> Duration.ofNanos(1);
        };
        return unit.multipliedBy(Long.parseLong(count));
    }
}
