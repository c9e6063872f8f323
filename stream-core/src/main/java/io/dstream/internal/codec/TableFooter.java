package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file says about itself.
 *
 * @param schema the columns and segment keys
 * @param largestBlock the most bytes that the rows of one block take in memory
 * @param index the entries of the blocks, as they are stored, since a large file has millions
 */
record TableFooter(Schema schema, long largestBlock, Input index) {
    static TableFooter read(Input in, String file) {
        List<Field> fields = new ArrayList<>();
        for (int left = CorruptDataException.readCount(in, in.limit()); left > 0; left--) {
            String name = readText(in);
            fields.add(new Field(name, parseType(readText(in), name, file)));
        }
        Schema schema = Schema.of(fields);
        if (in.readBoolean()) {
            List<String> keys = new ArrayList<>();
            for (int left = CorruptDataException.readCount(in, fields.size()); left > 0; left--) {
                keys.add(readText(in));
            }
            schema = schema.segmentedBy(keys);
        }
        long largestBlock = in.readVarLong(true);
        int indexLength = in.limit() - in.position();
        CorruptDataException.unless(
                largestBlock >= 0 && indexLength % TableBlock.BYTES == 0, "its index is out of range");
        return new TableFooter(schema, largestBlock, new Input(in.getBuffer(), in.position(), indexLength));
    }

    private static Type parseType(String type, String column, String file) {
        try {
            return Type.parse(type);
        } catch (PlanException unknown) {
            throw new DataException(Messages.aboutFile(
                            file,
                            ": column " + Messages.quote(column)
                                    + " has the type " + Messages.quote(type)
                                    + ", which this release does not know. Upgrade dstream to read it.")
                    .inColumn(column));
        }
    }

    private static String readText(Input in) {
        int length = in.readVarInt(true);
        return new String(in.getBuffer(), CorruptDataException.claim(in, length), length, StandardCharsets.UTF_8);
    }

    void write(Output out) {
        out.writeVarInt(schema.size(), true);
        for (Field field : schema.fields()) {
            writeText(field.name(), out);
            writeText(field.type().toString(), out);
        }
        out.writeBoolean(schema.isSegmented());
        if (schema.isSegmented()) {
            out.writeVarInt(schema.segmentKeys().size(), true);
            schema.segmentKeys().forEach(key -> writeText(key, out));
        }
        out.writeVarLong(largestBlock, true);
        out.writeBytes(index.getBuffer(), index.position(), index.limit() - index.position());
    }

    private static void writeText(String text, Output out) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeVarInt(bytes.length, true);
        out.writeBytes(bytes);
    }

    /** Returns this footer with the entries of some blocks only. */
    TableFooter only(BlockRange range) {
        int start = index.position() + range.first() * TableBlock.BYTES;
        int length = (range.end() - range.first()) * TableBlock.BYTES;
        return new TableFooter(schema, largestBlock, new Input(index.getBuffer(), start, length));
    }

    /** Returns the index from its first entry, for one reader. */
    Input entries() {
        return new Input(index.getBuffer(), index.position(), index.limit() - index.position());
    }
}
