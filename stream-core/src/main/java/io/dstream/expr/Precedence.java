package io.dstream.expr;

/** How tightly the parts of an expression bind, from the loosest. */
enum Precedence {
    OR,
    AND,
    NOT,
    COMPARISON,
    CONCAT,
    SUM,
    PRODUCT,
    SIGN,
    ATOM;

    Precedence tighter() {
        return switch (this) {
            case OR -> AND;
            case AND -> NOT;
            case NOT -> COMPARISON;
            case COMPARISON -> CONCAT;
            case CONCAT -> SUM;
            case SUM -> PRODUCT;
            case PRODUCT -> SIGN;
            case SIGN, ATOM -> ATOM;
        };
    }
}
