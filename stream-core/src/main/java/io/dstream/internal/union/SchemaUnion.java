package io.dstream.internal.union;

import io.dstream.Field;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns of several tables, matched by name, in order of first appearance and in types that hold them all. */
public final class SchemaUnion {
    private final List<Field> fields = new ArrayList<>();
    private final List<Conflict> conflicts = new ArrayList<>();
    private final Schema schema;

    /** By the names of a table's columns, where each is in the union. */
    private final Map<List<String>, int[]> positions = new HashMap<>();

    /**
     * A column that has no type in common with what the tables before hold under its name.
     *
     * @param table the index of its table
     * @param earlier the column so far
     * @param own the column in that table
     */
    public record Conflict(int table, Field earlier, Field own) {}

    /** Unites some tables. Nothing else may be relied on if there are {@link #conflicts}. */
    public SchemaUnion(List<Schema> tables) {
        for (int table = 0; table < tables.size(); table++) {
            add(table, tables.get(table));
        }
        schema = Schema.of(fields);
    }

    private void add(int index, Schema table) {
        int[] places = positions.computeIfAbsent(table.names(), names -> match(table, Schema.of(fields)));
        for (int own = 0; own < places.length; own++) {
            Field field = table.field(own);
            if (places[own] < 0) {
                places[own] = fields.size();
                fields.add(field);
                continue;
            }
            int place = places[own];
            CommonType.of(fields.get(place), field)
                    .ifPresentOrElse(
                            common -> fields.set(place, common),
                            () -> conflicts.add(new Conflict(index, fields.get(place), field)));
        }
    }

    /** Names match in any letter case, where that leaves no doubt. */
    private static int[] match(Schema table, Schema known) {
        int[] places = new int[table.size()];
        for (int own = 0; own < places.length; own++) {
            int place = known.find(table.field(own).name());
            places[own] = place >= 0 && table.find(known.field(place).name()) == own ? place : -1;
        }
        return places;
    }

    public Schema schema() {
        return schema;
    }

    /** Returns the columns that could not be united, in the order of their tables. */
    public List<Conflict> conflicts() {
        return conflicts;
    }

    /** Returns the names of the columns that could not be united. */
    public Set<String> conflictingNames() {
        return conflicts.stream().map(conflict -> conflict.earlier().name()).collect(Collectors.toSet());
    }

    /** Returns, for each column of the union, its position in a table, or -1 if the table lacks it. */
    public int[] origins(Schema table) {
        int[] places = positions.containsKey(table.names()) ? positions.get(table.names()) : match(table, schema);
        int[] origins = new int[schema.size()];
        Arrays.fill(origins, -1);
        for (int own = 0; own < places.length; own++) {
            if (places[own] >= 0) {
                origins[places[own]] = own;
            }
        }
        return origins;
    }
}
