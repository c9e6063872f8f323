package io.dstream.transforms.internal.function;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.aggregate.AggregateFunctions;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.scalar.BinaryFunctions;
import io.dstream.transforms.internal.function.scalar.ConditionalFunctions;
import io.dstream.transforms.internal.function.scalar.ListFunctions;
import io.dstream.transforms.internal.function.scalar.NumberFunctions;
import io.dstream.transforms.internal.function.scalar.TextFunctions;
import io.dstream.transforms.internal.function.scalar.time.TimeFunctions;
import io.dstream.transforms.internal.function.type.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The functions of all families, by name. */
public final class FunctionRegistry {
    private static final Map<String, Signature<BoundExpr>> ALL = Signature.byName(Stream.of(
                    NumberFunctions.ALL,
                    ConditionalFunctions.ALL,
                    TextFunctions.ALL,
                    BinaryFunctions.ALL,
                    TimeFunctions.ALL,
                    ListFunctions.ALL)
            .flatMap(List::stream));

    private FunctionRegistry() {}

    public static Signature<BoundExpr> find(String name) {
        Signature<BoundExpr> signature = ALL.get(name);
        if (signature == null && List.of("lag", "lead", "rank", "row_number").contains(name)) {
            throw new PlanException(name + " looks at other rows. Use it in the step window.");
        }
        if (signature == null && !counterpart(name).isEmpty()) {
            throw new PlanException("No function " + Messages.quote(name) + ". Write " + counterpart(name) + ".");
        }
        if (signature == null) {
            List<String> names = new ArrayList<>(AggregateFunctions.names());
            names.addAll(ALL.keySet());
            throw new PlanException(Messages.unknown("function", name, names));
        }
        return signature;
    }

    /** Returns what stands here for a function of SQL, Polars or Miller, or nothing. */
    private static String counterpart(String name) {
        return switch (name) {
            case "avg", "average" -> "mean(x)";
            case "std", "stddev", "stddev_samp", "stdev" -> "sd(x)";
            case "variance", "var_samp" -> "var(x)";
            case "n_unique", "nunique" -> "count_distinct(x)";
            case "percentile", "quantile_cont" -> "quantile(x, 0.9)";
            case "ln" -> "log(x)";
            case "power" -> "pow(x, y)";
            case "len", "strlen" -> "length(x), or count() for the rows";
            case "substring" -> "substr(text, start, length)";
            case "regexp_matches" -> "matches(text, 'pattern')";
            case "ifnull", "nvl", "fill_null" -> "coalesce(x, value)";
            case "isnull", "is_null" -> "x is null";
            case "if", "ifelse", "iif" -> "case when CONDITION then VALUE else VALUE end";
            case "date_trunc", "time_bucket" -> "truncate(x, '1mo')";
            case "date", "to_date", "strptime" -> "cast(x as date), or parse_date(text, 'dd/MM/yyyy')";
            case "date_part", "extract", "strftime" -> "year(x), month(x) and so on, or cast(x as string)";
            case "date_diff", "datediff" -> "a - b, which is days for dates and a duration for times";
            default -> "";
        };
    }
}
