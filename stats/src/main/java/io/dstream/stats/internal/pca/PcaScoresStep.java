package io.dstream.stats.internal.pca;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.design.ComputedColumnsStage;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.model.PcaFit;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.Arrays;

/** Appends the scores of rows on the first components of a fit. */
public record PcaScoresStep(PcaFit fit, int count) implements Step {
    public PcaScoresStep {
        requireCount(count, fit.components().size());
    }

    static String componentName(int index) {
        return "pc" + (index + 1);
    }

    /** Returns the columns of an input followed by so many scores. */
    static Projection output(Schema input, int count) {
        Projection.Builder output = Projection.from(input);
        for (int index = 0; index < count; index++) {
            output.add(new Field(componentName(index), Type.FLOAT64));
        }
        return output.build();
    }

    static void requireCount(int count, int components) {
        if (count < 1 || count > components) {
            throw new PlanException("The number of scores must be from 1 to " + components + ", not " + count + ".");
        }
    }

    @Override
    public Stage plan(Schema input) {
        return new ComputedColumnsStage(
                output(input, count), () -> VariableReader.ofColumns(fit.columns(), input), () -> this::score);
    }

    private void score(int component, double[][] variables, int rows, double[] out) {
        Arrays.fill(out, 0, rows, 0);
        for (int column = 0; column < variables.length; column++) {
            double[] values = variables[column];
            double mean = fit.means().get(column);
            double weight = fit.components().get(component).loadings().get(column)
                    / fit.scales().get(column);
            for (int row = 0; row < rows; row++) {
                out[row] += weight * (values[row] - mean);
            }
        }
    }

    @Override
    public String describe() {
        return "score " + Messages.count(count, "principal component") + " of " + String.join(", ", fit.columns());
    }
}
