package io.dstream.sources.jsonl.internal;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.OrderCaveat;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.DateTraits;
import io.dstream.sources.internal.infer.DigitTally;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The types that the shapes and the options give the keys, and how to read their values. A place in the objects is named
 * by its path, such as {@code legs[].start}. Immutable once made.
 */
final class JsonTypes {
    final List<Field> keys = new ArrayList<>();

    /** The patterns by which to read dates, by path. */
    final Map<String, DatePattern> patterns = new HashMap<>();

    /** The paths whose times are cut to microseconds. */
    final Set<String> cutTimes = new HashSet<>();

    /** The columns with numbers that print otherwise than they are written. */
    final Set<String> respelt = new HashSet<>();

    /** What has been seen under each key whose values decide how it is read. */
    final Map<String, JsonShape> inferred = new HashMap<>();

    private final Map<String, Function<Run, OrderCaveat>> caveats = new HashMap<>();

    /** Whether a key that is no column or field is an error. */
    final boolean refusesOtherKeys;

    JsonTypes(JsonShape root, JsonlOptions options) {
        refusesOtherKeys = options.expected != null;
        root.fields().forEach((key, shape) -> keys.add(infer(shape, key, key)));
        inferred.putAll(root.fields());
        Schema found = Schema.of(keys);
        options.columnDatePatterns.forEach((name, pattern) -> {
            if (found.size() > 0) {
                insistOn(pattern, found.position(name));
            }
        });
        options.types.forEach((name, type) -> {
            if (found.size() == 0) {
                keys.add(new Field(name, type));
            }
            int position = found.size() == 0 ? keys.size() - 1 : found.position(name);
            declare(position, type, options);
        });
    }

    /** Returns some columns with the caveats that a run gives about their order. */
    Schema withCaveats(Schema columns, Run run) {
        return caveats.isEmpty()
                ? columns
                : Schema.of(columns.fields().stream()
                        .map(field -> Inference.of(field)
                                .with(caveats.getOrDefault(field.name(), none -> OrderCaveat.NONE)
                                        .apply(run))
                                .field(field.name(), field.type()))
                        .toList());
    }

    /** Gives a column a type of dates even if its values do not fit, so that the scan reports the first that does not. */
    private void insistOn(DatePattern pattern, int position) {
        Field key = keys.get(position);
        if (!patterns.containsKey(key.name()) && !key.type().isNested()) {
            keys.set(position, new Field(key.name(), pattern.typeWithClock()));
            patterns.put(key.name(), pattern);
            caveats.remove(key.name());
        }
    }

    private void declare(int position, Type type, JsonlOptions options) {
        String name = keys.get(position).name();
        keys.set(position, new Field(name, type));
        caveats.remove(name);
        // Whether a declared date is read by the common pattern is still for its values to say.
        if (options.datePattern == null || !ClockTraits.isCalendar(type)) {
            inferred.remove(name);
        }
        cutTimes.remove(name);
        respelt.remove(name);
        boolean hasOwnPattern = options.columnDatePatterns.keySet().stream().anyMatch(name::equalsIgnoreCase);
        if (hasOwnPattern && !ClockTraits.isCalendar(type)) {
            throw TextErrors.cannotHaveDateFormat(name, type);
        }
        DatePattern unsurveyed = hasOwnPattern ? options.columnDatePatterns.get(name) : options.datePattern;
        if (options.onlyDeclared && unsurveyed != null) {
            patterns.put(name, unsurveyed);
        }
    }

    private Field infer(JsonShape shape, String name, String path) {
        int kinds = shape.kinds();
        if (kinds == 0) {
            return Inference.UNTYPED.field(name, Type.STRING);
        }
        if (kinds == JsonShape.ARRAYS) {
            Field element = infer(shape.elements(), name, path + "[]");
            return Inference.remarking(Inference.of(element).remark()).field(name, Type.listOf(element));
        }
        if (kinds == JsonShape.OBJECTS && !shape.fields().isEmpty()) {
            List<Field> inner = new ArrayList<>();
            shape.fields().forEach((key, field) -> inner.add(infer(field, key, path + "." + key)));
            Diagnostic remark = inner.stream()
                    .map(field -> Inference.of(field).remark())
                    .filter(words -> !words.isEmpty())
                    .findFirst()
                    .orElse(Diagnostic.NONE);
            return Inference.remarking(remark).field(name, Type.recordOf(inner));
        }
        Type type = scalarType(shape, path);
        if (type.equals(Type.INT64)) {
            return Inference.WHOLE_NUMBERS.field(name, type);
        }
        return Inference.remarking(type.equals(Type.STRING) ? whyText(shape, path) : "")
                .field(name, type);
    }

