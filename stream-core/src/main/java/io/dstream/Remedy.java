package io.dstream;

import java.io.Serializable;

/**
 * An option that an error or a notice points to, as the command and as Java spell it.
 *
 * @param option the name of the option, such as {@code skip-footer}
 * @param flag what to type, such as {@code --skip-footer 1}
 * @param method what to call, such as {@code skipFooter(1)}
 */
public record Remedy(String option, String flag, String method) implements Serializable {
    /** Returns an option whose method has the same name in camel case. */
    public static Remedy of(String option) {
        StringBuilder name = new StringBuilder(option);
        for (int dash = name.indexOf("-"); dash >= 0; dash = name.indexOf("-", dash)) {
            name.deleteCharAt(dash).setCharAt(dash, Character.toUpperCase(name.charAt(dash)));
        }
        return of(option, name.append("()").toString());
    }

    /** Returns an option that Java sets by another call, such as {@code nullText()}. */
    public static Remedy of(String option, String method) {
        return new Remedy(option, "--".concat(option), method);
    }

    /** Returns this option with a value that both spell alike, such as {@code 1} or {@code N}. */
    public Remedy with(Object value) {
        return with(value, value);
    }

    /** Returns this option with a value, as typed after the flag and as passed to the method. */
    public Remedy with(Object typed, Object passed) {
        String call = method.endsWith("()") ? method.substring(0, method.length() - 1) + passed + ")" : method;
        return new Remedy(option, flag + " " + typed, call);
    }

    /** Returns the wording for Java. */
    @Override
    public String toString() {
        return method;
    }
}
