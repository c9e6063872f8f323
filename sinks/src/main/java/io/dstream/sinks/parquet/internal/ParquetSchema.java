package io.dstream.sinks.parquet.internal;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.internal.text.Messages;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** A schema as Parquet has it: a flattened tree in which everything is optional, and the leaves that hold the values. */
public final class ParquetSchema {
    final Schema schema;
    final List<SchemaElement> elements = new ArrayList<>();
    final List<Leaf> leaves = new ArrayList<>();

    /** The types that Parquet lacks. */
    final List<KeyValue> notes = new ArrayList<>();

    /**
     * A column of values that are neither lists nor records.
     *
     * @param path its names in the file's schema
     * @param route the position of its column, then of its field in each record on the way, with 0 for each list
     * @param lists how many lists it is in
     */
    record Leaf(Type type, SchemaElement element, List<String> path, List<Integer> route, int lists) {
        int highestDefinition() {
            return path.size();
        }
    }

    public ParquetSchema(Schema schema) {
        this.schema = schema;
        if (schema.size() == 0) {
            throw new PlanException("Parquet cannot hold a table with no columns.");
        }
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        addFields(schema.fields(), List.of(), List.of(), 0);
        if (leaves.stream().anyMatch(leaf -> leaf.type().kind() == Type.Kind.DURATION)) {
            notes.add(new KeyValue(ParquetFormat.ARROW_SCHEMA).setValue(ArrowSchemaWriter.encode(schema)));
        }
    }

    private void addFields(List<Field> fields, List<String> path, List<Integer> route, int lists) {
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            add(field.type(), Copies.plus(path, field.name()), Copies.plus(route, position), lists);
        }
    }

    private void add(Type type, List<String> path, List<Integer> route, int lists) {
        SchemaElement element =
                new SchemaElement(path.get(path.size() - 1)).setRepetition_type(FieldRepetitionType.OPTIONAL);
        elements.add(element);
        if (type.kind() == Type.Kind.LIST) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType()));
            elements.add(new SchemaElement("list")
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(1));
            add(type.element(), Copies.plus(Copies.plus(path, "list"), "element"), Copies.plus(route, 0), lists + 1);
        } else if (type.kind() == Type.Kind.RECORD) {
            if (type.fields().isEmpty()) {
                throw new PlanException(Diagnostic.of("Parquet cannot hold a record with no fields, as in column "
                                + Messages.quote(path.get(0)) + ". Drop that column.")
                        .inColumn(path.get(0)));
            }
            element.setNum_children(type.fields().size());
            addFields(type.fields(), path, route, lists);
        } else {
            LeafTypes.describe(type, element);
            leaves.add(new Leaf(type, element, path, route, lists));
        }
    }
}
