package io.dstream.testing;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The command, the samples and the benchmarks are built after this module, so nothing here can depend on them. */
class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("io.dstream");

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage("io.dstream..")
                .layer("core")
                .definedBy(
                        "io.dstream",
                        "io.dstream.codec..",
                        "io.dstream.expr..",
                        "io.dstream.spill..",
                        "io.dstream.text..",
                        "io.dstream.time..",
                        "io.dstream.union..",
                        "io.dstream.work..")
                .layer("transforms")
                .definedBy("io.dstream.transforms..")
                .layer("sources")
                .definedBy("io.dstream.sources..")
                .layer("sinks")
                .definedBy("io.dstream.sinks..")
                .layer("testing")
                .definedBy("io.dstream.testing..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("transforms")
                .mayOnlyAccessLayers("core")
                .whereLayer("sources")
                .mayOnlyAccessLayers("core")
                .whereLayer("sinks")
                .mayOnlyAccessLayers("core", "sources")
                .whereLayer("testing")
                .mayNotBeAccessedByAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(LIBRARY);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(LIBRARY);
    }
}
