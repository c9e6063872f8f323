package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.LIST;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.STRUCT;

import io.dstream.sources.parquet.internal.metadata.Thrift;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;

/**
 * The footer of a file.
 *
 * @param metadata all but the row groups, as the library reads it
 */
public record Footer(FileMetaData metadata, List<RowGroup> groups) {
    static final String SUBJECT = "its footer";

    /** Decodes a footer, which keeps the array. */
    public static Footer read(byte[] bytes) {
        CompactReader in = new CompactReader(bytes, 0, SUBJECT);
        int tag = in.field(END);
        for (; tag != (4 << 4 | LIST); tag = in.field(tag)) {
            in.require(tag != END);
            in.skipField(tag);
        }
        int start = in.position;
        List<RowGroup> groups = new ArrayList<>();
        for (int left = in.readListOf(STRUCT); left > 0; left--) {
            groups.add(RowGroup.read(in));
        }
        byte[] rest = new byte[start + 1 + bytes.length - in.position];
        System.arraycopy(bytes, 0, rest, 0, start);
        // An empty list takes the place of the groups.
        rest[start] = STRUCT;
        System.arraycopy(bytes, in.position, rest, start + 1, bytes.length - in.position);
        FileMetaData metadata = new FileMetaData();
        Thrift.read(metadata, SUBJECT, new ByteArrayInputStream(rest), rest.length);
        return new Footer(metadata, groups);
    }
}
