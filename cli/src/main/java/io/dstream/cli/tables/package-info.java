/** The steps that sort, group, join, reshape and compare tables. */
@NullMarked
package io.dstream.cli.tables;

import org.jspecify.annotations.NullMarked;
