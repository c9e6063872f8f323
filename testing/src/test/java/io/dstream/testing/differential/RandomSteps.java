package io.dstream.testing.differential;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.How;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Makes random tables with few distinct values, and adds random steps to them, each with its meaning in SQL. */
final class RandomSteps {
    private final Random random;
    private final int firstRows;
    private int names;

    /** Takes the most rows of the first table. Beyond a few dozen, keys of text and of int64 take many values. */
    RandomSteps(long seed, int mostRows) {
        this.firstRows = mostRows;
        random = new Random(seed * 7919);
    }

    Twin table() {
        List<Type> types = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            types.add(pick(Typed.all()).type());
        }
        if (isLarge()) {
            types.add(pick(List.of(Type.INT64, Type.STRING)));
        }
        return table(types, firstRows);
    }

    private boolean isLarge() {
        return firstRows > 100;
    }

    /** Has columns of the given types, and last one of small numbers whose sums are exact. */
    private Twin table(List<Type> types, int mostRows) {
        int rows = random.nextInt(12) == 0 ? 0 : random.nextInt(mostRows);
        FrameBuilder frame = DataFrame.builder();
        for (Type type : types) {
            Typed typed = Typed.all().stream()
                    .filter(each -> each.type().equals(type))
                    .findFirst()
                    .orElseThrow();
            List<Object> values = new ArrayList<>(List.of(typed.low(), typed.middle(), typed.high()));
            values.addAll(
                    type.isFloat() ? List.of(Double.NaN, 0.0, -0.0) : type.isInteger() ? List.of(1, 2, 3) : List.of());
            if (isLarge() && hasManyValues(type)) {
                LongStream.range(4, firstRows / 2)
                        .forEach(key -> values.add(type.isInteger() ? (Object) key : "key " + key));
            }
            values.add(null);
            Collections.shuffle(values, random);
            double skew = pick(List.of(1.0, 1.0, 8.0));
            frame.add(
                    name("k"),
                    type,
                    IntStream.range(0, rows)
                            .mapToObj(row -> values.get((int) (Math.pow(random.nextDouble(), skew) * values.size())))
                            .toArray());
        }
        frame.add(
                name("v"),
                Type.FLOAT64,
                IntStream.range(0, rows)
                        .mapToObj(row -> random.nextInt(6) == 0 ? null : random.nextInt(40) / 4.0)
                        .toArray());
        return Twin.of(frame.build());
    }

    Twin step(Twin table) {
        return switch (random.nextInt(17)) {
            case 0 -> sort(table);
            case 1 -> distinct(table);
            case 2, 3 -> aggregate(table);
            case 4 -> pivot(table);
            case 5 -> unpivot(table);
            case 6, 7 -> window(table);
            case 8 -> fill(table);
            case 9 -> asofJoin(table);
            case 10, 11, 12 -> filter(table);
            case 13 -> topOfEachKey(table);
            case 14 -> lagInSegments(table);
            default -> join(table);
        };
    }

    private Twin filter(Twin table) {
        List<String> parts = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            parts.add(
                    random.nextInt(3) == 0
                            ? "(" + condition(table) + " or " + condition(table) + ")"
                            : condition(table));
        }
        String condition = String.join(" and ", parts);
        return table.then(rows -> rows.filter(condition), "select * from t where " + condition);
    }

    private String condition(Twin table) {
        return amounts(table).isEmpty() || random.nextBoolean()
                ? pick(table.schema().names()) + pick(List.of(" is not null", " is not null", " is null"))
                : pick(amounts(table)) + pick(List.of(" > 1.5", " <= 8", " != 3", " between 2 and 9"));
    }

    private Twin topOfEachKey(Twin table) {
        List<String> keys = some(table.schema().names());
        String place = name("n");
        int most = 1 + random.nextInt(3);
        return sort(table)
                .then(
                        rows -> rows.window(Over.group().by(array(keys)), place + " = row_number()")
                                .filter(place + " <= " + most),
                        "select * exclude (o), row_number() over (partition by %s order by o) as %s, o from t qualify %2$s <= %d"
                                .formatted(String.join(", ", keys), place, most));
    }

    private Twin lagInSegments(Twin table) {
        String key = pick(table.schema().names());
        String any = pick(table.schema().names());
        String earlier = name("k");
        return table.then(
                rows -> rows.mutate("copied = " + any)
                        .segment(key)
                        .lagChunk("copied", 1)
                        .unsegment()
                        .drop("copied")
                        .rename("copied_lag1", earlier),
                ("select * exclude (o), lag(%s) over w as %s, o from t window w as (order by o)"
                                + " qualify row_number() over w > 1 and lag(%s) over w is not distinct from %3$s")
                        .formatted(any, earlier, key));
    }

    private Twin sort(Twin table) {
        List<String> keys = some(table.schema().names()).stream()
                .map(name -> name + pick(List.of(":asc", ":desc")))
                .toList();
        String order = list(keys, key -> key.replace(':', ' ') + " nulls last");
        Twin sorted = table.then(
                rows -> rows.sort(array(keys)),
                "select * exclude (o), row_number() over (order by " + order + ", o) as o from t");
        int limit = random.nextInt(20);
        return random.nextInt(3) > 0
                ? sorted
                : sorted.then(rows -> rows.head(limit), "select * from t where o <= " + limit);
    }

    private Twin distinct(Twin table) {
        List<String> keys = some(table.schema().names());
        boolean first = random.nextBoolean();
        return table.then(
                rows -> first ? rows.distinct(array(keys)) : rows.duplicates(array(keys)),
                "select * from t qualify row_number() over (partition by " + String.join(", ", keys) + " order by o) "
                        + (first ? "= 1" : "> 1"));
    }

    private Twin aggregate(Twin table) {
        List<String> keys =
                random.nextInt(6) == 0 ? List.of() : some(table.schema().names());
        String any = pick(table.schema().names());
        List<String> amounts = amounts(table);
        String amount = amounts.isEmpty() ? "1.5" : pick(amounts);
        String other = amounts.isEmpty() ? "1.5" : pick(amounts);
        List<List<String>> choices = List.of(
                List.of("n", "count()", "count(*)"),
                List.of("n", "count(#any)", "count(#any)"),
                List.of("n", "count_distinct(#any)", "count(distinct #any)"),
                List.of("k", "min(#any)", "min(#any)"),
                List.of("k", "max(#any)", "max(#any)"),
                List.of("k", "first(#any)", "first(#any order by o)"),
                List.of("k", "last(#any)", "last(#any order by o)"),
                List.of("v", "sum(#v)", "sum(#v::double)"),
                List.of("v", "median(#v)", "median(#v::double)"),
                List.of("v", "quantile(#v, 0.25)", "quantile_cont(#v::double, 0.25)"),
                List.of(
                        "r",
                        "floor(1e4 * (max(#v) - mean(#v)) + 0.123)",
                        "floor(1e4 * (max(#v) - avg(#v::double)) + 0.123)"),
                List.of("r", "floor(1e4 * sd(#v) + 0.123)", "floor(1e4 * stddev_samp(#v::double) + 0.123)"),
                List.of(
                        "r",
                        "floor(1e4 * corr(#v, #w * #w) + 0.123)",
                        "case when count(#v * #w) > 1 then floor(1e4 * corr(#v, #w * #w) + 0.123) end"));
        List<String> ours = new ArrayList<>();
        List<String> theirs = new ArrayList<>(keys);
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            List<String> choice = pick(choices).stream()
                    .map(text -> text.replace("#any", any).replace("#v", amount).replace("#w", other))
                    .toList();
            String name = name(choice.get(0));
            ours.add(name + " = " + choice.get(1));
            theirs.add(choice.get(2) + " as " + name);
        }
        return table.then(
                rows -> rows.aggregate(keys, array(ours)),
                "select " + String.join(", ", theirs) + ", min(o) as o from t"
                        + (keys.isEmpty() ? "" : " group by " + String.join(", ", keys)));
    }

    private Twin pivot(Twin table) {
        String id = pick(table.schema().names());
        String value = pick(table.schema().names());
        String tested = pick(table.schema().names());
        String absent = name("k");
        String present = name("k");
        return table.then(
                rows -> rows.mutate("level = case when " + tested + " is null then '" + absent + "' else '" + present
                                + "' end")
                        .pivot(Pivot.of("level", value)
                                .ids(id)
                                .aggregate("last")
                                .levels(present, absent)),
                "select %s, last(%s order by o) filter (%s is not null) as %s, last(%2$s order by o) filter (%3$s is null) as %s, min(o) as o from t group by %1$s"
                        .formatted(id, value, tested, present, absent));
    }

    private Twin unpivot(Twin table) {
        String id = pick(table.schema().names());
        String value = pick(table.schema().names());
        String name = name("k");
        String cell = name("k");
        return table.then(
                rows -> rows.mutate("a = " + value, "b = case when " + id + " is null then " + value + " end")
                        .select(id, "a", "b")
                        .unpivot(id)
                        .rename(Map.of("name", name, "value", cell)),
                "select %s, x as %s, case when x = 'a' or %1$s is null then %s end as %s, row_number() over (order by o, x) as o from t, (values ('a'), ('b')) names(x)"
                        .formatted(id, name, value, cell));
    }

    private Twin window(Twin table) {
        List<String> keys =
                random.nextInt(4) == 0 ? List.of() : some(table.schema().names());
        String any = pick(table.schema().names());
        String amount = amounts(table).isEmpty() ? "1.5" : pick(amounts(table));
        int rows = 1 + random.nextInt(5);
        int frame = random.nextInt(3);
        Over over = List.of(Over.group(), Over.expanding(), Over.rows(rows).minRows(1))
                .get(frame)
                .by(array(keys));
        String group = keys.isEmpty() ? "" : "partition by " + String.join(", ", keys);
        String bounds = List.of(
                        "unbounded preceding and unbounded following",
                        "unbounded preceding and current row",
                        (rows - 1) + " preceding and current row")
                .get(frame);
        List<String> choice = pick(List.of(
                        List.of("n", "count(#any)", "count(#any) #over"),
                        List.of("n", "count_distinct(#any)", "count(distinct #any) #over"),
                        List.of("n", "row_number()", "row_number() #over"),
                        List.of(
                                "n",
                                "rank(#any)",
                                "case when #any is not null then rank() over (" + group
                                        + " order by #any nulls last) end"),
                        List.of("k", "lag(#any, 2)", "lag(#any, 2) #over"),
                        List.of("k", "lead(#any)", "lead(#any) #over"),
                        List.of("k", "min(#any)", "min(#any) #over"),
                        List.of("k", "max(#any)", "max(#any) #over"),
                        List.of("k", "first(#any)", "first(#any) #over"),
                        List.of("v", "#v - sum(#v)", "#v - sum(#v::double) #over"),
                        List.of("v", "median(#v)", "median(#v::double) #over")))
                .stream()
                .map(text -> text.replace("#any", any)
                        .replace("#v", amount)
                        .replace("#over", "over (" + group + " order by o rows between " + bounds + ")"))
                .toList();
        String name = name(choice.get(0));
        return table.then(
                each -> each.window(over, name + " = " + choice.get(1)),
                "select * exclude (o), " + choice.get(2) + " as " + name + ", o from t");
    }

    private Twin fill(Twin table) {
        Field column = pick(table.fields());
        List<String> keys = some(table.schema().names()).stream()
                .filter(name -> !name.equals(column.name()))
                .toList();
        boolean forward = random.nextBoolean();
        String known = column.type().isFloat() ? "nullif(" + column.name() + ", 'NaN'::double)" : column.name();
        String group = keys.isEmpty() ? "" : "partition by " + String.join(", ", keys);
        return table.then(
                rows -> rows.fillNA((forward ? Fill.forward() : Fill.backward()).by(array(keys)), column.name()),
                "select * replace (coalesce(last_value(%s ignore nulls) over (%s order by o %s), %s) as %4$s) from t"
                        .formatted(known, group, forward ? "asc" : "desc", column.name()));
    }

    private Twin asofJoin(Twin left) {
        if (amounts(left).isEmpty()) {
            return sort(left);
        }
        String time = pick(amounts(left));
        Field key = pick(left.fields());
        Twin right = table(List.of(key.type(), pick(Typed.all()).type()), 25);
        List<String> theirs = right.schema().names();
        boolean forward = random.nextBoolean();
        boolean byKey = !key.name().equals(time) && random.nextBoolean();
        AsOf plain = AsOf.on(time).rightOn(theirs.get(2));
        AsOf keyed = byKey ? plain.by(key.name()) : plain;
        String nearest = "select first(%s order by %s %s, r.o %3$s) from r where %2$s %s %s and %s"
                .formatted(
                        theirs.get(1),
                        theirs.get(2),
                        forward ? "asc" : "desc",
                        forward ? ">=" : "<=",
                        time,
                        byKey ? theirs.get(0) + " = " + key.name() : "true");
        return new Twin(
                mode -> {
                    Pipeline rows = right.pipeline().apply(mode);
                    Pipeline other = byKey ? rows.rename(theirs.get(0), key.name()) : rows.drop(theirs.get(0));
                    return left.pipeline().apply(mode).asofJoin(other, forward ? keyed.forward() : keyed);
                },
                "with t as (" + left.sql() + "), r as (" + right.sql() + ") select * exclude (o), (" + nearest + ") as "
                        + theirs.get(1) + ", o from t");
    }

    private Twin join(Twin left) {
        List<Field> keys = some(left.fields());
        // DuckDB has no deviation of infinities, so the right table's must stay out of the amounts.
        boolean hasAmount = keys.stream().anyMatch(key -> key.name().startsWith("v"));
        How how = pick(hasAmount ? List.of(How.INNER, How.LEFT, How.SEMI, How.ANTI) : List.of(How.values()));
        boolean keepsRight = how == How.RIGHT || how == How.FULL;
        // Where both sides' keys share a column, it could not hold the extremes of int64 and of uint64.
        List<Type> integers =
                keepsRight ? List.of(Type.INT8, Type.UINT32) : List.of(Type.INT8, Type.INT64, Type.UINT64);
        Twin right = table(
                keys.stream()
                        .map(Field::type)
                        .map(type -> type.isInteger() && !type.equals(Type.UINT64) ? pick(integers) : type)
                        .toList(),
                isLarge() && keys.stream().anyMatch(key -> hasManyValues(key.type())) ? firstRows / 10 : 25);
        List<String> leftKeys = keys.stream().map(Field::name).toList();
        List<String> rightKeys = right.schema().names().subList(0, keys.size());
        String on = IntStream.range(0, keys.size())
                .mapToObj(key -> leftKeys.get(key) + " = " + rightKeys.get(key))
                .collect(Collectors.joining(" and "));
        String columns = list(
                left.schema().names(),
                name -> leftKeys.contains(name)
                        ? "coalesce(" + name + ", " + rightKeys.get(leftKeys.indexOf(name)) + ") as " + name
                        : name);
        String query = how == How.SEMI || how == How.ANTI
                ? "select * from t where " + (how == How.ANTI ? "not " : "") + "exists (select 1 from r where " + on
                        + ")"
                : "select " + columns + ", " + right.schema().names().get(keys.size())
                        + ", row_number() over (order by t.o nulls last, r.o) as o from t " + how + " join r on " + on;
        JoinOn join = JoinOn.keys(array(leftKeys)).rightOn(array(rightKeys)).how(how);
        return new Twin(
                mode -> left.pipeline().apply(mode).join(right.pipeline().apply(mode), join),
                "with t as (select * replace (coalesce(o, 0) as o) from (" + left.sql() + ")), r as (" + right.sql()
                        + ") " + query);
    }

    private static List<String> amounts(Twin table) {
        return table.schema().names().stream()
                .filter(name -> name.startsWith("v"))
                .toList();
    }

    private String name(String kind) {
        return kind + names++;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> some(List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(shuffled.size(), 1 + random.nextInt(4) / 3));
    }

    private static String list(List<String> items, Function<String, String> spell) {
        return items.stream().map(spell).collect(Collectors.joining(", "));
    }

    private static String[] array(List<String> texts) {
        return texts.toArray(String[]::new);
    }

    private static boolean hasManyValues(Type type) {
        return type.equals(Type.INT64) || type.equals(Type.STRING);
    }
}
