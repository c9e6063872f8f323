package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.FALSE;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I32;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.STRUCT;

import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** The header of a page of any kind, and where the page lies. */
public final class PageHeader {
    private static final int USUAL_LENGTH = 256;
    private static final int LONGEST = 16 << 20;
    private static final int ABSENT = -1;

    public PageType type = PageType.INDEX_PAGE;

    /** The position after the header. */
    public long start;

    public int storedLength = ABSENT;
    public int plainLength = ABSENT;
    public CompressionCodec codec;
    public boolean hasChecksum;
    public int checksum;
    public int entries = ABSENT;
    public Encoding encoding = Encoding.PLAIN;

    /** The encodings of the levels, in a page of version 1. */
    public Encoding repetitionEncoding = Encoding.RLE;

    public Encoding definitionEncoding = Encoding.RLE;

    /** The bytes of the levels, which a page of version 2 has before what is compressed. */
    public int repetitionLength;

    public int definitionLength;

    private PageHeader(CompressionCodec codec) {
        this.codec = codec;
    }

    /** The bound is the footer, since old writers leave the dictionary's header out of the length of a column. */
    public static PageHeader read(ParquetInput file, long position, CompressionCodec codec) {
        ParquetDecodingException.damageUnless(
                position > 0 && position < file.footerStart(), "a page lies outside the file");
        int room = (int) Math.min(file.footerStart() - position, LONGEST);
        for (int length = USUAL_LENGTH; ; length *= 4) {
            CompactReader in = new CompactReader(new byte[Math.min(length, room)], 0, "the header of a page");
            file.readUnchecked(position, in.bytes, 0, in.bytes.length);
            PageHeader header = new PageHeader(codec);
            try {
                header.read(in);
            } catch (ParquetDecodingException malformed) {
                if (in.ranOut && length < room) {
                    continue;
                }
                throw malformed;
            }
            header.start = position + in.position;
            ParquetDecodingException.damageUnless(
                    header.plainLength >= 0
                            && header.storedLength >= 0
                            && header.storedLength <= file.footerStart() - header.start,
                    "the length of a page is out of range");
            return header;
        }
    }

    private void read(CompactReader in) {
        PageType stated = null;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            if (tag == (1 << 4 | I32)) {
                stated = PageType.findByValue(in.readInt());
            } else if (tag == (2 << 4 | I32)) {
                plainLength = in.readInt();
            } else if (tag == (3 << 4 | I32)) {
                storedLength = in.readInt();
            } else if (tag == (4 << 4 | I32)) {
                checksum = in.readInt();
                hasChecksum = true;
            } else if (tag == (5 << 4 | STRUCT) && stated == PageType.DATA_PAGE) {
                readVersion1(in);
            } else if (tag == (7 << 4 | STRUCT) && stated == PageType.DICTIONARY_PAGE) {
                readDictionary(in);
            } else if (tag == (8 << 4 | STRUCT) && stated == PageType.DATA_PAGE_V2) {
                readVersion2(in);
            } else {
                in.skipField(tag);
            }
        }
        if (stated == null || (stated != PageType.INDEX_PAGE && entries == ABSENT)) {
            throw in.malformed();
        }
        type = stated;
    }

    private void readVersion1(CompactReader in) {
        int encodings = 0;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            encodings += tag == (2 << 4 | I32) ? 1 : 0;
            switch (tag) {
                case 1 << 4 | I32 -> entries = in.readInt();
                case 2 << 4 | I32 -> encoding = readEncoding(in);
                case 3 << 4 | I32 -> definitionEncoding = readEncoding(in);
                case 4 << 4 | I32 -> repetitionEncoding = readEncoding(in);
                default -> in.skipField(tag);
            }
        }
        in.require(encodings == 1);
    }

    private void readDictionary(CompactReader in) {
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            switch (tag) {
                case 1 << 4 | I32 -> entries = in.readInt();
                case 2 << 4 | I32 -> encoding = readEncoding(in);
                default -> in.skipField(tag);
            }
        }
    }

    private void readVersion2(CompactReader in) {
        int encodings = 0;
        repetitionLength = ABSENT;
        definitionLength = ABSENT;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            encodings += tag == (4 << 4 | I32) ? 1 : 0;
            switch (tag) {
                case 1 << 4 | I32 -> entries = in.readInt();
                case 4 << 4 | I32 -> encoding = readEncoding(in);
                case 5 << 4 | I32 -> definitionLength = in.readInt();
                case 6 << 4 | I32 -> repetitionLength = in.readInt();
                case 7 << 4 | FALSE -> codec = CompressionCodec.UNCOMPRESSED;
                default -> in.skipField(tag);
            }
        }
        in.require(encodings == 1);
    }

    private static Encoding readEncoding(CompactReader in) {
        Encoding known = Encoding.findByValue(in.readInt());
        if (known == null) {
            throw in.malformed();
        }
        return known;
    }

    /** Returns the position of the next header. */
    public long end() {
        return start + storedLength;
    }
}
