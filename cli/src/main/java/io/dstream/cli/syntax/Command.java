package io.dstream.cli.syntax;

/**
 * A step as it is typed. Its class declares its arguments as fields, which have their values once they are parsed.
 *
 * <p>As a class, this type would make the JVM load every step, to verify the methods that return one by name.
 */
public interface Command {
    /** Returns its name, help, options and operands. */
    Syntax syntax();
}
