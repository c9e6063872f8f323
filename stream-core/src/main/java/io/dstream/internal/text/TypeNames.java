package io.dstream.internal.text;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads and writes the names of types that have parameters, such as {@code record<id: int64, tags: list<string>>}. */
public final class TypeNames {
    private final String text;
    private int position;

    private TypeNames(String text) {
        this.text = text;
    }

    public static Type parse(String text) {
        TypeNames reader = new TypeNames(text);
        Type type = reader.type(0);
        if (!text.substring(reader.position).isBlank()) {
            throw reader.expected("nothing more");
        }
        return type;
    }

    public static String ofRecord(List<Field> fields) {
        StringJoiner name = new StringJoiner(", ", "record<", ">");
        for (Field field : fields) {
            boolean isWord = !field.name().isEmpty()
                    && !Character.isDigit(field.name().charAt(0))
                    && field.name().chars().allMatch(TypeNames::isInWord);
            name.add((isWord ? field.name() : '"' + field.name().replace("\"", "\"\"") + '"') + ": " + field.type());
        }
        return name.toString();
    }

    public static void checkDepth(int depth) {
        if (depth > Type.MAX_DEPTH) {
            throw new PlanException("Lists and records are nested more than " + Type.MAX_DEPTH + " deep, the limit.");
        }
    }

    private Type type(int depth) {
        checkDepth(depth);
        String word = word();
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "decimal", "numeric" -> decimal();
            case "varchar" -> varchar();
            case "double" -> doublePrecision();
            case "list" -> list(depth);
            case "record" -> record(depth);
            default -> withUnit(plain(word));
        };
    }

    private Type plain(String word) {
        String name = ownName(word.toLowerCase(Locale.ROOT));
        for (Type type : Type.all()) {
            if (name.equals(type.name())) {
                return type;
            }
        }
        List<String> names = Stream.concat(
                        Type.all().stream().map(Type::name), Stream.of("decimal(p,s)", "list<T>", "record<name: T>"))
                .toList();
        throw new PlanException(Messages.unknown("type", word.isEmpty() ? text : word, names));
    }

    /** Databases differ on the width of a float, so it is the one that loses no digits. */
    private static String ownName(String word) {
        return switch (word) {
            case "tinyint" -> "int8";
            case "smallint" -> "int16";
            case "int", "integer" -> "int32";
            case "bigint" -> "int64";
            case "real" -> "float32";
            case "float" -> "float64";
            case "boolean" -> "bool";
            case "text" -> "string";
            case "blob", "bytea" -> "binary";
            case "datetime" -> "timestamp";
            case "timestamptz" -> "instant";
            default -> word;
        };
    }

    /** Strings have no limit, so a length is passed over. */
    private Type varchar() {
        if (take('(') && !(word().matches("[0-9]+") && take(')'))) {
            throw expected("a length, as in varchar(20)");
        }
        return Type.STRING;
    }

    private Type doublePrecision() {
        int end = position;
        if (!word().equalsIgnoreCase("precision")) {
            position = end;
        }
        return Type.FLOAT64;
    }

    private Type withUnit(Type type) {
        if (!type.hasUnit() || !take('(')) {
            return type;
        }
        if (!word().equalsIgnoreCase("ns") || !take(')')) {
            throw expected("(ns), or no unit for microseconds");
        }
        return type.withUnit(TickUnit.NANOS);
    }

    private Type decimal() {
        String form = "the digits in all and those after the point, as in decimal(10,2)";
        expect('(', form);
        String precision = word();
        String scale = take(',') ? word() : "0";
        expect(')', form);
        if (!precision.matches("[0-9]{1,9}") || !scale.matches("[0-9]{1,9}")) {
            throw expected(form);
        }
        return Type.decimal(Integer.parseInt(precision), Integer.parseInt(scale));
    }

    private Type list(int depth) {
        String form = "the type of the elements, as in list<int64>";
        expect('<', form);
        Type element = type(depth + 1);
        expect('>', form);
        return Type.listOf(element);
    }

    private Type record(int depth) {
        String form = "fields, as in record<id: int64, name: string>";
        expect('<', form);
        List<Field> fields = new ArrayList<>();
        while (!take('>')) {
            if (!fields.isEmpty()) {
                expect(',', form);
            }
            String name = take('"') ? restOfQuoted() : word();
            expect(':', form);
            fields.add(new Field(name, type(depth + 1)));
        }
        return Type.recordOf(fields);
    }

    private String restOfQuoted() {
        int close = text.indexOf('"', position);
        while (close >= 0 && text.startsWith("\"\"", close)) {
            close = text.indexOf('"', close + 2);
        }
        if (close < 0) {
            throw expected("a closing quote");
        }
        String name = text.substring(position, close).replace("\"\"", "\"");
        position = close + 1;
        return name;
    }

    private String word() {
        skipSpaces();
        int start = position;
        while (position < text.length() && isInWord(text.charAt(position))) {
            position++;
        }
        return text.substring(start, position);
    }

    private static boolean isInWord(int character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }

    private boolean take(char symbol) {
        skipSpaces();
        boolean found = position < text.length() && text.charAt(position) == symbol;
        position += found ? 1 : 0;
        return found;
    }

    private void expect(char symbol, String form) {
        if (!take(symbol)) {
            throw expected(form);
        }
    }

    private void skipSpaces() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private PlanException expected(String what) {
        return new PlanException(
                "No type " + Messages.quote(text) + ": at character " + (position + 1) + ", expected " + what + ".");
    }
}
