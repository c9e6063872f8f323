package io.dstream.transforms.internal.function.type;

import io.dstream.PlanException;
import io.dstream.spi.Diagnostic;

/**
 * How a function is called, and what the help and the manual say of it.
 *
 * @param family the heading under which it is listed
 * @param usage such as {@code round(x[, digits])} or {@code least(x, ...)}; this is also what says how many arguments it
 *     takes
 * @param help its cell in the tables of the manual
 */
public record Signature(Family family, String usage, String help) {
    /** The headings of the help. */
    public enum Family {
        NUMBERS,
        NULLS,
        TEXT,
        TIMES,
        LISTS,
        AGGREGATES,
        WINDOWS
    }

    public String name() {
        return usage.substring(0, usage.indexOf('('));
    }

    /** Throws unless the function takes so many arguments. */
    public void checkArity(int count) {
        int most = usage.contains("...") ? Integer.MAX_VALUE : parameterCount(usage);
        int fewest = parameterCount(usage.replaceAll("\\[.*]|, \\.\\.\\.", ""));
        if (count < fewest || count > most) {
            throw new PlanException(Diagnostic.of(name() + " has too " + (count < fewest ? "few" : "many")
                            + " arguments. Write " + usage + ".")
                    .about(name()));
        }
    }

    private static int parameterCount(String call) {
        return call.endsWith("()") ? 0 : call.split(",", -1).length;
    }
}
