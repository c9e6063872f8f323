package io.dstream.sources.parquet.internal.scan;

import io.dstream.Schema;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import io.dstream.sources.parquet.internal.thrift.Footer;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** The columns and the row groups of a file, checked against each other. */
final class ParquetFooter {
    /** As objects, a footer can take some eight times its length. */
    private static final int HEAP_PER_BYTE = 16;

    private static final long MAX_ROWS = 1L << 48;

    private final byte[] description;
    private final FileMetaData metadata;
    private final SchemaTree tree;
    private final List<RowGroup> groups = new ArrayList<>();
    private long rows;

    /** Reads a footer, which shares the columns of another if the two describe them alike. */
    ParquetFooter(ParquetInput file, Int96Survey int96, @Nullable ParquetFooter other) {
        try {
            int length = file.footerLength();
            if (length > Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE) {
                throw ParquetDecodingException.tooLarge("its footer", length);
            }
            byte[] bytes = new byte[length];
            file.read(file.footerStart(), bytes, 0, length);
            Footer footer = Footer.read(bytes);
            description = footer.description();
            if (other != null && Arrays.equals(description, other.description)) {
                metadata = other.metadata;
                tree = other.tree;
            } else {
                metadata = footer.metadata();
                tree = new SchemaTree(metadata, int96);
            }
            for (RowGroup group : footer.groups()) {
                add(group);
            }
        } catch (ParquetDecodingException fault) {
            throw file.explain(fault);
        }
    }

    private void add(RowGroup group) {
        ParquetDecodingException.damageUnless(
                group.rows() >= 0 && group.rows() <= MAX_ROWS - rows, "a row count is out of range");
        ParquetDecodingException.damageUnless(
                group.columns().size() == leaves().size(), "a row group has other columns than the schema");
        for (Leaf leaf : leaves()) {
            ColumnChunk chunk = group.columns().get(leaf.index());
            if (chunk.type != null) {
                boolean isRepeated = leaf.levels().repetition() > 0;
                ParquetDecodingException.damageUnless(
                        isRepeated ? chunk.entries >= group.rows() : chunk.entries == group.rows(),
                        "a row group has more or fewer rows than one of its columns");
                ParquetDecodingException.damageUnless(
                        chunk.type == leaf.storage().physical(), "a column is not of the schema's type");
            }
        }
        if (group.rows() > 0) {
            groups.add(group);
            rows += group.rows();
        }
    }

    Schema schema() {
        return tree.schema();
    }

    SchemaNode column(int position) {
        return tree.columns().get(position);
    }

    List<Leaf> leaves() {
        return tree.leaves();
    }

    /** Tells whether some INT96 timestamps may have more digits than microseconds. */
    boolean mayHaveNanoseconds() {
        boolean hasInt96 = false;
        for (Leaf leaf : leaves()) {
            hasInt96 |= leaf.isInt96();
        }
        return hasInt96 && !tree.notes().isOfSpark();
    }

    /** Returns the row groups that have rows. */
    List<RowGroup> groups() {
        return groups;
    }

    long rows() {
        return rows;
    }

    /** Tells whether the writer says that its statistics of a leaf follow the order of the leaf's type. */
    boolean isOrderedByType(Leaf leaf) {
        List<ColumnOrder> orders = metadata.column_orders;
        return orders != null
                && orders.size() == leaves().size()
                && orders.get(leaf.index()).isSetTYPE_ORDER();
    }
}
