package io.dstream.testing.plan;

import static io.dstream.testing.plan.Plans.table;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import io.dstream.transforms.window.Over;
import java.util.List;
import java.util.Random;

/** Makes chains that the rules have work with, over few values, so that there are ties, nulls, both zeros and overflows. */
final class RandomJoinChain {
    private static final String[] FLOATS = {"0.0", "-0.0", "1.5", "2.5", "-1.0", "NaN", ""};

    private final Random random;
    private final Mode mode;
    private int names;
    private boolean hasLongTable;

    RandomJoinChain(Random random, Mode mode) {
        this.random = random;
        this.mode = mode;
    }

    /** Returns so many steps, whose other tables are chains in turn down to some depth. */
    Pipeline chain(int steps, int depth) {
        Pipeline chain = table();
        Schema schema = chain.schema();
        for (int step = 0; step < steps; step++) {
            try {
                Pipeline longer = step(chain, schema, depth);
                schema = Driver.run(Plans.asWritten(longer).settings(), longer::draftSchema);
                chain = longer;
            } catch (PlanException unsuited) {
                // The columns that it picked do not suit the step.
            }
        }
        return chain;
    }

    private Pipeline table() {
        int rows = random.nextInt(4) == 0 ? 3 : 5 + random.nextInt(25);
        // Key filters sample only long chunks.
        if (!hasLongTable && random.nextInt(12) == 0) {
            hasLongTable = true;
            rows = 200;
        }
        StringBuilder csv = new StringBuilder("k,j,v,f,s\n1,2,3,0.5,a\n");
        for (int row = 0; row < rows; row++) {
            String value = random.nextInt(40) == 0 ? Long.toString(Long.MAX_VALUE) : integer(6);
            csv.append(String.join(",", integer(12), integer(4), value, pick(FLOATS), pick("a", "b", "c", "dd", "")))
                    .append('\n');
        }
        return random.nextInt(4) == 0
                ? mode.csv(csv.toString())
                : mode.from(Csv.parse(csv.toString()).memCopy());
    }

    private String integer(int bound) {
        return random.nextInt(12) == 0 ? "" : Integer.toString(random.nextInt(bound));
    }

    private String pick(String... choices) {
        return any(choices);
    }

    private <T> T any(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String column(Schema schema) {
        return schema.names().get(random.nextInt(schema.size()));
    }

    private String newName() {
        return "c" + names++;
    }

    private String sortKey(Schema schema) {
        return column(schema) + pick("", "", "", ":desc", ":desc", " % 2");
    }

    private Pipeline step(Pipeline chain, Schema schema, int depth) {
        String column = column(schema);
        return switch (random.nextInt(depth > 0 ? 24 : 18)) {
            case 0, 1, 2, 3, 4 -> chain.filter(condition(schema, 2));
            case 5 -> chain.sort(sortKey(schema));
            case 6 -> chain.sort(sortKey(schema), sortKey(schema));
            case 7 -> chain.mutate(pick(newName(), column(schema)) + " = " + column + pick("", " / 2", " + 1", " % 2"));
            case 8 ->
                random.nextBoolean()
                        ? chain.rename(column, newName())
                        : chain.select(column, column(schema), column(schema));
            case 9, 10 -> aggregate(chain, schema);
            case 11 ->
                random.nextBoolean()
                        ? chain.distinct(column)
                        : chain.select(column).distinct();
            case 12 -> random.nextBoolean() ? chain.head(random.nextInt(12)) : chain.dropNA(column);
            case 13 -> random.nextBoolean() ? chain.segment(column) : chain.duplicates(column);
            case 14 -> topOfEachKey(chain.sort(sortKey(schema)), column, "row_number()");
            case 15 -> topOfEachKey(chain, column, "rank(" + pick("", "-") + column(schema) + ")");
            case 16 -> chain.sort(sortKey(schema)).distinct(column);
            case 17 -> random.nextInt(3) == 0 ? chain.count() : chain.convertOrNull(column, Type.INT32);
            case 18 -> chain.stack(chain(random.nextInt(2), depth - 1));
            default -> join(chain, schema, chain(random.nextInt(3), depth - 1));
        };
    }

    private Pipeline aggregate(Pipeline chain, Schema schema) {
        String function = pick("count", "count_distinct", "sum", "min", "max", "first", "last");
        String key = column(schema);
        List<String> keys = random.nextInt(5) == 0
                ? List.of()
                : List.of(key, column(schema)).subList(0, 1 + random.nextInt(2));
        Pipeline groups = chain.aggregate(keys, newName() + " = " + function + "(" + column(schema) + ")");
        return keys.isEmpty() || random.nextBoolean() ? groups : groups.sort(key);
    }

    private Pipeline topOfEachKey(Pipeline chain, String key, String call) {
        String place = newName();
        return chain.window(Over.group().by(key), place + " = " + call).filter(place + pick(" <= 2", " = 1", " < 4"));
    }

    private Pipeline join(Pipeline chain, Schema schema, Pipeline other) {
        Schema right = Driver.run(other.settings(), other::draftSchema);
        int keys = random.nextInt(5) == 0 ? 2 : 1;
        String[] leftKeys = new String[keys];
        String[] rightKeys = new String[keys];
        for (int key = 0; key < keys; key++) {
            leftKeys[key] = schema.find("k") >= 0 && random.nextBoolean() ? "k" : column(schema);
            rightKeys[key] = right.find(leftKeys[key]) >= 0 && random.nextInt(4) > 0 ? leftKeys[key] : column(right);
        }
        JoinOn on = JoinOn.keys(leftKeys).rightOn(rightKeys);
        if (random.nextInt(3) == 0) {
            String bound = "r_" + column(right);
            String range =
                    column(schema) + pick(" < %s", " between %s and %1$s + 1", " = %s", " / 2 >= %s", " + %s > 3");
            on = (right.size() > 1 && random.nextBoolean() ? on : JoinOn.cross())
                    .prefix("r_")
                    .where(range.formatted(bound));
        }
        on = random.nextBoolean() ? on : on.how(any(How.values()));
        on = random.nextInt(12) > 0 ? on : on.expect(any(Expect.values()));
        return chain.join(other, on);
    }

    private String condition(Schema schema, int depth) {
        if (depth > 0 && random.nextInt(5) < 3) {
            String operator = depth == 2 ? pick(" and ", " and ", " or ") : pick(" and ", " or ");
            return "(" + condition(schema, depth - 1) + operator + condition(schema, depth - 1) + ")";
        }
        Field field = schema.field(column(schema));
        if (!field.type().isInteger() && !field.type().isFloat()) {
            return field.name() + pick(" != 'a'", " in ('a', 'b', 'dd')", " is not null", " is null");
        }
        return pick(
                        "%s > 1",
                        "%s < 5",
                        "%s != 2",
                        "%s in (0, 1, 3)",
                        "%s is null",
                        "not %s = 1",
                        "1 / %s > 0",
                        "%s <= " + column(schema),
                        random.nextInt(3) == 0 ? "%s + 1 > 2" : "%s >= 1")
                .formatted(field.name());
    }
}
