/**
 * Fits expressions to the types of their columns, and computes them a column at a time.
 *
 * <p>For users: {@code Evaluator}, in a step of their own. The other public types are internal.
 *
 * <p>The {@code Binder} turns an expression into a tree of {@code BoundExpr}s. Most are an {@code CallExpr} of a {@code
 * Kernel}, which is one loop over the rows of a chunk. It is all one package so that none of this need be public.
 * Start from:
 *
 * <ul>
 *   <li>{@code Binder}, {@code Operand}, {@code Coercion} and {@code Casts}, for names and types;
 *   <li>{@code EvalScope}, {@code KernelCall} and {@code ValueVector}, for buffers and guards while a chunk is computed;
 *   <li>{@code Arithmetic}, {@code ComparisonKernel}, {@code LogicalExpr} and {@code CaseExpr}, for operators;
 *   <li>{@code FunctionRegistry}, which lists a class for each family of functions;
 *   <li>{@code ElementwiseExpr} and {@code RecordExprs}, for what is inside lists and records;
 *   <li>{@code Aggregation} and {@code AggregateFunctions}, which lists an {@code Accumulator} for each aggregate.
 * </ul>
 */
@NullMarked
package io.dstream.transforms.eval;

import org.jspecify.annotations.NullMarked;
