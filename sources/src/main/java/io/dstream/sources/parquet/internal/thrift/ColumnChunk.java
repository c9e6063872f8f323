package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.BINARY;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I32;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I64;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.STRUCT;

import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What the footer says of one leaf in one row group. */
public final class ColumnChunk {
    private static final String ENCRYPTION = "encryption";

    /** Those with no description are shared, since a footer could have one for each of its bytes. */
    private static final ColumnChunk UNDESCRIBED = new ColumnChunk(new byte[0], "");

    private static final ColumnChunk ENCRYPTED = new ColumnChunk(new byte[0], ENCRYPTION);

    /** The type of its values, or null if the footer does not describe it. */
    public @Nullable Type type;

    public CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    public long entries;
    public long plainBytes;

    /** Where its page index lies, if the length is above 0. */
    public long indexStart;

    public int indexLength;

    private final byte[] footer;
    private String refusal;
    private long dataStart;
    private long dictionaryStart;

    /** Where they lie in the footer, or 0. They are decoded only for the columns of a filter. */
    private int statisticsStart;

    private ColumnChunk(byte[] footer, String refusal) {
        this.footer = footer;
        this.refusal = refusal;
    }

    static ColumnChunk read(CompactReader in) {
        ColumnChunk chunk = new ColumnChunk(in.bytes, "");
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            switch (tag) {
                case 1 << 4 | BINARY ->
                    chunk.refusal = in.readBinary().length > 0 ? "data in another file" : chunk.refusal;
                case 3 << 4 | STRUCT -> chunk.readDescription(in);
                case 6 << 4 | I64 -> chunk.indexStart = in.readLong();
                case 7 << 4 | I32 -> chunk.indexLength = in.readInt();
                default -> {
                    chunk.refusal = tag == (8 << 4 | STRUCT) ? ENCRYPTION : chunk.refusal;
                    in.skipField(tag);
                }
            }
        }
        return chunk.type != null ? chunk : chunk.refusal.equals(ENCRYPTION) ? ENCRYPTED : UNDESCRIBED;
    }

    private void readDescription(CompactReader in) {
        CompressionCodec named = null;
        entries = -1;
        dataStart = -1;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            switch (tag) {
                case 1 << 4 | I32 -> type = Type.findByValue(in.readInt());
                case 4 << 4 | I32 -> named = CompressionCodec.findByValue(in.readInt());
                case 5 << 4 | I64 -> entries = in.readLong();
                case 6 << 4 | I64 -> plainBytes = in.readLong();
                case 9 << 4 | I64 -> dataStart = in.readLong();
                case 11 << 4 | I64 -> dictionaryStart = in.readLong();
                default -> {
                    statisticsStart = tag == (12 << 4 | STRUCT) ? in.position : statisticsStart;
                    in.skipField(tag);
                }
            }
        }
        if (type == null || named == null || entries < 0 || dataStart < 0) {
            throw in.malformed();
        }
        codec = named;
    }

    /** Returns the position of its first page, or throws if its pages cannot be read. */
    public long firstPage() {
        if (!refusal.isEmpty()) {
            throw ParquetDecodingException.unsupported(refusal);
        }
        ParquetDecodingException.damageUnless(type != null, "the description of a column is missing");
        // Some writers give an offset of 0 for no dictionary.
        return dictionaryStart > 0 ? Math.min(dictionaryStart, dataStart) : dataStart;
    }

    public @Nullable Statistics statistics() {
        return statisticsStart == 0 ? null : new Statistics(new CompactReader(footer, statisticsStart, Footer.SUBJECT));
    }
}
