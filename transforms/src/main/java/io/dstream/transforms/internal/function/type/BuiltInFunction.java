package io.dstream.transforms.internal.function.type;

/** An entry in the registry of functions. */
public interface BuiltInFunction {
    Signature signature();
}
