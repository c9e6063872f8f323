package io.dstream.transforms.internal.function;

import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Signature;
import io.dstream.transforms.internal.function.window.PositionFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every function that an expression may call: a {@link ScalarFunction}, a {@link PositionFunction} or an {@link AggregateFunction}. */
public final class FunctionRegistry {
    private FunctionRegistry() {}

    /** Returns the function with a name or an alias in lower case, if any. The aggregates come last, since to list them links them. */
    public static @Nullable BuiltInFunction find(String spelling) {
        String name = ownName(spelling);
        BuiltInFunction found = find(name, ScalarFunction.values());
        found = found != null ? found : find(name, PositionFunction.values());
        return found != null ? found : find(name, AggregateFunction.values());
    }

    /** Returns the built-in function that the root of an expression calls, if any. */
    public static @Nullable BuiltInFunction calledBy(Expr expr) {
        return expr.node() instanceof Node.Call call ? find(call.function()) : null;
    }

    /** Returns the name of the function that SQL spells in some way, or else that spelling. */
    private static String ownName(String spelling) {
        return switch (spelling) {
            case "avg" -> "mean";
            case "stddev", "stddev_samp" -> "sd";
            case "variance", "var_samp" -> "var";
            case "covar_samp" -> "cov";
            case "min_by" -> "arg_min";
            case "max_by" -> "arg_max";
            case "quantile_cont" -> "quantile";
            case "array_agg" -> "list";
            case "ln" -> "log";
            case "power" -> "pow";
            case "ceiling" -> "ceil";
            case "len" -> "length";
            case "substring" -> "substr";
            case "regexp_matches" -> "matches";
            case "instr" -> "strpos";
            case "datediff" -> "date_diff";
            case "array_to_string" -> "list_join";
            case "nullif" -> "null_if";
            case "ifnull" -> "coalesce";
            default -> spelling;
        };
    }

    private static @Nullable BuiltInFunction find(String name, BuiltInFunction[] functions) {
        for (BuiltInFunction function : functions) {
            if (function.signature().name().equals(name)) {
                return function;
            }
        }
        return null;
    }

    /** Returns the signatures of all functions, in the order of the help. */
    static List<Signature> signatures() {
        List<Signature> signatures = new ArrayList<>();
        for (BuiltInFunction[] functions :
                new BuiltInFunction[][] {ScalarFunction.values(), AggregateFunction.values(), PositionFunction.values()
                }) {
            for (BuiltInFunction function : functions) {
                signatures.add(function.signature());
            }
        }
        return signatures;
    }

    /** Returns the names of all functions under their headings, such as {@code aggregates}, in the order of the help. */
    public static Map<String, List<String>> names() {
        Map<String, List<String>> names = new LinkedHashMap<>();
        for (Signature signature : signatures()) {
            String heading = signature.family().name().toLowerCase(Locale.ROOT);
            names.putIfAbsent(heading, new ArrayList<>());
            Objects.requireNonNull(names.get(heading)).add(signature.name());
        }
        return names;
    }

    /** Returns the failure for a name that no function has. */
    public static PlanException unknown(String name) {
        if (!counterpart(name).isEmpty()) {
            return new PlanException(
                    Diagnostic.of("No function " + Messages.quote(name) + ". Write " + counterpart(name) + ".")
                            .as(PlanException.Kind.UNKNOWN_NAME)
                            .about(name));
        }
        List<String> names = Stream.<BuiltInFunction[]>of(AggregateFunction.values(), ScalarFunction.values())
                .flatMap(functions -> Arrays.stream(functions)
                        .map(function -> function.signature().name())
                        .sorted())
                .toList();
        return new PlanException(Messages.unknown("function", name, names));
    }

    /** Returns what stands here for a function of SQL, Polars or Miller, or nothing. */
    private static String counterpart(String name) {
        return switch (name) {
            case "average" -> "mean(x)";
            case "std", "stdev" -> "sd(x)";
            case "n_unique", "nunique" -> "count_distinct(x)";
            case "percentile" -> "quantile(x, 0.9)";
            case "strlen" -> "length(x)";
            case "nvl", "fill_null" -> "coalesce(x, value)";
            case "isnull", "is_null" -> "x is null";
            case "ifelse", "iif" -> "if(condition, a, b)";
            case "date_trunc", "time_bucket" -> "truncate(x, '1mo')";
            case "to_date", "strptime" -> "date(x), or parse_date(text, 'dd/MM/yyyy')";
            case "date_part", "extract" -> "year(x), month(x) and so on";
            case "position", "locate" -> "strpos(text, part)";
            case "format", "sprintf", "to_char" -> "printf('%,.2f', x), or strftime(x, '%d.%m.%Y')";
            case "json_extract", "json_value" -> "json_extract_string(text, '$.key')";
            case "list_slice", "array_slice" -> "xs[1:3], which counts from 0 and leaves out the end";
            case "struct", "struct_pack" -> "{name: x, other: y}";
            default -> "";
        };
    }
}
