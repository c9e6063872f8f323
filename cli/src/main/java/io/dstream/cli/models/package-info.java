/** The steps that prepare features, fit models and draw charts. */
@NullMarked
package io.dstream.cli.models;

import org.jspecify.annotations.NullMarked;
