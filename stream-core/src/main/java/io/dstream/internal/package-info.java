/** What joins the vocabulary to the internal packages: access to its hidden members, and what those hold. */
@NullMarked
package io.dstream.internal;

import org.jspecify.annotations.NullMarked;
