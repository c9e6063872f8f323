package io.dstream.testing.execution;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A seeded table, and a chain of steps on it that is very wide, very long or both. Seeds in a row start with each kind of
 * steps in turn. The table has a unique {@code id}, a key {@code k}, a text {@code s}, and whole numbers with nulls.
 */
final class RandomChain {
    /** What a chain has many of: columns in one step, or steps. */
    enum Kind {
        MUTATE,
        JOINS,
        FILL,
        SORTS,
        LAGS,
        GLUES,
        RANKS,
        ROW_STEPS,
        AGGREGATES,
        WINDOWS,
        LAG_CHUNK,
        DISTINCTS,
        FRAMES,
        AS_OF_JOINS,
        TEXTS,
        STACKS
    }

    private static final List<FileFormat> FORMATS =
            List.of(FileFormat.CSV, FileFormat.CSV, FileFormat.SAVED, FileFormat.PARQUET, FileFormat.JSONL);
    private static final int CELLS_IN_TABLE = 200_000;
    private static final int MOST_COLUMNS = 2000;

    /** Bounds steps times columns times their cost, since with several times more a chain is rightly refused. */
    private static final int MOST_COLUMNS_OF_STEPS = 40_000;

    private final Random random;
    private final long cellsOfWork;
    private final Path folder;
    private final FileFormat format;
    private final int width;
    private final int rows;
    private final List<String> numbers = new ArrayList<>();
    private final List<Kind> kinds = new ArrayList<>();
    private final StringBuilder description = new StringBuilder();
    private int made;

    /** Takes about how many values each kind of steps is to compute. */
    RandomChain(int seed, long cellsOfWork, Path folder) {
        // The first draws of a Random are alike for seeds in a row.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.cellsOfWork = cellsOfWork;
        this.folder = folder;
        this.format = oneOf(FORMATS);
        this.width = oneOf(List.of(1, 1, 4, 40, 1000));
        this.rows = CELLS_IN_TABLE / (width + 3);
        IntStream.range(0, width).forEach(index -> numbers.add("c" + index));
        kinds.add(Kind.values()[seed % Kind.values().length]);
        while (kinds.size() < 3 && random.nextInt(3) == 0) {
            kinds.add(oneOf(List.of(Kind.values())));
        }
        description.append("seed " + seed + ": " + format + " of " + rows + " by " + width);
    }

    void writeTable() {
        long[] ids =
                LongStream.range(0, rows).map(row -> row * 1_000_003 % rows).toArray();
        Stream<String> others = IntStream.range(0, width)
                .mapToObj(index ->
                        "c%d = case when (id + %<d) %% 7 != 0 then id * (%<d + 3) %% 1009 end".formatted(index));
        Pipeline.from(DataFrame.builder().add("id", ids).build())
                .mutate("k = id % 97", "s = concat('row ', cast(id as string))")
                .mutate(others.toArray(String[]::new))
                .into(format.sink(folder));
    }

    /** Returns the chain. It can be asked for once. */
    Pipeline pipeline() {
        Pipeline chain = table();
        for (Kind kind : kinds) {
            description.append(", ").append(kind);
            chain = extend(chain, kind);
        }
        return chain;
    }

    private Pipeline table() {
        return Pipeline.from(format.source(folder));
    }

    private Pipeline extend(Pipeline chain, Kind kind) {
        return switch (kind) {
            case MUTATE -> chain.mutate(definitions(1, index -> anyNumber() + " * 3 % 1013 + " + index));
            case TEXTS ->
                chain.mutate(IntStream.range(0, columns(4))
                        .mapToObj(index -> "t" + made++ + " = concat(s, '" + "x".repeat(random.nextInt(300)) + "')")
                        .toArray(String[]::new));
            case FILL ->
                widened(chain)
                        .fillNA(
                                oneOf(List.of(
                                        Fill.value(0),
                                        Fill.forward(),
                                        Fill.backward(),
                                        Fill.forward().by("k"))),
                                allNumbers());
            case LAGS ->
                chain.window(
                        groups(),
                        definitions(
                                2, index -> oneOf(List.of("lag(", "lead(")) + anyNumber() + ", " + (index + 1) + ")"));
            case RANKS ->
                chain.window(
                        groups(), definitions(3, index -> "rank(" + anyNumber() + " * " + (index + 1) + " % 1013)"));
            case FRAMES ->
                chain.window(
                        oneOf(List.of(
                                Over.rows(20),
                                Over.expanding(),
                                Over.group().excludeCurrent(),
                                Over.group().by("k"))),
                        definitions(
                                3,
                                index -> oneOf(List.of("sum(", "max(", "count(")) + anyNumber() + " + " + index
                                        + ") % 1013"));
            case AGGREGATES -> aggregated(chain);
            case LAG_CHUNK -> lagged(chain);
            case ROW_STEPS -> repeated(chain, 1, this::rowStep);
            case JOINS -> repeated(chain, 8, this::joined);
            case AS_OF_JOINS ->
                repeated(
                        chain,
                        8,
                        rest -> absorbed(rest.asofJoin(other(), AsOf.on("id").by("k"))));
            case GLUES -> repeated(chain, 4, rest -> absorbed(rest.glue(other().select("other"))));
            case STACKS -> repeated(chain, 4, rest -> rest.stack(table().filter("id < 0")));
            case SORTS -> repeated(chain, 4, rest -> rest.sort(anyNumber() + oneOf(List.of("", ":desc"))));
            case DISTINCTS ->
                repeated(chain, 4, rest -> random.nextBoolean() ? rest.distinct() : rest.distinct("s", anyNumber()));
            case WINDOWS ->
                repeated(
                        chain,
                        6,
                        rest -> rest.window(
                                groups(), changed(oneOf(List.of("lag(%s)", "lead(%s, 3)", "rank(%s)", "max(%s)")))));
        };
    }

