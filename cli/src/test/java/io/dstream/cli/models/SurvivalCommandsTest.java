package io.dstream.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;

class SurvivalCommandsTest extends InFolder {
    /** In each site, one row of each kind dies among four at risk, so the estimate is 0 and the hazard 1/4 + 1/3. */
    @Test
    void coxGivesABaselineForEachStratum() {
        shell.write("a.csv", """
                site,from,to,died,x
                q,0,1,1,0
                q,0,1,1,1
                q,0,2,0,0
                q,0,2,0,1
                q,1,2,0,1
                p,0,3,1,0
                p,0,3,1,1
                p,0,4,0,0
                p,0,4,0,1
                """);
        String fit = "--quiet read a.csv then cox x --time to --event died --start from --strata site --baseline";

        assertPrints(
                fit + " then mutate 'hazard = round(cumulative_hazard, 4)' then select site time hazard",
                "site,time,hazard\np,3.0,0.5833\nq,1.0,0.5833\n");
        assertFails(fit + " --summary", "choose --baseline or --summary");
    }

    @Test
    void theHazardRatioFitsANarrowTerminal() {
        shell.write("a.csv", "days,died,dose\n3,1,0\n5,1,1\n5,0,0\n8,1,0\n9,0,1\n");

        String shown = shell.onTerminal("--quiet read a.csv then cox dose --time days --event died", 80);

        assertThat(shown.lines().findFirst().orElseThrow()).contains("p_value", "hazard_ratio");
    }

    @Test
    void causesCompeteAndGroupsAreCompared() {
        shell.write("a.csv", "t,fate,g\n1,relapse,a\n2,death,b\n3,,a\n4,relapse,b\n");

        assertPrints(
                "read a.csv then incidence --time t --event 'fate is not null' --cause fate then select fate time incidence",
                "fate,time,incidence\ndeath,2,0.25\nrelapse,1,0.25\nrelapse,4,0.75\n");
        assertPrints(
                "read a.csv then logrank --time t --event 't = 1' --by g then select g expected statistic",
                "g,expected,statistic\na,0.5,1.0\nb,0.5,1.0\n");
    }
}
