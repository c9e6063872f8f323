package io.dstream.cli.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AssertCommandTest extends InFolder {
    @BeforeEach
    void writeTables() {
        shell.write("orders.csv", "id,shop,qty\n1,a,4\n2,x,-1\n2,a,6\n");
        shell.write("shops.csv", "name,open\na,true\nx,false\n");
    }

    @Test
    void aFailureIsReportedWithStatusOneAndNoFileAppears() {
        Shell.Result result =
                shell.run("read orders.csv then tee copy.parquet then assert 'qty >= 0' --unique id --unique id,shop"
                        + " --in [ read shops.csv then filter open ] --on shop --right-on name then write out.csv");

        assertThat(result).isEqualTo(new Shell.Result(1, "", """
                dstream: 3 checks failed.
                qty >= 0: fails in 1 of 3 rows
                  row 2: qty = "-1"
                unique id: fails in 1 of 3 rows
                  row 3: id = "2"
                shop present in shops.csv: fails in 1 of 3 rows
                  row 2: shop = "x"
                """));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("orders.csv", "shops.csv");
    }

    @Test
    void rowsThatPassReachEveryOutput() {
        assertPrints(
                "read orders.csv then assert 'qty > -2' --in shops.csv --on shop --right-on name"
                        + " --in orders.csv --on id --right-on id then tee copy.tsv then count",
                "rows\n3\n");
        assertThat(folder.resolve("copy.tsv")).hasContent("id\tshop\tqty\n1\ta\t4\n2\tx\t-1\n2\ta\t6\n");
    }

    @Test
    void misuseHasStatusTwo() {
        assertFails("read orders.csv then assert", "needs a condition");
        assertFails("read orders.csv then assert --in shops.csv", "Each --in needs its --on");
        assertFails("read orders.csv then assert --uniq id", "--unique");
        assertFails("read orders.csv then assert 'qtty > 0'", "Did you mean \"qty\"");
    }
}
