package io.dstream.testing.operator.window;

import static io.dstream.testing.TableAssertions.assertSameRows;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.BoxedOrder;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random tables go through windows, fills and as-of joins, and through their definitions a row at a time. */
class WindowDefinitionTest {
    private static final List<String> OF_ANY_TYPE = List.of("count", "count_distinct", "first", "last", "min", "max");
    private static final List<String> OF_NUMBERS = List.of("sum", "mean", "var", "median", "min", "count_distinct");

    /** Tries a third of the types, so that each meets a few of the modes. */
    private static void forRandomTables(Mode mode, BiConsumer<Random, TimedTable> check) {
        Random random = new Random(mode.toString().hashCode() + Integer.getInteger("dstream.seed", 0));
        for (int index = mode.chunkSize() % 3; index < Typed.all().size(); index += 3) {
            check.accept(random, TimedTable.of(random, Typed.all().get(index)));
        }
    }

    @EveryMode
    void aggregatesCoverTheirFrames(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            Covered covered =
                    new Covered(random.nextInt(4), 1 + random.nextInt(8), random.nextInt(3), random.nextBoolean());
            List<String[]> calls = new ArrayList<>();
            OF_ANY_TYPE.forEach(function -> calls.add(new String[] {function, "any"}));
            OF_NUMBERS.forEach(function -> calls.add(new String[] {function, "x"}));
            OF_NUMBERS.forEach(function -> calls.add(new String[] {function, "i"}));
            String[] definitions = calls.stream()
                    .map(call -> "%1$s_%2$s = %1$s(%2$s)".formatted((Object[]) call))
                    .toArray(String[]::new);

            DataFrame result = table.in(mode)
                    .window(covered.over().by(table.keys()), definitions)
                    .memCopy();

            assertSameRows(Pipeline.from(result).select("s,g,t,x,i,any"), table.frame());
            List<List<Integer>> groups = table.groups();
            List<Object> times = table.column("t");
            for (String[] call : calls) {
                List<Object> values = table.column(call[1]);
                TimedTable.assertColumn(
                        result,
                        call[0] + "_" + call[1],
                        row -> {
                            List<Integer> frame = covered.frameOf(row, groups.get(row), times);
                            return frame == null
                                    ? null
                                    : NaiveAggregates.of(
                                            call[0],
                                            frame.stream().map(values::get).toList());
                        },
                        covered);
            }
        });
    }

    @EveryMode
    void aWholeGroupCanLeaveOutTheCurrentRow(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            Map<String, String> arguments = Map.of("count", "any", "min", "any", "max", "x", "sum", "i", "mean", "x");
            String[] definitions = arguments.keySet().stream()
                    .map(name -> "%1$s = %1$s(%2$s)".formatted(name, arguments.get(name)))
                    .toArray(String[]::new);

            DataFrame result = table.in(mode)
                    .mutate("x = case when x > -1e9 or x < -1e99 then x end")
                    .window(Over.group().by(table.keys()).excludeCurrent(), definitions)
                    .memCopy();

            List<List<Integer>> groups = table.groups();
            arguments.forEach((name, argument) -> TimedTable.assertColumn(
                    result,
                    name,
                    row -> NaiveAggregates.of(
                            name,
                            groups.get(row).stream()
                                    .filter(other -> !other.equals(row))
                                    .map(result.column(argument)::getObject)
                                    .toList()),
                    ""));
        });
    }

    /** The whole group, an expanding window, one of rows, or a span. */
    private record Covered(int kind, int length, int fewest, boolean excludes) {
        Over over() {
            Over over = List.of(Over.group(), Over.expanding(), Over.rows(length), Over.span("t", "" + length))
                    .get(kind);
            over = kind > 0 && fewest > 0 ? over.minRows(Math.min(fewest, length)) : over;
            return kind > 0 && excludes ? over.excludeCurrent() : over;
        }

        List<Integer> frameOf(int row, List<Integer> group, List<Object> times) {
            if (kind == 0 || (kind == 3 && times.get(row) == null)) {
                return kind == 0 ? group : null;
            }
            List<Integer> frame = group.subList(0, group.indexOf(row) + (excludes ? 0 : 1));
            if (kind == 2) {
                frame = frame.subList(Math.max(0, frame.size() - length), frame.size());
            } else if (kind == 3) {
                long now = (Long) times.get(row);
                frame = frame.stream()
                        .filter(other -> times.get(other) instanceof Long time
                                && time > now - length
                                && !(excludes && time == now))
                        .toList();
            }
            return frame.size() < (fewest > 0 ? Math.min(fewest, length) : kind == 2 ? length : 0) ? null : frame;
        }
    }

    @EveryMode
    void functionsOfPositionLookAlongTheGroup(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            int distance = random.nextInt(4) * random.nextInt(4);
            DataFrame result = table.in(mode)
                    .window(
                            Over.group().by(table.keys()),
                            "back = lag(any, " + distance + ")",
                            "ahead = lead(any, " + distance + ")",
                            "n = row_number()",
                            "of_any = rank(any)",
                            "of_x = rank(x)")
                    .memCopy();

            List<List<Integer>> groups = table.groups();
            List<Object> values = table.column("any");
            Map.of("back", -distance, "ahead", distance)
                    .forEach((name, shift) -> TimedTable.assertColumn(
                            result,
                            name,
                            row -> {
                                int index = groups.get(row).indexOf(row) + shift;
                                return index < 0 || index >= groups.get(row).size()
                                        ? null
                                        : values.get(groups.get(row).get(index));
                            },
                            distance));
            TimedTable.assertColumn(result, "n", row -> groups.get(row).indexOf(row) + 1L, "");
            for (String name : List.of("any", "x")) {
                List<Object> ranked = table.column(name);
                TimedTable.assertColumn(
                        result,
                        "of_" + name,
                        row -> ranked.get(row) == null
                                ? null
                                : 1
                                        + groups.get(row).stream()
                                                .filter(other -> ranked.get(other) != null
                                                        && BoxedOrder.compare(ranked.get(other), ranked.get(row)) < 0)
                                                .count(),
                        "");
            }
        });
    }

    @EveryMode
    void fillsTakeTheNearestValue(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            int step = random.nextBoolean() ? -1 : 1;
            int limit = random.nextInt(8);
            Fill fill = (step < 0 ? Fill.forward() : Fill.backward()).by(table.keys());

            DataFrame result = table.in(mode)
                    .fillNA(limit > 5 ? fill : fill.on("t").within("" + limit), "x", "any")
                    .memCopy();

            List<List<Integer>> groups = table.groups();
            List<Object> times = table.column("t");
            for (String name : List.of("x", "any")) {
                List<Object> values = table.column(name);
                TimedTable.assertColumn(
                        result,
                        name,
                        row -> {
                            Integer source = nearest(values, groups.get(row), row, step);
                            return values.get(
                                    source != null && (limit > 5 || distance(times, row, source) <= limit)
                                            ? source
                                            : row);
                        },
                        step + " within " + limit);
            }
        });
    }

    @EveryMode
    void linesJoinTheNearestValues(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            boolean byTime = random.nextBoolean();
            int limit = 2 + random.nextInt(12);
            Fill fill = Fill.linear().by(table.keys()).within("" + limit);

            DataFrame result = table.in(mode)
                    .mutate("x = case when abs(x) < 10 or is_nan(x) then x end")
                    .mutate("before = x")
                    .fillNA(byTime ? fill.on("t") : fill, "x")
                    .memCopy();

            List<List<Integer>> groups = table.groups();
            List<Object> values = TimedTable.boxed(result.column("before"));
            List<Object> times = byTime
                    ? table.column("t")
                    : IntStream.range(0, groups.size())
                            .<Object>mapToObj(row -> (long) groups.get(row).indexOf(row))
                            .toList();
            TimedTable.assertColumn(
                    result,
                    "x",
                    row -> {
                        Integer from = nearest(values, groups.get(row), row, -1);
                        Integer to = nearest(values, groups.get(row), row, 1);
                        if (from == null
                                || to == null
                                || times.get(row) == null
                                || !(distance(times, from, to) <= limit)) {
                            return values.get(row);
                        }
                        double share = distance(times, from, row) == 0
                                ? 0
                                : distance(times, from, row) / distance(times, from, to);
                        return (Double) values.get(from) * (1 - share) + (Double) values.get(to) * share;
                    },
                    limit);
        });
    }

    private static Integer nearest(List<Object> values, List<Integer> group, int row, int step) {
        for (int index = group.indexOf(row); index >= 0 && index < group.size(); index += step) {
            Object value = values.get(group.get(index));
            if (value != null && !value.equals(Double.NaN)) {
                return group.get(index);
            }
        }
        return null;
    }

    private static double distance(List<Object> times, int row, int other) {
        return times.get(row) instanceof Long time && times.get(other) instanceof Long another
                ? (double) Math.abs(time - another)
                : Double.NaN;
    }

    @EveryMode
    void asOfTakesTheNearestRowOnOneSide(Mode mode) {
        forRandomTables(mode, (random, table) -> {
            Type type = table.frame().schema().field("any").type();
            Typed typed = Typed.all().stream()
                    .filter(each -> each.type().equals(type))
                    .findFirst()
                    .orElseThrow();
            DataFrame left = Pipeline.from(table.frame()).sort("x").memCopy();
            DataFrame right = Pipeline.from(TimedTable.of(random, typed).frame())
                    .sort("i")
                    .window("id = row_number()", "other = any")
                    .memCopy();
            int side = random.nextBoolean() ? 1 : -1;
            int least = random.nextInt(2);
            int most = random.nextInt(10);
            String[] keys = List.of(new String[0], new String[] {"any"}, new String[] {"g", "any"})
                    .get(random.nextInt(3));
            AsOf match = AsOf.on("t").by(keys).matchedColumn("at");
            match = side > 0 ? match.forward() : match;
            match = least > 0 ? match.strict() : match;

            DataFrame result = mode.from(left)
                    .asofJoin(mode.from(right), most > 6 ? match : match.within("" + most))
                    .memCopy();

            assertSameRows(Pipeline.from(result).select("s,g,t,x,i,any"), left);
            List<Object> times = TimedTable.boxed(left.column("t"));
            List<Object> rightTimes = TimedTable.boxed(right.column("t"));
            List<Optional<Integer>> matches = IntStream.range(0, times.size())
                    .mapToObj(row -> IntStream.range(0, rightTimes.size())
                            .boxed()
                            .filter(other -> times.get(row) instanceof Long time
                                    && rightTimes.get(other) instanceof Long at
                                    && side * (at - time) >= least
                                    && (most > 6 || side * (at - time) <= most))
                            .filter(other -> Stream.of(keys)
                                    .allMatch(key -> !left.column(key).isNull(row)
                                            && left.column(key).sameKey(row, right.column(key), other)))
                            .min(Comparator.<Integer, Long>comparing(other -> side * (Long) rightTimes.get(other))
                                    .thenComparing(other -> side * other)))
                    .toList();
            Map.of("id", "id", "other", "any", "at", "t")
                    .forEach((name, origin) -> TimedTable.assertColumn(
                            result,
                            name,
                            row -> matches.get(row)
                                    .map(right.column(origin)::getObject)
                                    .orElse(null),
                            side));
        });
    }
}
