package io.dstream.sources.parquet.internal.scan;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sources.parquet.internal.metadata.ArrowLeafType;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.LogicalTypes;
import io.dstream.sources.parquet.internal.metadata.NodeLevels;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.metadata.WriterMetadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Turns the flattened tree in a footer into our types, by the format's rules for older layouts of lists and maps. */
final class SchemaTree {
    private static final List<String> MAP_FIELDS = List.of("key", "value");

    private final Iterator<SchemaElement> elements;
    private final WriterMetadata notes;
    private final Int96Survey int96;
    private final List<SchemaNode> columns = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private final Schema schema;

    /** What Arrow's schema says of the leaves of the current column that are yet to come. */
    private Iterator<ArrowLeafType> arrowLeaves = Collections.emptyIterator();

    private record Branch(SchemaElement element, List<String> path, List<Branch> children) {
        boolean isRepeated() {
            return element.repetition_type == FieldRepetitionType.REPEATED;
        }

        int countLeaves() {
            return children.isEmpty()
                    ? 1
                    : children.stream().mapToInt(Branch::countLeaves).sum();
        }

        boolean wrapsRepeated() {
            return children.size() == 1 && children.get(0).isRepeated();
        }
    }

    SchemaTree(FileMetaData footer, Int96Survey int96) {
        this.elements = footer.schema.iterator();
        this.int96 = int96;
        this.notes = new WriterMetadata(footer);
        List<Branch> branches = childrenOf(next(), List.of());
        ParquetDecodingException.damageUnless(!elements.hasNext(), "its schema goes on after the last column");
        try {
            List<Field> fields = new ArrayList<>();
            for (Branch branch : branches) {
                arrowLeaves = notes.arrow
                        .leaves(Objects.requireNonNull(branch.element.name), branch.countLeaves())
                        .iterator();
                SchemaNode column = field(branch, NodeLevels.ROOT);
                columns.add(column);
                fields.add(column.named(branch.element.name));
            }
            schema = Schema.of(fields);
        } catch (PlanException refused) {
            throw ParquetDecodingException.unsupported("a name that two columns have");
        }
    }

    private SchemaElement next() {
        ParquetDecodingException.damageUnless(elements.hasNext(), "its schema ends too soon");
        return elements.next();
    }

    private List<Branch> childrenOf(SchemaElement parent, List<String> parentPath) {
        // A list takes two steps of a path.
        if (parentPath.size() > 2 * Type.MAX_DEPTH + 1) {
            throw ParquetDecodingException.unsupported("nesting more than " + Type.MAX_DEPTH + " deep");
        }
        List<Branch> children = new ArrayList<>();
        for (int count = 0; count < parent.num_children; count++) {
            SchemaElement child = next();
            List<String> path = new ArrayList<>(parentPath);
            path.add(child.name);
            children.add(new Branch(child, path, childrenOf(child, path)));
        }
        return children;
    }

    private SchemaNode field(Branch branch, NodeLevels parent) {
        ParquetDecodingException.damageUnless(
                branch.element.repetition_type != null, "a column is neither required nor optional");
        if (branch.isRepeated()) {
            return list(parent, value(branch, parent.repeated()));
        }
        boolean isOptional = branch.element.repetition_type == FieldRepetitionType.OPTIONAL;
        return value(branch, isOptional ? parent.optional() : parent);
    }

    private SchemaNode value(Branch branch, NodeLevels levels) {
        if (branch.children.isEmpty()) {
            return leaf(branch, levels);
        }
        LogicalType logical = Objects.requireNonNullElse(branch.element.logicalType, new LogicalType());
        ConvertedType converted = branch.element.converted_type;
        boolean isMap =
                logical.isSetMAP() || converted == ConvertedType.MAP || converted == ConvertedType.MAP_KEY_VALUE;
        boolean isList = logical.isSetLIST() || converted == ConvertedType.LIST;
        if (!branch.wrapsRepeated() || !(isMap || isList)) {
            return record(branch, levels, false);
        }
        Branch repeated = branch.children.get(0);
        if (isMap && repeated.children.size() == MAP_FIELDS.size()) {
            return list(levels, record(repeated, levels.repeated(), true));
        }
        String name = Objects.requireNonNull(repeated.element.name);
        boolean isElementItself = repeated.children.size() != 1
                || repeated.wrapsRepeated()
                || name.equals("array")
                || name.equals(branch.element.name + "_tuple");
        return list(
                levels,
                isElementItself
                        ? value(repeated, levels.repeated())
                        : field(repeated.children.get(0), levels.repeated()));
    }

    private static SchemaNode list(NodeLevels levels, SchemaNode element) {
        return nested(() -> Type.listOf(element.named("")), levels, List.of(element));
    }

    /** A list or a record that has no type of ours is refused only if it is read. */
    private static SchemaNode nested(Supplier<Type> type, NodeLevels levels, List<SchemaNode> children) {
        List<Leaf> leaves =
                children.stream().flatMap(child -> child.leaves().stream()).toList();
        try {
            return new SchemaNode(type.get(), levels, children, leaves);
        } catch (PlanException refused) {
            String feature = "a name that two fields have, or nesting more than " + Type.MAX_DEPTH + " deep,";
            return new SchemaNode(
                    Type.BINARY,
                    levels,
                    children,
                    leaves.stream()
                            .map(leaf -> leaf.with(leaf.storage().refused(feature)))
                            .toList());
        }
    }

    private SchemaNode record(Branch branch, NodeLevels levels, boolean isMapEntry) {
        List<SchemaNode> children = new ArrayList<>();
        List<Field> fields = new ArrayList<>();

        for (Branch child : branch.children) {
            SchemaNode node = field(child, levels);
            fields.add(node.named(
                    isMapEntry ? MAP_FIELDS.get(fields.size()) : Objects.requireNonNull(child.element.name)));
            children.add(node);
        }
        return nested(() -> Type.recordOf(fields), levels, children);
    }

    private SchemaNode leaf(Branch branch, NodeLevels levels) {
        ParquetDecodingException.damageUnless(branch.element.type != null, "a column has no type");
        UnaryOperator<LeafStorage> unannotated =
                arrowLeaves.hasNext() ? arrowLeaves.next()::refine : bare -> notes.refine(bare, branch.path);
        LeafStorage storage = LogicalTypes.storage(branch.element, unannotated, int96.typeOf(branch.path));
        boolean isNested = branch.path.size() > 1 || branch.isRepeated();
        Leaf leaf = new Leaf(
                leaves.size(),
                branch.path,
                isNested,
                levels,
                storage.in(notes.calendarOf(storage)),
                int96.remarkOn(branch.path));
        leaves.add(leaf);
        return new SchemaNode(storage.type(), levels, List.of(), List.of(leaf));
    }

    WriterMetadata notes() {
        return notes;
    }

    Schema schema() {
        return schema;
    }

    List<SchemaNode> columns() {
        return columns;
    }

    List<Leaf> leaves() {
        return leaves;
    }
}
