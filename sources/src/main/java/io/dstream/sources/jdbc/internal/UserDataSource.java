package io.dstream.sources.jdbc.internal;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A user's source of connections, which is asked only when it is used what they lead to. */
public final class UserDataSource {
    private final DataSource connections;
    private volatile @Nullable Identity identity;

    /**
     * What a connection says of its database.
     *
     * @param subprotocol that of its product, whatever the URL has, since a driver that traces or routes has its own
     * @param url its URL, or nothing
     */
    public record Identity(String subprotocol, String url) {}

    public UserDataSource(DataSource connections) {
        this.connections = connections;
    }

    public Identity identity() throws SQLException {
        Identity known = identity;
        if (known == null) {
            try (Connection connection = connections.getConnection()) {
                DatabaseMetaData about = connection.getMetaData();
                known = new Identity(
                        about.getDatabaseProductName().toLowerCase(Locale.ROOT),
                        Objects.requireNonNullElse(about.getURL(), ""));
            }
            identity = known;
        }
        return known;
    }

    /** Returns a connection on which nothing is committed by itself, and which goes back as it came when it is closed. */
    public Connection borrow(DatabaseProduct product) throws SQLException {
        Connection connection = connections.getConnection();
        try {
            Connection borrowed = BorrowedConnection.of(connection, product);
            borrowed.setAutoCommit(false);
            return borrowed;
        } catch (SQLException | RuntimeException failure) {
            connection.close();
            throw failure;
        }
    }
}
