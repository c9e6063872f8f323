# Makes the files survival-*.csv in this folder, after reference.R has made trial.csv.
#
#   Rscript survival.R FOLDER
#
# FOLDER holds penguins.csv (Palmer penguins: Gorman, Williams and Fraser), whose measurements stand in for times.
# The committed values are from R 4.5.3 with survival 3.8.12.
library(survival)
invisible(Sys.setlocale("LC_COLLATE", "C"))
real <- commandArgs(trailingOnly = TRUE)[1]

save_table <- function(table, name) {
  for (column in names(table)) {
    if (is.double(table[[column]])) table[[column]] <- signif(table[[column]], 12)
  }
  write.csv(table, paste0("survival-", name, ".csv"), row.names = FALSE, na = "")
}

tables <- list(trial = read.csv("trial.csv"), penguins = read.csv(file.path(real, "penguins.csv")))
added <- function(wrapper, text) if (!is.na(text)) paste0(" + ", wrapper, "(", text, ")")

fits <- coefficients <- baselines <- NULL
fit_cox <- function(model, data, formula, time, event, start = NA, strata = NA, weights = NA, cluster = NA,
                    robust = FALSE, baseline = FALSE) {
  table <- tables[[data]]
  outcome <- paste(na.omit(c(start, time, event)), collapse = ", ")
  groups <- if (!is.na(cluster)) table[[cluster]] else if (robust) seq_len(nrow(table))
  fit <- do.call(coxph, list(
    as.formula(paste0("Surv(", outcome, ") ", formula, added("strata", strata))), table, ties = "efron",
    weights = if (!is.na(weights)) table[[weights]], cluster = groups, robust = !is.null(groups), model = TRUE,
    control = coxph.control(eps = 1e-11, toler.chol = 1e-13)))
  fits <<- rbind(fits, data.frame(
    model, data, formula, time, event, start, strata, weights, cluster, robust, rows = fit$n, events = fit$nevent,
    log_likelihood = fit$loglik[2], null_log_likelihood = fit$loglik[1], aic = AIC(fit),
    concordance = fit$concordance[["concordance"]]))
  coefficients <<- rbind(coefficients, data.frame(
    model, estimate = coef(fit), std_error = sqrt(diag(vcov(fit))), width = apply(confint(fit), 1, diff)))
  if (baseline) {
    hazard <- basehaz(fit, centered = FALSE)
    stratum <- if (is.na(strata)) rep(1, nrow(hazard)) else hazard$strata
    rises <- ave(hazard$hazard, stratum, FUN = function(sums) diff(c(0, sums))) > 0
    baselines <<- rbind(baselines, data.frame(model, time = hazard$time, cumulative_hazard = hazard$hazard)[rises, ])
  }
}

fit_cox("strata", "trial", "~ arm + age", "weeks", "died", strata = "site", weights = "weight", baseline = TRUE)
fit_cox("many strata", "trial", "~ age + log(marker)", "exact", "died", strata = "year,site", robust = TRUE)
fit_cox("late entry", "trial", "~ arm + age + offset(log(exposure))", "weeks", "died", "weeks - trials", robust = TRUE)
fit_cox("everything", "trial", "~ age + marker", "weeks", "died", "weeks - trials", "site", "weight", "year")
fit_cox("clusters", "trial", "~ year + I(year^2)", "weeks", "died", cluster = "trials")
fit_cox("mass", "penguins", "~ sex + bill_depth_mm", "body_mass_g", "year > 2007", strata = "species", robust = TRUE)
fit_cox("flippers", "penguins", "~ species + bill_depth_mm", "flipper_length_mm", "year > 2007", "body_mass_g / 32",
        cluster = "island", baseline = TRUE)
save_table(fits, "cox")
save_table(coefficients, "coefficients")
save_table(baselines, "baselines")

log_rank <- function(data, time, event, by, strata = NA) {
  formula <- paste0("Surv(", time, ", ", event, ") ~ ", gsub(",", " + ", by), added("strata", strata))
  test <- survdiff(as.formula(formula), tables[[data]])
  data.frame(data, time, event, by, strata, statistic = test$chisq, df = length(test$n) - 1, p_value = test$pvalue,
             first_rows = test$n[[1]], first_observed = sum(as.matrix(test$obs)[1, ]),
             first_expected = sum(as.matrix(test$exp)[1, ]))
}
save_table(rbind(
  log_rank("trial", "weeks", "died", "arm"), log_rank("trial", "exact", "died", "site,arm"),
  log_rank("trial", "weeks", "died", "arm", "site,weight"), log_rank("penguins", "body_mass_g", "year > 2007", "island")), "logrank")

incidence <- function(group, time, cause) {
  do.call(rbind, lapply(sort(unique(group)), function(key) {
    fit <- survfit(Surv(time, factor(cause)) ~ 1, subset = group == key)
    do.call(rbind, lapply(seq_along(fit$states)[-1], function(state) {
      rows <- data.frame(
        key, cause = as.integer(fit$states[state]), time = fit$time, at_risk = fit$n.risk[, 1],
        events = fit$n.event[, state], incidence = fit$pstate[, state], std_error = fit$std.err[, state],
        lower = fit$lower[, state], upper = fit$upper[, state])
      rows[rows$events > 0, ]
    }))
  }))
}
save_table(with(tables$trial, incidence(site, weeks, died * (1 + year %% 3))), "incidence-trial")
weighed <- tables$penguins[!is.na(tables$penguins$body_mass_g), ]
save_table(with(weighed, incidence(species, flipper_length_mm, year - 2007)), "incidence-penguins")