    private Type scalarType(JsonShape shape, String path) {
        int traits = shape.traits();
        DatePattern pattern = shape.pattern();
        if (pattern != null && DateTraits.type(JsonValueTraits.byPattern(traits)) != null) {
            patterns.put(path, pattern);
            traits = JsonValueTraits.byPattern(traits);
        }
        Type date = DateTraits.type(traits);
        if (date != null) {
            if (DateTraits.mustBeCut(traits)) {
                cutTimes.add(path);
            }
            return date;
        }
        if ((traits & (JsonValueTraits.BOOL | JsonValueTraits.INT64)) != 0) {
            return (traits & JsonValueTraits.BOOL) != 0 ? Type.BOOL : Type.INT64;
        }
        if ((traits & JsonValueTraits.NUMBER) != 0) {
            if ((traits & JsonValueTraits.AS_PRINTED) == 0) {
                respelt.add(path);
            }
            DigitTally digits = shape.digits();
            return digits.hasChangedFractions()
                    ? digits.type()
                    : (traits & JsonValueTraits.FLOAT64) != 0 ? Type.FLOAT64 : Type.STRING;
        }
        Type time = ClockTraits.type(JsonValueTraits.asClocks(traits));
        return time == null ? Type.STRING : time;
    }

    /** Returns what the user should know of a column of text, and keeps what matters only if it is ordered. */
    private Diagnostic whyText(JsonShape shape, String path) {
        String column = Messages.quote(path);
        String start = "Column " + column + " is text, because ";
        if (shape.kinds() != JsonShape.STRINGS && shape.kinds() != JsonShape.OBJECTS) {
            return Diagnostic.of(
                    start
                            + (shape.kinds() == JsonShape.NUMBERS
                                    ? "no type holds all its numbers without loss"
                                    : "it holds " + nouns(shape.kinds()))
                            + ". To read it otherwise, declare its type with ",
                    Remedies.TYPE,
                    ".");
        }
        Diagnostic quoted = Diagnostic.of(
                start
                        + "its numbers are in quotes. To compute with them or order them as numbers, declare its type with ",
                Remedies.TYPE,
                ".");
        int clocks = JsonValueTraits.asClocks(shape.traits());
        switch (shape.traits()
                & (JsonValueTraits.QUOTED_NUMBER | JsonValueTraits.QUOTED_DIGITS | JsonValueTraits.DATE_SHAPED)) {
            case JsonValueTraits.QUOTED_NUMBER -> {
                return quoted;
            }
            case JsonValueTraits.QUOTED_NUMBER | JsonValueTraits.QUOTED_DIGITS ->
                caveats.put(path, run -> new OrderCaveat(run, quoted, 0));
            case JsonValueTraits.DATE_SHAPED ->
                caveats.put(
                        path,
                        run -> new OrderCaveat(
                                run,
                                Diagnostic.of(
                                        "Column " + column
                                                + " is text, so it is not in the order of its dates. Give their pattern with ",
                                        Remedies.DATE_FORMAT,
                                        ", such as d/M/yyyy."),
                                0));
            default -> {
                if (clocks != ClockTraits.NOT_A_CLOCK) {
                    caveats.put(path, run -> ClockTraits.caveat(clocks, column, run));
                }
            }
        }
        return Diagnostic.NONE;
    }

    private static String nouns(int kinds) {
        List<String> nouns = List.of("bools", "numbers", "strings", "arrays", "objects");
        return IntStream.range(0, nouns.size())
                .filter(bit -> (kinds >> bit & 1) != 0)
                .mapToObj(nouns::get)
                .collect(Collectors.joining(" and "));
    }
}
