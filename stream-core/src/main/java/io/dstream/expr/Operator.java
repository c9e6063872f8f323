package io.dstream.expr;

/** What may stand between two operands. */
public enum Operator {
    OR("or", Precedence.OR),
    AND("and", Precedence.AND),
    EQUAL("=", Precedence.COMPARISON),
    NOT_EQUAL("!=", Precedence.COMPARISON),
    LESS("<", Precedence.COMPARISON),
    LESS_OR_EQUAL("<=", Precedence.COMPARISON),
    GREATER(">", Precedence.COMPARISON),
    GREATER_OR_EQUAL(">=", Precedence.COMPARISON),
    ADD("+", Precedence.SUM),
    SUBTRACT("-", Precedence.SUM),
    MULTIPLY("*", Precedence.PRODUCT),
    DIVIDE("/", Precedence.PRODUCT),
    FLOOR_DIVIDE("//", Precedence.PRODUCT),
    MODULO("%", Precedence.PRODUCT),
    CONCAT("||", Precedence.CONCAT);

    private final String symbol;
    private final Precedence precedence;

    Operator(String symbol, Precedence precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    /** Returns the operator as it is written. */
    public String symbol() {
        return symbol;
    }

    /** Tells whether this is one of the six comparisons. */
    public boolean isComparison() {
        return precedence == Precedence.COMPARISON;
    }

    Precedence precedence() {
        return precedence;
    }
}
