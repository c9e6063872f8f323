package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I64;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.LIST;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.STRUCT;

import io.dstream.sources.parquet.internal.metadata.Thrift;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;

/**
 * The footer of a file.
 *
 * @param description the footer as if the file had no rows, which is the same for files that one job wrote
 */
@SuppressWarnings("ArrayRecordComponent")
public record Footer(byte[] description, List<RowGroup> groups) {
    static final String SUBJECT = "its footer";

    /** Decodes a footer, which keeps the array. */
    public static Footer read(byte[] bytes) {
        CompactReader in = new CompactReader(bytes, 0, SUBJECT);
        ByteArrayOutputStream description = new ByteArrayOutputStream();
        List<RowGroup> groups = new ArrayList<>();
        int copied = 0;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            int start = in.position;
            if (tag == (4 << 4 | LIST)) {
                for (int left = in.readListOf(STRUCT); left > 0; left--) {
                    groups.add(RowGroup.read(in));
                }
            } else {
                in.skipField(tag);
            }
            // An empty list takes the place of the groups, and 0 that of the number of rows.
            if (tag == (4 << 4 | LIST) || tag == (3 << 4 | I64)) {
                description.write(bytes, copied, start - copied);
                description.write(tag == (4 << 4 | LIST) ? STRUCT : 0);
                copied = in.position;
            }
        }
        description.write(bytes, copied, in.position - copied);
        return new Footer(description.toByteArray(), groups);
    }

    /** Returns all but the rows, as the library reads it. */
    public FileMetaData metadata() {
        FileMetaData metadata = new FileMetaData();
        Thrift.read(metadata, SUBJECT, new ByteArrayInputStream(description), description.length);
        return metadata;
    }
}
