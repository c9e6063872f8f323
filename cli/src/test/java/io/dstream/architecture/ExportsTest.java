package io.dstream.architecture;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the libraries offer to a modular application. Users depend on each type in the list, so add to it with care. */
class ExportsTest {
    private static final List<String> LIBRARIES =
            List.of("stream-core", "transforms", "sources", "sinks", "stats", "testing");
    private static final Pattern EXPORT_TO_ALL = Pattern.compile("exports ([\\w.]+);");

    private static List<Class<?>> exported;

    @BeforeAll
    static void findExportedTypes() throws IOException {
        List<String> packages = new ArrayList<>();
        for (String library : LIBRARIES) {
            String descriptor = Files.readString(Path.of("..", library, "src/main/java/module-info.java"));
            EXPORT_TO_ALL.matcher(descriptor).results().forEach(export -> packages.add(export.group(1)));
        }
        exported = ArchitectureTest.PRODUCT.stream()
                .filter(type -> packages.contains(type.getPackageName()))
                .<Class<?>>map(JavaClass::reflect)
                .filter(ExportsTest::isVisible)
                .toList();
    }

    @Test
    void theExportedTypesAreTheListedOnes() throws IOException {
        List<String> names = exported.stream().map(Class::getCanonicalName).toList();
        List<String> listed = Files.readAllLines(Path.of("src/test/resources/exported-types.txt"));

        assertThat(names.stream().filter(not(listed::contains)))
                .as("exported, but not listed")
                .isEmpty();
        assertThat(listed.stream().filter(not(names::contains)))
                .as("listed, but not exported")
                .isEmpty();
    }

    @Test
    void noExportedSignatureNamesAnInternalType() {
        assertThat(exported.stream().flatMap(ExportsTest::signatures).distinct())
                .filteredOn(signature -> signature.contains(".internal."))
                .isEmpty();
    }

    private static Stream<String> signatures(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(supertype -> type.toGenericString() + " extends " + supertype.getTypeName());
        return Stream.of(
                        supertypes,
                        visible(type.getDeclaredFields()).map(Field::toGenericString),
                        visible(type.getDeclaredConstructors()).map(Constructor::toGenericString),
                        visible(type.getDeclaredMethods()).map(Method::toGenericString))
                .flatMap(signatures -> signatures);
    }

    private static <M extends Member> Stream<M> visible(M[] members) {
        return Stream.of(members).filter(member -> isVisible(member.getModifiers()));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
