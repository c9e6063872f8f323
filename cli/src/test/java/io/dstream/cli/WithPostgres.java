package io.dstream.cli;

import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that have an empty database. */
abstract class WithPostgres extends InFolder {
    String url;
    Database database;

    @BeforeEach
    void emptyDatabase() throws Exception {
        url = Postgres.url();
        database = Database.at(url).password(Postgres.PASSWORD);
        execute("drop schema public cascade; create schema public");
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "ada", Postgres.PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the first column of a result as the server spells it, read without dstream. */
    List<String> texts(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "ada", Postgres.PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> texts = new ArrayList<>();
            while (result.next()) {
                texts.add(result.getString(1));
            }
            return texts;
        }
    }

    Jdbc query(String sql) {
        return Jdbc.query(database, sql);
    }
}
