package io.dstream.sources.jdbc.internal;

import java.util.List;
import java.util.stream.Stream;

/** The databases whose own types and rules are known. JDBC's type codes say too little to read or write them exactly. */
public enum DatabaseProduct {
    /** PostgreSQL. */
    POSTGRESQL("org.postgresql:postgresql", "SET LOCAL TIME ZONE 'UTC'", "postgresql"),
    /** MySQL and MariaDB, with the driver of either. */
    MYSQL(
            "com.mysql:mysql-connector-j for jdbc:mysql:, or org.mariadb.jdbc:mariadb-java-client for jdbc:mariadb:",
            "SET time_zone = '+00:00'",
            "mysql",
            "mariadb"),
    /** SQLite. */
    SQLITE("org.xerial:sqlite-jdbc", "", "sqlite"),
    /** DuckDB. */
    DUCKDB("org.duckdb:duckdb_jdbc", "SET SESSION TimeZone = 'UTC'", "duckdb"),
    /** Any other, which gets standard JDBC. */
    OTHER("", "");

    /** The Maven coordinates of its driver, or nothing. */
    public final String driver;
    /** The statement that has it take days and hours in UTC, or nothing. */
    public final String useUtc;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> subprotocols;

    DatabaseProduct(String driver, String useUtc, String... subprotocols) {
        this.driver = driver;
        this.useUtc = useUtc;
        this.subprotocols = List.of(subprotocols);
    }

    public static DatabaseProduct of(String url) {
        String subprotocol = url.split("[:+]", 3)[1];
        return Stream.of(values())
                .filter(product -> product.subprotocols.contains(subprotocol))
                .findFirst()
                .orElse(OTHER);
    }
}
