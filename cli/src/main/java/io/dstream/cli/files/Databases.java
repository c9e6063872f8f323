package io.dstream.cli.files;

import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.DatabaseProduct;
import io.dstream.sources.jdbc.internal.Passwords;
import java.util.logging.LogManager;
import java.util.regex.Pattern;

/** Databases as the command names them: by a URL, with the password in the environment. */
public final class Databases {
    /** Says where the password goes. */
    public static final String PASSWORD_HELP = "The password is in DSTREAM_JDBC_PASSWORD or PGPASSWORD.";

    private Databases() {}

    /** Near misses count too, to be refused without being quoted or taken as the name of a file. */
    static boolean isUrl(String name) {
        return (name.contains(":") || name.contains("="))
                && (Addresses.DATABASE.matcher(name).lookingAt() || isAddressWithPassword(name));
    }

    /** Tells whether a word is an address of any kind with a password in it, as against an expression or a query. */
    public static boolean isAddressWithPassword(String word) {
        String unquoted = word.strip().replaceFirst("^(['\"])([^'\"]*)\\1$", "$2");
        return Addresses.ANY.matcher(unquoted).lookingAt()
                && !Passwords.hide(unquoted).equals(unquoted);
    }

    static Database at(String url) {
        // Drivers log a URL that they cannot read to stderr, with any password in it.
        LogManager.getLogManager().reset();
        Database database = Database.at(url);
        String password = System.getenv("DSTREAM_JDBC_PASSWORD");
        password = password == null && DatabaseProduct.of(database) == DatabaseProduct.POSTGRESQL
                ? System.getenv("PGPASSWORD")
                : password;
        return password == null ? database : database.password(password);
    }

    /** A class of their own, so that most runs do not compile them. */
    private static final class Addresses {
        static final Pattern DATABASE = Pattern.compile("(?i)\\s*jdbc:"
                + "|(postgres|postgresql|mysql|mariadb|sqlite3?|duckdb|mssql|sqlserver|oracle)(\\+\\w+)?:/"
                + "|\\w*(password|pwd)=[^/]*$");

        static final Pattern ANY = Pattern.compile("(?i)"
                // A URL, perhaps after the name of an option or a variable.
                + "([\\w-]+=)?(jdbc[:/;]|[\\w+.:-]*:/|[\\w+:]+//[^/]*@)"
                // user:password@host:port
                + "|\\w[\\w.-]*:\\S+@[\\w.-]+[:/(]"
                // host/database?password=p
                + "|[\\w./:-]+\\?\\w+="
                // host=h password=p
                + "|(?=.*\\b(host|hostaddr|port|dbname|user) *=)\\w+ *= *('[^']*'|\\S*[^\\s,']) +\\w+ *="
                // Data Source=h;Password=p
                + "|\\w+( \\w+)? *=[^;']*;");
    }
}
