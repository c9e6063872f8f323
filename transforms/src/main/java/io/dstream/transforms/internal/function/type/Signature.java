package io.dstream.transforms.internal.function.type;

import io.dstream.PlanException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An entry in a table of functions.
 *
 * @param usage how it is called, such as {@code round(x[, digits])} or {@code least(x, ...)}; this is also what says
 *     how many arguments it takes
 * @param binding checks the types of the arguments, and returns what computes the function
 */
public record Signature<T>(String usage, Function<CallArguments, T> binding) {
    public static <T> Map<String, Signature<T>> byName(Stream<Signature<T>> signatures) {
        Map<String, Signature<T>> table = new TreeMap<>();
        signatures.forEach(signature -> table.put(signature.name(), signature));
        return table;
    }

    public String name() {
        return usage.substring(0, usage.indexOf('('));
    }

    public T bind(CallArguments arguments) {
        int most = usage.endsWith("...)") ? Integer.MAX_VALUE : parameterCount(usage);
        int fewest = parameterCount(usage.replaceAll("\\[.*]|, \\.\\.\\.", ""));
        if (arguments.size() < fewest || arguments.size() > most) {
            throw new PlanException(name() + " has too " + (arguments.size() < fewest ? "few" : "many")
                    + " arguments. Write " + usage + ".");
        }
        return binding.apply(arguments);
    }

    private static int parameterCount(String call) {
        return call.endsWith("()") ? 0 : call.split(",", -1).length;
    }
}
