package io.dstream.cli.database;

import io.dstream.cli.fixture.InFolder;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.Jdbc;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that have an empty database. */
abstract class WithPostgres extends InFolder {
    String url;
    Database database;
    TestDatabase postgres;

    @BeforeEach
    void emptyDatabase() throws Exception {
        url = Postgres.url();
        database = Database.at(url).password(Postgres.PASSWORD);
        postgres = TestDatabase.empty(TestDatabase.Kind.POSTGRESQL, folder);
    }

    void execute(String sql) throws SQLException {
        postgres.execute(sql);
    }

    List<String> texts(String sql) throws SQLException {
        return postgres.texts(sql);
    }

    Jdbc query(String sql) {
        return Jdbc.query(database, sql);
    }
}
