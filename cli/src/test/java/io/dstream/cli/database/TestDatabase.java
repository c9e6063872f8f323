package io.dstream.cli.database;

import io.dstream.ColumnBuffer;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.Jdbc;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** An empty database of some kind, which a test can reach both through dstream and without it. */
record TestDatabase(String url) {
    /** MYSQL is the driver of MySQL on the server of MariaDB. H2 stands for the databases that get standard JDBC. */
    enum Kind {
        POSTGRESQL,
        MARIADB,
        MYSQL,
        SQLITE,
        DUCKDB,
        H2
    }

    static TestDatabase empty(Kind kind, Path folder) throws IOException, InterruptedException, SQLException {
        String password = "&password=" + Postgres.PASSWORD;
        TestDatabase empty = new TestDatabase(
                switch (kind) {
                    case POSTGRESQL -> Postgres.url() + password;
                    case MARIADB -> "jdbc:mariadb" + MariaDb.address() + password;
                    case MYSQL -> "jdbc:mysql" + MariaDb.address() + password;
                    case SQLITE -> "jdbc:sqlite:" + folder.resolve("shop.db");
                    case DUCKDB -> "jdbc:duckdb:" + folder.resolve("shop.db");
                    case H2 -> "jdbc:h2:" + folder.resolve("shop") + ";DATABASE_TO_LOWER=TRUE";
                });
        empty.execute(
                switch (kind) {
                    case POSTGRESQL -> "drop schema public cascade; create schema public";
                    case MARIADB, MYSQL -> "drop database shop; create database shop";
                    case SQLITE, DUCKDB, H2 -> "select 1";
                });
        return empty;
    }

    Database database() {
        return Database.at(url);
    }

    Jdbc query(String sql) {
        return Jdbc.query(database(), sql);
    }

    /** Writes the table t with one value, in a column x. */
    void write(String type, String text) {
        ColumnBuffer value = ColumnBuffer.of(Type.parse(type));
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (type.equals("string")) {
            value.appendObject(text);
        } else if (!new ValueParser(value.type()).append(bytes, 0, bytes.length, value)) {
            throw new IllegalArgumentException(text);
        }
        DataFrame.builder().add("x", value.column()).build().into(JdbcSink.to(database(), "t"));
    }

    /** Runs statements, each of which ends at a semicolon and a space. */
    void execute(String statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String sql : statements.split("; ", -1)) {
                statement.execute(sql);
            }
        }
    }

    /** Returns the first column of a result as the database spells it, read without dstream. */
    List<String> texts(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> texts = new ArrayList<>();
            while (result.next()) {
                texts.add(result.getString(1));
            }
            return texts;
        }
    }
}
