/** For JUnit tests of pipelines, sources and steps: assertions, a runner of many modes, and the stream contract. */
@NullMarked
package io.dstream.testing;

import org.jspecify.annotations.NullMarked;
