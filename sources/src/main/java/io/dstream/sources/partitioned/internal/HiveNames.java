package io.dstream.sources.partitioned.internal;

import io.dstream.DataException;
import io.dstream.internal.text.Messages;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of partition folders, {@code COL=value}, with the percent escapes of Hive. */
public final class HiveNames {
    /** The value that stands for null. */
    static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** The value that stands for the empty string, since Spark and Hive refuse a name that ends at its equals sign. */
    public static final String EMPTY = "__EMPTY_STRING__";

    private static final String RESERVED = "\"#%'*/:=?\\{[]^\177";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private HiveNames() {}

    /** Returns the name of a folder. It is one part of a path, whatever the column and the value. */
    public static String of(String column, @Nullable String value) {
        return prefix(column) + spell(value, value != null && looksSpecial(value) ? 1 : 0);
    }

    private static String prefix(String column) {
        return escape(column, wouldHide(column) ? 1 : 0) + "=";
    }

    /** Other readers take the word for null too. */
    private static boolean looksSpecial(String value) {
        return value.equals(NULL) || value.equals(EMPTY) || value.equalsIgnoreCase("null");
    }

    private static String spell(@Nullable String value, int escaped) {
        return value == null ? NULL : value.isEmpty() ? EMPTY : escape(value, escaped);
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

    /** Returns a folder's name with no leading underscore and no empty value, which the first release left. */
    public static String readableByOthers(String name) {
        return (name.startsWith("_") ? escape("_", 1) + name.substring(1) : name) + (name.endsWith("=") ? EMPTY : "");
    }

    /** Returns another name for the same value, in ASCII, which no file system takes for that of one in another case. */
    public static String spelledOut(String column, @Nullable String value) {
        boolean isAscii = StandardCharsets.US_ASCII.newEncoder().canEncode(column);
        return (isAscii ? prefix(column) : escape(column, column.length()) + "=") + spell(value, Integer.MAX_VALUE);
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
        return value.equals(NULL) ? null : value.equals(EMPTY) ? "" : unescape(value, folder);
    }

    /** As in Hive, a percent sign that starts no escape is itself. */
    private static String unescape(String text, Path folder) {
        return ESCAPES.matcher(text).replaceAll(escapes -> {
            ByteBuffer bytes = ByteBuffer.wrap(HEX.withPrefix("%").parseHex(escapes.group()));
            try {
                return Matcher.quoteReplacement(
                        StandardCharsets.UTF_8.newDecoder().decode(bytes).toString());
            } catch (CharacterCodingException notText) {
                throw new DataException(Messages.aboutFile(
                        folder, ": the escapes in the name of this folder are not UTF-8. Rename it."));
            }
        });
    }
}
