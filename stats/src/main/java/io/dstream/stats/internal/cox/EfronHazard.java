package io.dstream.stats.internal.cox;

import io.dstream.internal.exec.MemoryBudget;

/**
 * A pass that keeps the risk set, and works out the hazard at each time that has events. By Efron's rule, each of the tied
 * events meets the survivors and a falling share of all that are tied.
 */
abstract class EfronHazard implements CoxRow.Visitor {
    private final RiskBands atRisk;
    private long ties;

    /** The weight of the tied events. */
    double tiedWeight;

    /** The hazard that a survivor meets, and that one of the tied does, at the reference of the risks. */
    double ofSurvivors;

    double ofTied;

    /** The same, with each event's part multiplied by the survivors' share of its risk. */
    double ofSurvivorsByShare;

    double ofTiedByShare;

    /** The weighted sum of the logarithms of the risks that the events meet. */
    double logRisks;

    EfronHazard(CoxRows rows) {
        atRisk = new RiskBands(rows.design.size(), rows.hasStarts(), MemoryBudget.of(rows.run));
    }

    /** Takes a time that has events, once the fields are set for it. */
    abstract void atEvents(RiskBand risks);

    @Override
    public void add(CoxRow row) {
        if (row.kind == CoxRow.LEAVING) {
            atRisk.remove(row);
            return;
        }
        atRisk.add(row);
        if (row.kind == CoxRow.EVENT) {
            ties++;
            tiedWeight += row.weight;
        }
    }

    @Override
    public final void endTime() {
        if (ties == 0) {
            return;
        }
        RiskBand risks = atRisk.total();
        double weight = tiedWeight / (double) ties;
        ofSurvivors = ofTied = ofSurvivorsByShare = ofTiedByShare = logRisks = 0;
        for (long left = ties; left > 0; left--) {
            double share = (double) left / (double) ties;
            double risk = risks.survivors.risk + share * risks.tied.risk;
            double hazard = weight / risk;
            double survivorsShare = risks.survivors.risk / risk;
            logRisks += weight * Math.log(risk);
            ofSurvivors += hazard;
            ofTied += share * hazard;
            ofSurvivorsByShare += hazard * survivorsShare;
            ofTiedByShare += share * hazard * survivorsShare;
        }
        atEvents(risks);
        atRisk.endTime();
        ties = 0;
        tiedWeight = 0;
    }

    @Override
    public void endStratum() {
        atRisk.endStratum();
    }
}
