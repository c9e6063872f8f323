package io.dstream.cli.files;

import io.dstream.cli.syntax.Command;

/** A step whose operands are other tables, and so may be pipelines in brackets. */
public interface TakesTables extends Command {
    /** Returns those operands. */
    OtherTables others();
}
