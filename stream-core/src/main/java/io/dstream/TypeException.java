package io.dstream;

import io.dstream.spi.Diagnostic;

/** A step cannot apply to the type of a column. Unlike other faults in a plan, it may come of a guessed type. */
public final class TypeException extends PlanException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public TypeException(String message) {
        this(Diagnostic.of(message));
    }

    /** Creates the failure with its column and remedies. */
    public TypeException(Diagnostic diagnostic) {
        super(
                diagnostic.kind() == null || diagnostic.kind() == Kind.INVALID_PLAN
                        ? diagnostic.as(Kind.WRONG_TYPE)
                        : diagnostic);
    }

    /** Creates a failure about a column, adding the reason for its type if the source gave one. */
    public TypeException(String message, Field field) {
        this(Diagnostic.of(message), field);
    }

    /** Does the same for a message that names an option. */
    public TypeException(Diagnostic message, Field field) {
        this(Diagnostic.of(message, field.remark().isEmpty() ? "" : "\n", field.inference.remark())
                .inColumn(field.name()));
    }
}
