package io.dstream.stats.model;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;

/** Finds a constant by the name that it prints as. */
final class EnumNames {
    private EnumNames() {}

    static <E extends Enum<E>> E parse(String noun, String name, E[] constants) {
        for (E constant : constants) {
            if (constant.toString().equalsIgnoreCase(name.strip().replace('_', '-'))) {
                return constant;
            }
        }
        throw new PlanException(Diagnostic.of("The " + noun + " must be one of "
                        + Messages.list(
                                Arrays.stream(constants).map(E::toString).toList()) + ", not " + Messages.quote(name)
                        + ".")
                .about(name));
    }
}
