package io.dstream.expr;

import java.nio.ByteBuffer;

/**
 * The arguments of one call of a {@link UserFunction}, counted from 0. None is null, and each has its declared type. It is
 * valid only during the call.
 */
public interface Arguments {
    /** Returns an argument that is declared as a float. */
    double getDouble(int index);

    /** Returns an argument that is declared as an integer that a long holds. */
    long getLong(int index);

    /** Returns an argument that is declared as a bool. */
    boolean getBoolean(int index);

    /** Returns an argument that is declared as a string. */
    String getString(int index);

    /** Returns a read-only view of a binary argument, or of the UTF-8 of a string, which saves making one. */
    ByteBuffer getBytes(int index);

    /** Returns an argument of any type boxed, as {@link io.dstream.Column#getObject} does. */
    Object getObject(int index);
}
