package io.dstream.sources.parquet.internal.metadata;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** The keys of a footer's metadata that change what its values mean. */
public final class WriterMetadata {
    private static final String SPARK = "org.apache.spark.";
    private static final String SPARK_SCHEMA = SPARK + "sql.parquet.row.metadata";

    public final ArrowSchemaReader arrow;
    private final Map<String, String> values = new HashMap<>();

    public WriterMetadata(FileMetaData footer) {
        for (KeyValue pair : Objects.requireNonNullElse(footer.key_value_metadata, List.<KeyValue>of())) {
            values.put(pair.key, Objects.requireNonNullElse(pair.value, ""));
        }
        arrow = new ArrowSchemaReader(values.get(ParquetFormat.ARROW_SCHEMA));
    }

    /** Returns how to read a leaf that has no annotation, and that Arrow's schema does not describe. */
    public LeafStorage refine(LeafStorage bare, List<String> path) {
        StringBuilder key = new StringBuilder("dstream.type");
        path.forEach(name -> key.append('.').append(name.replace("\\", "\\\\").replace(".", "\\.")));
        for (TickUnit unit : TickUnit.values()) {
            Type duration = Type.DURATION.withUnit(unit);
            if (bare.type().equals(Type.INT64) && duration.toString().equals(values.get(key.toString()))) {
                return bare.as(duration);
            }
        }
        return bare;
    }

    /** Returns the calendar in which a leaf counts, or null if that is ours. */
    public @Nullable HybridCalendar calendarOf(LeafStorage storage) {
        Type.Kind kind = storage.type().kind();
        boolean isHybrid;
        if (storage.form() == LeafStorage.Form.INT96) {
            isHybrid = isLegacySpark("legacyINT96", "3.1");
        } else if (kind == Type.Kind.DATE) {
            isHybrid = isLegacySpark("legacyDateTime", "3.0") || "false".equals(values.get("writer.date.proleptic"));
        } else {
            // Spark never rebases its timestamps that have no zone.
            isHybrid = kind == Type.Kind.INSTANT && isLegacySpark("legacyDateTime", "3.0");
        }
        return isHybrid ? new HybridCalendar(values.getOrDefault(SPARK + "timeZone", "UTC")) : null;
    }

    /** Tells whether Spark, which has no nanoseconds, wrote the file. pyarrow copies its keys, and adds its own. */
    public boolean isOfSpark() {
        return values.containsKey(SPARK_SCHEMA) && !values.containsKey(ParquetFormat.ARROW_SCHEMA);
    }

    private boolean isLegacySpark(String key, String firstProleptic) {
        // Before 2.4.6, Spark noted its schema but not its version.
        String version =
                values.getOrDefault(SPARK + "version", values.containsKey(SPARK_SCHEMA) ? "2.4" : firstProleptic);
        return values.containsKey(SPARK + key)
                || (version.matches("\\d\\..*") && version.compareTo(firstProleptic) < 0);
    }
}
