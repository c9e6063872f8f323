/**
 * For JUnit tests of pipelines, sources and steps: {@link io.dstream.testing.TableAssertions} compares tables,
 * {@link io.dstream.testing.EveryMode} runs a test in each {@link io.dstream.testing.Mode}, and
 * {@link io.dstream.testing.Contract} checks a source or a step of your own.
 */
@NullMarked
package io.dstream.testing;

import org.jspecify.annotations.NullMarked;
