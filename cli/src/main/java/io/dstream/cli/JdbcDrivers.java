package io.dstream.cli;

import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.logging.Logger;

/** Loads JDBC drivers from jars that are not on the class path. */
final class JdbcDrivers {
    private static final String SERVICE = "META-INF/services/java.sql.Driver";

    private JdbcDrivers() {}

    /** Registers the drivers in some jars, which may include the libraries that they need. */
    static void load(List<String> jars) {
        List<URL> urls = new ArrayList<>();
        boolean hasDriver = false;
        for (String name : jars) {
            try (JarFile jar = new JarFile(name)) {
                hasDriver |= jar.getEntry(SERVICE) != null;
                urls.add(Path.of(name).toUri().toURL());
            } catch (IOException failure) {
                throw new ResourceException("read the jar " + Messages.visible(name), failure);
            }
        }
        if (!hasDriver) {
            throw new ResourceException("There is no JDBC driver in " + Messages.list(jars)
                    + ". The jar of a driver has the file " + SERVICE + ".");
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), JdbcDrivers.class.getClassLoader());
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.getClass().getClassLoader() == loader) {
                    DriverManager.registerDriver(new Loaded(driver));
                }
            }
        } catch (SQLException | ServiceConfigurationError | LinkageError failure) {
            throw new ResourceException("Cannot load the driver in " + Messages.list(jars) + ": "
                    + Messages.visible(String.valueOf(failure.getMessage()))
                    + ". If it needs other jars, give each with --driver too.");
        }
    }

    /** {@link DriverManager} offers its callers only the drivers whose class they can load themselves. */
    private record Loaded(Driver driver) implements Driver {
        @Override
        public Connection connect(String url, Properties properties) throws SQLException {
            return driver.connect(url, properties);
        }

        @Override
        public boolean acceptsURL(String url) throws SQLException {
            return driver.acceptsURL(url);
        }

        @Override
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) throws SQLException {
            return driver.getPropertyInfo(url, properties);
        }

        @Override
        public int getMajorVersion() {
            return driver.getMajorVersion();
        }

        @Override
        public int getMinorVersion() {
            return driver.getMinorVersion();
        }

        @Override
        public boolean jdbcCompliant() {
            return driver.jdbcCompliant();
        }

        @Override
        public Logger getParentLogger() throws SQLFeatureNotSupportedException {
            return driver.getParentLogger();
        }
    }
}
