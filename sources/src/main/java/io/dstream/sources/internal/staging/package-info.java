/**
 * Makes an output whole or absent, by drafting it in a hidden folder and renaming it.
 *
 * <p>An output for another file system is drafted locally, so that writers need to know only one kind of file. Only the
 * command clears drafts in a shutdown hook.
 */
@NullMarked
package io.dstream.sources.internal.staging;

import org.jspecify.annotations.NullMarked;
