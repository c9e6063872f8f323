package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFileTest extends InFolder {
    @BeforeEach
    void writeSchema() {
        shell.write("s.csv", "name,type\nid,string\nqty,float32\n");
    }

    @Test
    void textTakesItsTypesInAnyOrderOfColumns() {
        shell.write("a.csv", "qty,id\n4,7\n");
        shell.write("bare.csv", "7,4\n");

        assertPrints("read a.csv --schema s.csv then schema", "name,type\nqty,float32\nid,string\n");
        assertPrints("read a.csv --schema s.csv --source-column file then select qty", "qty\n4.0\n");
        assertPrints("read bare.csv --no-header --schema s.csv", "id,qty\n7,4.0\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"count", "select id", "filter false"})
    void aBadValueFailsThoughNoStepReadsIt(String step) {
        shell.write("a.csv", "id,qty\n1,oops\n");
        shell.write("a.txt", "{\"id\": \"1\", \"qty\": \"oops\"}\n");

        assertFails("read a.csv --schema s.csv then " + step, "oops", "line 2");
        assertFails("read a.txt --format jsonl --schema s.csv then " + step, "oops", "line 1");
    }

    @Test
    void eachFileMustHaveJustThoseColumns() {
        shell.write("a.csv", "id,qty\n1,4\n");
        shell.write("b.csv", "id,amount\n1,4\n");
        shell.write("c.csv", "id,qty,\n1,4,x\n");
        shell.write("d.csv", "id,qty,\n1,4,\n");
        shell.write("a.txt", "{\"id\": \"1\"}\n{\"id\": \"2\", \"note\": 1}\n");

        assertFails(
                "read a.csv b.csv --schema s.csv then count", "b.csv", "Missing: qty.", "Not in the schema: amount.");
        assertFails("read c.csv --schema s.csv then count", "Not in the schema");
        assertPrints("read d.csv --schema s.csv then count", "rows\n1\n");
        assertFails("read a.txt --format jsonl --schema s.csv then count", "line 2", "\"note\" is not in the schema");
    }

    @Test
    void storedTypesMustBeThoseOfTheSchema() {
        shell.write("a.csv", "id,qty\nx,4\n");
        assertPrints("read a.csv then tee whole.parquet then convert qty=float32 then write float.parquet", "");

        assertPrints("read float.parquet --schema s.csv then count", "rows\n1\n");
        assertFails("read whole.parquet --schema s.csv then count", "\"qty\" is int64, but the schema has float32");
    }

    @Test
    void theKeysOfPartitionsAreAmongTheColumns() throws IOException {
        Files.createDirectories(shell.path("t.csv/id=x"));
        shell.write("t.csv/id=x/1.csv", "qty\n4\n");

        assertPrints("read t.csv --schema s.csv", "qty,id\n4.0,x\n");
        shell.write("t.csv/id=x/2.csv", "qty\noops\n");
        assertFails("read t.csv --schema s.csv then count", "oops");
    }

    @Test
    void whatSchemaWritesReadsBackForAnyNameAndType() {
        shell.write("a.csv", "NA,2026,\"a, b\",t,l\n1,2.5,x,2026-01-01T00:00:00.123456789,[1]\n");
        String typed = "read a.csv --header --type 't=timestamp(ns)' --type 'l=list<int8>' --type '2026=decimal(5,1)'";
        assertPrints(typed + " then tee a.parquet then schema then write own.csv", "");

        assertThat(shell.run("read a.csv --header --schema own.csv")).isEqualTo(shell.run(typed));
        assertPrints("read a.parquet --schema own.csv then count", "rows\n1\n");
    }

    @Test
    void aFileThatIsNoSchemaIsNamed() {
        shell.write("a.csv", "id,qty\n1,4\n");
        shell.write("odd.csv", "name,type\nid,intt\n");

        assertFails("read a.csv --schema a.csv", "a.csv is not a schema");
        assertFails("read a.csv --schema odd.csv", "odd.csv is not a schema", "intt");
        assertFails("read a.csv --schema s.csv then tee s.csv then count then write n.csv", "would replace the input");
    }
}
