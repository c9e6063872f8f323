package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.BINARY;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I64;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.LIST;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.TRUE;

import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import java.util.ArrayList;
import java.util.List;

/** Reads the statistics of each page of a leaf in a row group, which the format calls a column index. */
public final class PageIndex {
    private static final int LARGEST = 1 << 20;

    private PageIndex() {}

    /** Returns the statistics of so many pages, or none if there is no index or it does not fit them. */
    public static List<Statistics> read(ParquetInput file, ColumnChunk chunk, int pages) {
        int length = chunk.indexLength;
        if (length <= 0
                || length > LARGEST
                || chunk.indexStart <= 0
                || chunk.indexStart > file.footerStart() - length) {
            return List.of();
        }
        byte[] bytes = new byte[length];
        file.read(chunk.indexStart, bytes, 0, length);
        try {
            return read(new CompactReader(bytes, 0, "a page index"), pages);
        } catch (ParquetDecodingException damaged) {
            return List.of();
        }
    }

    private static List<Statistics> read(CompactReader in, int count) {
        List<Statistics> pages = new ArrayList<>();
        while (pages.size() < count) {
            pages.add(new Statistics());
        }
        boolean[] isUnbounded = new boolean[count];
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            int list = tag >> 4;
            if (tag != (list << 4 | LIST) || !(list == 1 || list == 2 || list == 3 || list == 5 || list == 8)) {
                in.skipField(tag);
                continue;
            }
            in.require(in.readListOf(list == 1 ? TRUE : list <= 3 ? BINARY : I64) == count);
            for (int page = 0; page < count; page++) {
                switch (list) {
                    case 1 -> isUnbounded[page] = in.readByte() == TRUE;
                    case 2 -> pages.get(page).min = in.readBinary();
                    case 3 -> pages.get(page).max = in.readBinary();
                    case 5 -> pages.get(page).nulls = in.readLong();
                    default -> pages.get(page).nans = in.readLong();
                }
            }
        }
        for (int page = 0; page < count; page++) {
            if (isUnbounded[page]) {
                pages.get(page).min = null;
            }
        }
        return pages;
    }
}
