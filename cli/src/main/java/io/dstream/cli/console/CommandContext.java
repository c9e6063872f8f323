package io.dstream.cli.console;

import io.dstream.Settings;

/** What the steps of one command line share. */
public record CommandContext(Console console, Settings settings) {}
