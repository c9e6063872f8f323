package io.dstream.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** For the modules that are built after {@code ArchitectureTest} runs. */
class PackageCyclesTest {
    @Test
    void theCommandAndTheModelsHaveNone() {
        slices().matching("io.(**)")
                .should()
                .beFreeOfCycles()
                .check(new ClassFileImporter()
                        .withImportOption(location -> !location.contains("/test-classes/"))
                        .importPackages("io.dstream.cli", "io.dstream.stats"));
    }
}
