/** Pipelines, their steps and expressions, and the comparison of tables. */
@SuppressWarnings("module") // The modules that share its internals are built after it.
module io.dstream.transforms {
    requires transitive io.dstream.core;

    exports io.dstream.transforms;
    exports io.dstream.transforms.asof;
    exports io.dstream.transforms.check;
    exports io.dstream.transforms.compare;
    exports io.dstream.transforms.eval;
    exports io.dstream.transforms.join;
    exports io.dstream.transforms.lockstep;
    exports io.dstream.transforms.partition;
    exports io.dstream.transforms.reshape;
    exports io.dstream.transforms.segment;
    exports io.dstream.transforms.step;
    exports io.dstream.transforms.window;
    exports io.dstream.transforms.internal.operator to
            io.dstream.stats;
    exports io.dstream.transforms.internal.operator.learn to
            io.dstream.stats;
    exports io.dstream.transforms.internal.operator.sort to
            io.dstream.stats;
    exports io.dstream.transforms.internal.plan.lineage to
            io.dstream.stats;
}
