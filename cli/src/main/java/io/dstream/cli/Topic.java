package io.dstream.cli;

import java.util.List;

/** Steps that the help lists under one title. */
abstract class Topic {
    final String title;
    final List<String> names;

    Topic(String title, List<String> names) {
        this.title = title;
        this.names = names;
    }

    /** Returns the step for one of the names. */
    abstract Command create(String name);
}
