package io.dstream.sources.partitioned;

import io.dstream.DataException;
import io.dstream.Messages;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The names of partition folders, {@code COL=value}, with the percent escapes of Hive. */
public final class HiveNames {
    /** The value that stands for null. */
    static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final String RESERVED = "\"#%'*/:=?\\{[]^\177";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private HiveNames() {}

    /** Returns the name of a folder. It is one part of a path, whatever the column and the value. */
    public static String of(String column, @Nullable String value) {
        // Other readers take these two values for null.
        return escape(column, wouldHide(column) ? 1 : 0) + "="
                + (value == null ? NULL : escape(value, value.equals(NULL) || value.equalsIgnoreCase("null") ? 1 : 0));
    }

    /** Tells whether readers such as pandas would skip a folder whose name started as a column's does. */
    public static boolean wouldHide(String column) {
        return column.startsWith(".") || column.startsWith("_");
    }

    /** Returns a path of folders as {@link #of} spells each, which is the same however they were escaped. */
    public static String usualSpelling(Path folders) {
        StringJoiner spelling = new StringJoiner("/");
        folders.forEach(folder -> spelling.add(of(column(folder), value(folder))));
        return spelling.toString();
    }

    /** Returns another name for the same value, in ASCII, which no file system takes for that of one in another case. */
    public static String spelledOut(String column, @Nullable String value) {
        boolean isAscii = StandardCharsets.US_ASCII.newEncoder().canEncode(column);
        return (isAscii ? of(column, "") : escape(column, column.length()) + "=")
                + (value == null ? NULL : escape(value, value.length()));
    }

    /** Escapes the reserved characters, and some at the start whatever they are. */
    private static String escape(String text, int leading) {
        StringBuilder name = new StringBuilder();
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            int point = text.codePointAt(index);
            if (index < leading || point < ' ' || RESERVED.indexOf(point) >= 0) {
                HEX.withPrefix("%").formatHex(name, Character.toString(point).getBytes(StandardCharsets.UTF_8));
            } else {
                name.appendCodePoint(point);
            }
        }
        return name.toString();
    }

    /** Returns the column in the name of a folder. */
    public static String column(Path folder) {
        String name = String.valueOf(folder.getFileName());
        return unescape(name.substring(0, name.indexOf('=')), folder);
    }

    /** Returns the value in the name of a folder. */
    static @Nullable String value(Path folder) {
        String name = String.valueOf(folder.getFileName());
        String value = name.substring(name.indexOf('=') + 1);
        return value.equals(NULL) ? null : unescape(value, folder);
    }

    /** As in Hive, a percent sign that starts no escape is itself. */
    private static String unescape(String text, Path folder) {
        byte[] escaped = text.getBytes(StandardCharsets.UTF_8);
        ByteBuffer plain = ByteBuffer.allocate(escaped.length);
        int index = 0;
        while (index < escaped.length) {
            boolean isEscape = escaped[index] == '%'
                    && index + 2 < escaped.length
                    && HexFormat.isHexDigit(escaped[index + 1])
                    && HexFormat.isHexDigit(escaped[index + 2]);
            plain.put(
                    isEscape
                            ? (byte) (HexFormat.fromHexDigit(escaped[index + 1]) << 4
                                    | HexFormat.fromHexDigit(escaped[index + 2]))
                            : escaped[index]);
            index += isEscape ? 3 : 1;
        }
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(plain.flip()).toString();
        } catch (CharacterCodingException notText) {
            throw new DataException(Messages.visible(folder.toString())
                    + ": the escapes in the name of this folder are not UTF-8. Rename it.");
        }
    }
}
