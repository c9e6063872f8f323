package io.dstream.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import org.junit.jupiter.api.Test;

class ModelCommandsTest extends InFolder {
    private static final String COUNTS = "y,g,hours\n2,a,1\n4,a,1\n3,b,1\n9,b,2\n,b,1\n";

    @Test
    void aSavedModelPredictsForNewRows() {
        shell.write("old.csv", COUNTS);
        shell.write("new.csv", "g,hours\nb,10\na,10\n");
        String model = "'" + shell.path("model.json") + "'";

        Shell.Result fit = shell.run("read old.csv then glm 'y ~ g' --family poisson --offset 'log(hours)' --save "
                + model + " then select term");

        assertThat(fit.out()).isEqualTo("term\n(Intercept)\ng[b]\n");
        assertThat(fit.err()).contains("leaves out 1 row", "Fitted to 4 rows. The deviance is");
        assertPrints(
                "read new.csv then predict " + model + " --name p then mutate 'p = round(p, 6)' then select p",
                "p\n40.0\n30.0\n");
    }

    @Test
    void neitherAFailedFitNorExplainTouchesTheSavedModel() {
        shell.write("old.csv", COUNTS);
        shell.write("model.json", "old");
        String save = " --save '" + shell.path("model.json") + "'";

        assertFails("--quiet read old.csv then glm 'y ~ hours + I(2 * hours)'" + save, "Collinear terms");
        assertThat(shell.run("--explain read old.csv then glm 'y ~ g'" + save).out())
                .contains("glm y ~ g");
        assertThat(shell.path("model.json")).hasContent("old");
    }

    @Test
    void stepsThatReadTwiceTakeStdinWithDeclaredTypes() {
        String read = "read - --type g=string --type x=int64 then ";

        assertThat(shell.run(read + "design '~ g - 1'", "g,x\nb,1\na,3\n").out())
                .isEqualTo("g[a],g[b]\n0.0,1.0\n1.0,0.0\n");
        assertThat(shell.run(read + "pca x --scores 1 then mutate 'pc1 = round(pc1, 9)'", "g,x\nb,1\na,3\n")
                        .out())
                .isEqualTo("g,x,pc1\nb,1,-1.0\na,3,1.0\n");
    }

    @Test
    void missingOrWrongOptionsAreNamed() {
        shell.write("a.csv", COUNTS);

        assertFails("read a.csv then glm 'y ~ g' --family logistic", "gaussian, binomial, poisson, gamma");
        assertFails("read a.csv then glm 'y ~ g' --weights hour", "Did you mean \"hours\"");
        assertFails("read a.csv then cox g --time y", "needs --event COL");
        assertFails("read a.csv then pca y --scores 2", "from 1 to 1");
    }
}
