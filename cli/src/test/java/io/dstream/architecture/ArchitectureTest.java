package io.dstream.architecture;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** This lies in the command's module, which is the first to see all the libraries. */
class ArchitectureTest {
    private static final int MOST_FILES = 27;

    /** The root package is the whole vocabulary, and users import it by name. */
    private static final int MOST_FILES_IN_ROOT = 50;

    private static final String TESTS = ArchitectureTest.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .getPath();

    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.asURI().toString().contains(TESTS))
            .importPackages("io.dstream");

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage("io.dstream..")
                .layer("core")
                .definedBy("io.dstream", "io.dstream.expr..", "io.dstream.spi..", "io.dstream.internal..")
                .layer("transforms")
                .definedBy("io.dstream.transforms..")
                .layer("sources")
                .definedBy("io.dstream.sources..")
                .layer("sinks")
                .definedBy("io.dstream.sinks..", "io.dstream.formats..")
                .layer("stats")
                .definedBy("io.dstream.stats..")
                .layer("testing")
                .definedBy("io.dstream.testing..")
                .layer("cli")
                .definedBy("io.dstream.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("transforms")
                .mayOnlyAccessLayers("core")
                .whereLayer("sources")
                .mayOnlyAccessLayers("core")
                .whereLayer("sinks")
                .mayOnlyAccessLayers("core", "sources")
                .whereLayer("stats")
                .mayOnlyAccessLayers("core", "transforms")
                .whereLayer("testing")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    /** An exported package is left out, since it is the facade of internal ones that use its types. */
    @Test
    void internalPackagesHaveNoCycles() {
        slices().matching("io.(**)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT.that(JavaClass.Predicates.resideInAnyPackage("..internal..", "io.dstream.cli..")));
    }

    @Test
    void noPackageIsCrowded() {
        Map<String, Long> files = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(groupingBy(JavaClass::getPackageName, counting()));

        assertThat(files.entrySet())
                .filteredOn(each ->
                        each.getValue() > (each.getKey().equals("io.dstream") ? MOST_FILES_IN_ROOT : MOST_FILES))
                .isEmpty();
    }
}
