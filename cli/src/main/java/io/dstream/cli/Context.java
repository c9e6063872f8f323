package io.dstream.cli;

import io.dstream.Settings;

/** What the steps of one command line share. */
record Context(Console console, Settings settings) {}
