package io.dstream.transforms.eval;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The functions of all families, by name. */
final class Functions {
    private static final Map<String, Signature<Term>> ALL = Signature.byName(Stream.of(
                    NumberFunctions.ALL,
                    ChoiceFunctions.ALL,
                    TextFunctions.ALL,
                    BinaryFunctions.ALL,
                    TimeFunctions.ALL,
                    ListFunctions.ALL)
            .flatMap(List::stream));

    private Functions() {}

    static Signature<Term> find(String name) {
        Signature<Term> signature = ALL.get(name);
        if (signature == null && List.of("lag", "lead", "rank", "row_number").contains(name)) {
            throw new PlanException(name + " looks at other rows. Use it in the step window.");
        }
        if (signature == null) {
            List<String> names = new ArrayList<>(AggregateFunctions.names());
            names.addAll(ALL.keySet());
            throw new PlanException(Messages.unknown("function", name, names));
        }
        return signature;
    }
}
