/** Formulas, encoders and models. */
@SuppressWarnings("requires-automatic")
module io.dstream.stats {
    requires transitive io.dstream.transforms;
    requires com.fasterxml.jackson.core;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.gamma;

    exports io.dstream.stats.encode;
    exports io.dstream.stats.features;
    exports io.dstream.stats.formula;
    exports io.dstream.stats.model;
}
