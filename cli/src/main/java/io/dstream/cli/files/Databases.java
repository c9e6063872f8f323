package io.dstream.cli.files;

import io.dstream.sources.jdbc.Database;
import java.util.logging.LogManager;

/** Databases as the command names them: by a URL, with the password in the environment. */
final class Databases {
    static final String PASSWORD_HELP = "The password is in DSTREAM_JDBC_PASSWORD or PGPASSWORD.";

    private Databases() {}

    /** PostgreSQL's own URLs count too, to be refused without being quoted as the name of a missing file. */
    static boolean isUrl(String name) {
        return name.startsWith("jdbc:") || name.startsWith("postgresql://") || name.startsWith("postgres://");
    }

    static Database at(String url) {
        // Drivers log a URL that they cannot read to stderr, with any password in it.
        LogManager.getLogManager().reset();
        Database database = Database.at(url);
        String password = System.getenv("DSTREAM_JDBC_PASSWORD");
        password = password == null && database.isPostgres() ? System.getenv("PGPASSWORD") : password;
        return password == null ? database : database.password(password);
    }
}
