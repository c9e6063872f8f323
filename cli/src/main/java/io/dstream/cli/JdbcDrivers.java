package io.dstream.cli;

import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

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
                    DriverManager.registerDriver(visibleHere(driver));
                }
            }
        } catch (SQLException | ServiceConfigurationError | LinkageError failure) {
            throw new ResourceException("Cannot load the driver in " + Messages.list(jars) + ": "
                    + Messages.visible(String.valueOf(failure.getMessage()))
                    + ". If it needs other jars, give each with --driver too.");
        }
    }

    /** {@link DriverManager} offers its callers only the drivers whose class they can load themselves. */
    private static Driver visibleHere(Driver driver) {
        return (Driver) Proxy.newProxyInstance(
                JdbcDrivers.class.getClassLoader(), new Class<?>[] {Driver.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(driver, arguments);
                    } catch (InvocationTargetException failure) {
                        throw Objects.requireNonNull(failure.getCause());
                    }
                });
    }
}
