package io.dstream.sources.internal.union;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.CommonType;
import io.dstream.internal.union.SchemaUnion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the columns of each of several files, and then unites them.
 *
 * @param <F> what stands for a file, which prints as its name
 */
public final class FileSchemas<F> {
    private final Function<F, Source> format;
    private final List<F> files = new ArrayList<>();
    private final List<Schema> schemas = new ArrayList<>();
    /** Files with the same columns share one schema, however many there are. */
    private final Map<List<Object>, Schema> distinct = new HashMap<>();

    /** Takes the reader of one file, which is used only where types conflict. */
    public FileSchemas(Function<F, Source> format) {
        this.format = format;
    }

    /** Adds the next file. */
    public void add(F file, Schema schema) {
        List<Object> key = new ArrayList<>(List.of(schema));
        addTypeless(schema.fields(), key);
        files.add(file);
        schemas.add(distinct.computeIfAbsent(key, unused -> schema));
        Schema first = schemas.get(0);
        if (first.isSegmented() != schema.isSegmented() || !first.segmentKeys().equals(schema.segmentKeys())) {
            throw unlike(file, files.get(0), "it is not segmented in the same way");
        }
    }

    /** Returns the columns of the file that was added after so many others. */
    public Schema get(int index) {
        return schemas.get(index);
    }

    /** Equal schemas may still differ in which of their parts are text for want of values. */
    private static void addTypeless(List<Field> fields, List<Object> key) {
        for (Field field : fields) {
            Type type = field.type();
            key.add(Inference.isUntyped(field));
            addTypeless(type.kind() == Type.Kind.LIST ? List.of(type.elementField()) : type.fields(), key);
        }
    }

    /**
     * Returns the columns of all the files, followed by a column of their names if one is asked for. They are widened to
     * any that are expected, unless those prove to be of other types altogether.
     */
    public FileUnion unite(List<Field> expected, @Nullable String sourceColumn) {
        List<Schema> tables = schemas;
        SchemaUnion union = new SchemaUnion(tables);
        if (!union.conflicts().isEmpty()) {
            Set<String> names = union.conflictingNames();
            tables = IntStream.range(0, files.size())
                    .mapToObj(file -> NullColumns.withoutTypes(schemas.get(file), names, format.apply(files.get(file))))
                    .toList();
            union = new SchemaUnion(tables);
            if (!union.conflicts().isEmpty()) {
                throw refusal(union, tables);
            }
        }
        if (!expected.isEmpty()) {
            SchemaUnion wider = new SchemaUnion(Copies.plus(tables, Schema.of(expected)));
            union = wider.conflicts().isEmpty() ? wider : union;
        }
        return new FileUnion(union, schemas, sourceColumn);
    }

    private DataException refusal(SchemaUnion union, List<Schema> tables) {
        SchemaUnion.Conflict conflict = union.conflicts().get(0);
        int position = union.schema().position(conflict.earlier().name());
        for (int file = 0; ; file++) {
            int own = union.origins(tables.get(file))[position];
            if (own >= 0
                    && CommonType.of(tables.get(file).field(own), conflict.own())
                            .isEmpty()) {
                return unlike(
                        files.get(conflict.table()),
                        files.get(file),
                        "it has " + conflict.own() + ", not " + tables.get(file).field(own));
            }
        }
    }

    private static DataException unlike(Object file, Object other, String difference) {
        return new DataException(Messages.aboutFile(
                        file,
                        " cannot be read together with " + Messages.visible(other.toString()) + ": " + difference
                                + ". Read them apart, make them agree, and use stack.")
                .as(DstreamException.Kind.FILES_DIFFER));
    }
}
