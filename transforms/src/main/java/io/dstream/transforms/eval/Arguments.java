package io.dstream.transforms.eval;

import io.dstream.Type;
import java.util.List;

/** The arguments of one call, handed out with their types checked. */
record Arguments(String function, List<Operand> operands) {
    int size() {
        return operands.size();
    }

    Operand get(int index) {
        return operands.get(index);
    }

    Term number(int index) {
        return get(index).number(function);
    }

    /** Returns a number that is held as doubles. */
    Term floats(int index) {
        return Casts.toFloat(number(index));
    }

    /** Returns an integer that is held as signed longs. */
    Term integer(int index) {
        Term term = get(index).integer(function);
        return Types.isUint64(term.type()) ? Casts.exact(term, Type.INT64) : term;
    }

    Term text(int index) {
        return get(index).text(function);
    }

    /** Returns all the arguments in one type. */
    List<Term> alike() {
        return Coercion.toCommonType(function, operands);
    }
}