    private Pipeline widened(Pipeline chain) {
        return chain.mutate(definitions(3, index -> anyNumber() + " + " + index));
    }

    private Pipeline aggregated(Pipeline chain) {
        List<String> functions = List.of("sum(%s)", "max(%s)", "count_distinct(%s)", "cast(2 * median(%s) as int64)");
        List<String> old = List.copyOf(numbers);
        List<String> all = new ArrayList<>(List.of(
                definitions(4, index -> oneOf(functions).formatted(oneOf(old) + " + " + index))));
        old.forEach(name -> all.add(name + " = first(" + name + ")"));
        return chain.aggregate(List.of("id", "k", "s"), all.toArray(String[]::new));
    }

    private Pipeline lagged(Pipeline chain) {
        int order = Math.min(columns(1), Math.min(rows / 8, 1000));
        String name = newNumber();
        // It drops the rows that are put first, so that the table stays as long as those that are glued to it.
        return table().head(order).stack(chain).mutate(name + " = id").lagChunk(name, order);
    }

    private Pipeline rowStep(Pipeline chain) {
        String name = anyNumber();
        return switch (random.nextInt(4)) {
            case 0 -> chain.mutate(changed("%s * 7"));
            case 1 -> chain.filter("coalesce(" + name + ", 0) + id >= 0");
            case 2 -> chain.convert(name, Type.INT32);
            default -> chain.rename(name, "moved").rename("moved", name);
        };
    }

    private Pipeline joined(Pipeline chain) {
        return absorbed(chain.join(
                other().drop("k"), JoinOn.keys("id").how(oneOf(List.of(JoinOn.How.LEFT, JoinOn.How.INNER)))));
    }

    private Pipeline other() {
        return table().select("id", "k", "c0").rename("c0", "other");
    }

    /** Makes the result depend on the column that came from another table, and drops that. */
    private Pipeline absorbed(Pipeline chain) {
        return chain.mutate(changed("%s * 3 + coalesce(other, 1)")).drop("other");
    }

    private String changed(String formula) {
        String name = anyNumber();
        return name + " = coalesce(" + formula.formatted(name) + " + id, id) % 1013";
    }

    private Pipeline repeated(Pipeline chain, int cost, UnaryOperator<Pipeline> step) {
        // A step passes on a column for far less than it computes one.
        int columns = numbers.size() + made;
        long affordable =
                Math.min(cellsOfWork / rows / (cost + columns / 4), MOST_COLUMNS_OF_STEPS / (columns + 10L) / cost);
        long steps = Math.max(2, Math.min(affordable, cost == 1 ? 2000 : 60));
        description.append(" ").append(steps).append(" times");
        Pipeline longer = chain;
        for (int index = 0; index < steps; index++) {
            longer = step.apply(longer);
        }
        return longer;
    }

    private int columns(int cost) {
        int count = (int) Math.min(cellsOfWork / rows / cost, MOST_COLUMNS / cost);
        description.append(" of ").append(count);
        return count;
    }

    private String[] definitions(int cost, IntFunction<String> value) {
        List<String> values = IntStream.range(0, columns(cost)).mapToObj(value).toList();
        return values.stream().map(text -> newNumber() + " = " + text).toArray(String[]::new);
    }

    private Over groups() {
        return random.nextBoolean() ? Over.group() : Over.group().by("k");
    }

    private String newNumber() {
        numbers.add("n" + numbers.size());
        return numbers.get(numbers.size() - 1);
    }

    private String anyNumber() {
        return oneOf(numbers);
    }

    private String[] allNumbers() {
        return numbers.toArray(String[]::new);
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String toString() {
        return description.toString();
    }
}
