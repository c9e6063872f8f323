package io.dstream;

/** A step cannot apply to the type of a column. Unlike other faults in a plan, it may come of a guessed type. */
public final class TypeException extends PlanException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public TypeException(String message) {
        super(message);
    }

    /** Creates a failure about a column, adding the reason for its type if the source gave one. */
    public TypeException(String message, Field field) {
        super(field.remark().isEmpty() ? message : message + "\n" + field.remark());
    }
}
