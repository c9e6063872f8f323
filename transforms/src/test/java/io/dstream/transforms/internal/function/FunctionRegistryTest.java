package io.dstream.transforms.internal.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Signature;
import io.dstream.transforms.internal.function.type.Signature.Family;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionRegistryTest {
    /** A failure shows the table to paste into the page. */
    @ParameterizedTest
    @CsvSource({
        "expressions.md, Function, NUMBERS NULLS TEXT",
        "expressions.md, Function, TIMES",
        "expressions.md, Aggregate, AGGREGATES",
        "nested.md, Function, LISTS",
        "windows.md, Function, WINDOWS"
    })
    void theTablesOfTheManualAreThoseOfTheRegistry(String page, String noun, String families) throws IOException {
        List<Family> listed =
                Stream.of(families.split(" ")).map(Family::valueOf).toList();
        Map<String, String> usagesByHelp = new LinkedHashMap<>();
        for (Signature signature : FunctionRegistry.signatures()) {
            if (listed.contains(signature.family())) {
                usagesByHelp.merge(
                        signature.help(), "`" + signature.usage() + "`", (earlier, next) -> earlier + ", " + next);
            }
        }
        StringBuilder table = new StringBuilder("| " + noun + " | Gives |\n|---|---|\n");
        usagesByHelp.forEach((help, usages) -> table.append("| " + usages + " | " + help + " |\n"));

        assertThat(Files.readString(Path.of("../docs", page)))
                .withFailMessage("%s should have:%n%s", page, table)
                .contains(table + "\n");
    }

    @Test
    void eachFunctionIsFoundUnderItsOwnName() {
        for (Signature signature : FunctionRegistry.signatures()) {
            assertThat(FunctionRegistry.find(signature.name())).returns(signature, BuiltInFunction::signature);
        }
        assertThat(FunctionRegistry.find("average")).isNull();
    }

    @Test
    void aCallLoadsOnlyTheKernelsOfItsOwnFunction() throws IOException, ReflectiveOperationException {
        List<String> loaded = new ArrayList<>();
        URL[] libraries = Stream.of(Type.class, Evaluator.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader fresh = new URLClassLoader(libraries, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name.substring(name.lastIndexOf('.') + 1));
                return super.findClass(name);
            }
        }) {
            Class<?> expr = fresh.loadClass(Expr.class.getName());
            Object call = expr.getMethod("parse", String.class).invoke(null, "left('Ab', 1)");
            Object value = fresh.loadClass(Evaluator.class.getName())
                    .getMethod("valueOf", expr)
                    .invoke(null, call);
            assertThat(value).hasToString("string[A]");
        }

        assertThat(loaded)
                .filteredOn(name -> name.matches(".*(Functions?|Accumulator)"))
                .containsExactlyInAnyOrder("BuiltInFunction", "ScalarFunction", "TextFunctions");
    }
}
