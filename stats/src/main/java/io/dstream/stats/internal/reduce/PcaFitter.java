package io.dstream.stats.internal.reduce;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.linalg.IncrementalQr;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.replay.Scores;
import io.dstream.stats.model.FitException;
import io.dstream.stats.model.Pca;
import io.dstream.stats.model.PcaFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/** One fit of a {@link Pca} to an input with known columns. */
final class PcaFitter implements Fitter<PcaFit> {
    private final List<String> names;
    private final boolean scales;
    private final EarlierSteps earlier;
    private final CompleteCases complete = new CompleteCases();

    PcaFitter(List<String> names, boolean scales, EarlierSteps earlier) {
        this.earlier = earlier;
        this.names = names;
        this.scales = scales;
        VariableReader.ofColumns(names, earlier.schema()).forEach(reader -> complete.add(reader, ValueDomain.FINITE));
    }

    @Override
    public BitSet reads() {
        return complete.reads();
    }

    @Override
    public PcaFit fit(Dstream input, Run run) {
        int size = names.size();
        Covariates.requireRoom(size, MemoryBudget.of(run));
        IncrementalQr all = new IncrementalQr(size);
        try (RowCache cache = complete.cache(input, run)) {
            long jobBytes = 3L * Double.BYTES * size * (size + RowCache.STRIP_ROWS);
            cache.fold(size, 1, jobBytes, () -> new IncrementalQr(size), block -> block.moveTo(all));
        }
        if (complete.kept() < 2) {
            throw new FitException(
                    FitException.Reason.TOO_FEW_ROWS, "Too few rows: pca needs at least two complete ones.");
        }
        DMatrixRMaj root = all.centered();
        CommonOps_DDRM.divide(root, Math.sqrt((double) (complete.kept() - 1)));
        double[] divisors = divisors(root, all.means());
        CommonOps_DDRM.divideCols(root, divisors);
        List<Double> means = Loadings.boxed(all.means());
        List<PcaFit.Component> components = components(root);
        Scores scores = new Scores(
                earlier.preparationOf(reads()),
                names,
                means,
                components.stream().map(component -> score(component, divisors)).toList());
        return new PcaFit(
                names, means, Loadings.boxed(divisors), components, complete.kept(), complete.leftOut(), scores);
    }

    private static Scores.Score score(PcaFit.Component component, double[] divisors) {
        return new Scores.Score(
                component.name(),
                IntStream.range(0, divisors.length)
                        .mapToObj(column -> component.loadings().get(column) / divisors[column])
                        .toList());
    }

    private double[] divisors(DMatrixRMaj root, double[] means) {
        double[] deviations = new double[means.length];
        Arrays.setAll(deviations, column -> NormOps_DDRM.normF(CommonOps_DDRM.extractColumn(root, column, null)));
        List<String> constant = IntStream.range(0, means.length)
                .filter(column -> deviations[column] <= Loadings.CONSTANT_SHARE * Math.abs(means[column]))
                .mapToObj(names::get)
                .toList();
        if (constant.size() == names.size() || (scales && !constant.isEmpty())) {
            throw new FitException(
                    FitException.Reason.COLLINEAR,
                    "There is no variation in " + Messages.list(constant) + " to " + (scales ? "scale" : "analyze")
                            + ". Choose other columns.");
        }
        return Arrays.stream(deviations)
                .map(deviation -> scales ? deviation : 1)
                .toArray();
    }

    private List<PcaFit.Component> components(DMatrixRMaj root) {
        int size = names.size();
        SingularValueDecomposition_F64<DMatrixRMaj> svd = DecompositionFactory_DDRM.svd(size, size, false, true, true);
        if (MatrixFeatures_DDRM.hasUncountable(root) || !svd.decompose(root)) {
            throw new FitException(
                    FitException.Reason.NO_CONVERGENCE,
                    "No convergence: pca failed. Divide very large values by a power of ten.");
        }
        double[] deviations = svd.getSingularValues().clone();
        DMatrixRMaj directions = svd.getV(null, true);
        SingularOps_DDRM.descendingOrder(null, false, deviations, size, directions, true);
        // As shares of the first, the squares neither overflow nor vanish.
        double[] variances = Arrays.stream(deviations, 0, size)
                .map(deviation -> Math.pow(deviation / deviations[0], 2))
                .toArray();
        double total = Arrays.stream(variances).reduce(0, Double::sum);
        List<PcaFit.Component> components = new ArrayList<>();
        double explained = 0;
        for (int index = 0; index < Math.min(size, complete.kept()); index++) {
            explained += variances[index];
            double[] loadings = CommonOps_DDRM.extractRow(directions, index, null).data;
            components.add(new PcaFit.Component(
                    PcaOptions.componentName(index),
                    deviations[index],
                    variances[index] / total,
                    explained / total,
                    Loadings.boxed(Loadings.oriented(loadings))));
        }
        return List.copyOf(components);
    }
}
