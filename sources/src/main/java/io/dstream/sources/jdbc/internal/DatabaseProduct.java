package io.dstream.sources.jdbc.internal;

import io.dstream.sources.jdbc.Database;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The databases whose own types and rules are known. JDBC's type codes say too little to read or write them exactly. */
public enum DatabaseProduct {
    POSTGRESQL("org.postgresql:postgresql", "SET LOCAL TIME ZONE 'UTC'", "postgresql"),
    /** MySQL and MariaDB, with the driver of either. */
    MYSQL(
            "com.mysql:mysql-connector-j for jdbc:mysql:, or org.mariadb.jdbc:mariadb-java-client for jdbc:mariadb:",
            "SET time_zone = '+00:00'",
            "mysql",
            "mariadb"),
    SQLITE("org.xerial:sqlite-jdbc", "", "sqlite"),
    DUCKDB("org.duckdb:duckdb_jdbc", "SET SESSION TimeZone = 'UTC'", "duckdb"),
    /** Any other, which gets standard JDBC. */
    OTHER("", "");

    /** The Maven coordinates of its driver, or nothing. */
    public final String driver;
    /** The statement that has it take days and hours in UTC, or nothing. */
    private final String useUtc;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> subprotocols;

    DatabaseProduct(String driver, String useUtc, String... subprotocols) {
        this.driver = driver;
        this.useUtc = useUtc;
        this.subprotocols = List.of(subprotocols);
    }

    public static DatabaseProduct of(Database database) {
        return Stream.of(values())
                .filter(product -> product.subprotocols.contains(database.subprotocol()))
                .findFirst()
                .orElse(OTHER);
    }

    /** Has a transaction take days and hours in UTC, rather than in the zone of this machine or of the server. */
    public void useUtc(Connection connection) throws SQLException {
        if (!useUtc.isEmpty()) {
            Connections.execute(connection, useUtc);
        }
    }

    /** Returns the file that the rest of a URL names, after its subprotocol, unless the database is in memory or elsewhere. */
    public Optional<Path> file(String address) {
        String name = switch (this) {
            case SQLITE -> sqliteFile(address);
            case DUCKDB -> duckDbFile(address.replaceFirst("(?s)[?;].*", ""));
            default -> "";
        };
        return name.isEmpty() || name.startsWith(":") || name.contains("\0")
                ? Optional.empty()
                : Optional.of(Path.of(name));
    }

    private static String sqliteFile(String address) {
        if (!address.startsWith("file:")) {
            return address.replaceFirst("(?s)\\?.*", "");
        }
        String path = address.replaceAll("(?s)^file:(//[^/]*)?|[?#].*", "");
        // SQLite leaves a plus sign, and a percent sign that starts no escape, as they are.
        String escaped = path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return address.matches(".*[?&](mode=memory|vfs=memdb)\\b.*")
                ? ""
                : URLDecoder.decode(escaped, StandardCharsets.UTF_8);
    }

    private static String duckDbFile(String address) {
        String path = address.replaceFirst("^file:(//[^/]*)?(?=/)", "");
        // A word and a colon name an extension or a remote store.
        return path.matches("\\w{2,}:.*")
                ? ""
                : path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    }
}
