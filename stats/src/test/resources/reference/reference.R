# Makes the other CSV files in this folder, against which the models are tested.
#
#   Rscript reference.R FOLDER
#
# FOLDER holds penguins.csv (Palmer penguins: Gorman, Williams and Fraser) and weather.csv (nycflights13).
# The committed values are from R 4.5.3 with survival 3.8.12.
library(survival)
invisible(Sys.setlocale("LC_COLLATE", "C"))
real <- commandArgs(trailingOnly = TRUE)[1]

save_table <- function(table, name, digits = 15) {
  for (column in names(table)) {
    if (is.double(table[[column]])) table[[column]] <- signif(table[[column]], digits)
  }
  write.csv(table, paste0(name, ".csv"), row.names = FALSE, na = "")
}

# Survival data with ties, censoring, missing values, and terms with large offsets or nearly the same values.
set.seed(8)
n <- 300
trial <- data.frame(
  arm = sample(c("placebo", "low", "high"), n, replace = TRUE),
  site = sample(c("north", "south"), n, replace = TRUE),
  age = round(rnorm(n, 60, 9)),
  marker = round(rlnorm(n), 3),
  year = sample(1990:2020, n, replace = TRUE),
  weight = sample(c(0.5, 1, 2, 3), n, replace = TRUE),
  exposure = round(runif(n, 0.5, 4), 2),
  trials = sample(1:12, n, replace = TRUE))
trial$twin <- trial$marker + round(rnorm(n), 2) * 1e-7
risk <- with(trial, 0.04 * (age - 60) + 0.4 * log(marker) - 0.6 * (arm == "high") + 0.02 * (year - 2005))
death <- rexp(n, exp(risk) / 20)
end <- runif(n, 0, 60)
trial$exact <- round(pmin(death, end), 5)
trial$weeks <- ceiling(trial$exact)
trial$died <- as.integer(death <= end)
trial$visits <- rpois(n, trial$exposure * exp(risk))
trial$successes <- rbinom(n, trial$trials, plogis(risk))
trial$age[sample(n, 7)] <- NA
save_table(trial, "trial")

tables <- list(
  trial = read.csv("trial.csv", stringsAsFactors = TRUE),
  penguins = read.csv(file.path(real, "penguins.csv"), stringsAsFactors = TRUE),
  weather = read.csv(file.path(real, "weather.csv"), stringsAsFactors = TRUE))

# R writes factor(g)b and xTRUE for what dstream calls g[b] and x[true]. The tests drop the brackets.
term_names <- function(names) {
  gsub("TRUE", "true", gsub("FALSE", "false", gsub("(factor|relevel)\\((\\w+)[^)]*\\)", "\\2", names)))
}
values_of <- function(text, data) if (is.na(text)) NULL else eval(str2lang(text), data)

fits <- NULL
coefficients <- NULL
record <- function(fit, ...) {
  row <- data.frame(...)
  estimates <- coef(summary(fit))
  last <- ncol(estimates)
  fits <<- rbind(fits, row)
  coefficients <<- rbind(coefficients, data.frame(
    model = row$model, term = term_names(rownames(estimates)), estimate = estimates[, 1],
    std_error = estimates[, last - 2], statistic = estimates[, last - 1], p_value = estimates[, last]))
}

# R keeps chances 2e-16 away from 0 and 1, which understates the deviance of the weather's one wind of 1048 mph.
unclamped_deviance <- function(fit) {
  eta <- fit$linear.predictors
  if (fit$family$family != "binomial" || max(abs(eta)) < 30) return(deviance(fit))
  -2 * sum(plogis(ifelse(fit$y == 1, eta, -eta), log.p = TRUE))
}

# R's standard errors are from the weights before its last step, so each fit is taken up again from its own result.
fit_glm <- function(model, data, formula, family, link = NA, weights = NA, offset = NA) {
  table <- tables[[data]]
  constructor <- get(if (family == "gamma") "Gamma" else family)
  arguments <- list(as.formula(formula), if (is.na(link)) constructor() else constructor(link), table,
                    weights = values_of(weights, table), offset = values_of(offset, table))
  fit <- do.call(glm, arguments)
  for (again in 1:12) fit <- do.call(glm, c(arguments, list(start = coef(fit))))
  record(fit, model, data, formula, family, link, weights, offset, rows = nobs(fit),
         rows_left_out = length(fit$na.action), deviance = unclamped_deviance(fit), null_deviance = fit$null.deviance,
         dispersion = summary(fit)$dispersion)
}

fit_glm("mass", "penguins", "body_mass_g ~ flipper_length_mm", "gaussian")
fit_glm("mass by species", "penguins", "log(body_mass_g) ~ species * bill_length_mm + sex + factor(year)", "gaussian")
fit_glm("no intercept", "penguins", "body_mass_g ~ species + species:bill_depth_mm - 1", "gaussian", weights = "flipper_length_mm")
fit_glm("sex", "penguins", "sex ~ relevel(species, ref = \"Gentoo\") + bill_depth_mm + body_mass_g", "binomial")
fit_glm("gamma", "penguins", "body_mass_g ~ species + flipper_length_mm", "gamma")
fit_glm("gamma with log", "penguins", "body_mass_g ~ island + log(flipper_length_mm)", "gamma", "log", "bill_depth_mm")
fit_glm("temperature", "weather", "temp ~ origin * (dewp + humid) + factor(month) + pressure", "gaussian")
fit_glm("rain", "weather", "I(precip > 0) ~ origin + humid + pressure + wind_speed + visib", "binomial")
fit_glm("direction", "weather", "wind_dir ~ origin + temp + I(visib < 10)", "poisson", offset = "log(pressure)")
fit_glm("gusts", "weather", "wind_gust ~ origin + wind_speed", "gamma")
fit_glm("cubic in pressure", "weather", "temp ~ pressure + I(pressure^2) + I(pressure^3)", "gaussian")
fit_glm("rain by cubic", "weather", "I(precip > 0) ~ pressure + I(pressure^2) + I(pressure^3) + humid", "binomial")
fit_glm("visits", "trial", "visits ~ arm + age + offset(log(exposure))", "poisson", weights = "weight")
fit_glm("shares", "trial", "I(successes / trials) ~ arm / site + log(marker)", "binomial", weights = "trials")
fit_glm("offset alone", "trial", "died ~ 0 + marker", "binomial", offset = "log(exposure)")
fit_glm("cubic in year", "trial", "exact ~ year + I(year^2) + I(year^3)", "gaussian")
fit_glm("twins", "trial", "visits ~ marker + twin + age", "poisson")
save_table(fits, "glm", 12)
fits <- NULL

fit_cox <- function(model, formula, time, weights = NA, offset = NA) {
  table <- tables$trial
  whole <- paste0("Surv(", time, ", died) ", formula, if (!is.na(offset)) paste0(" + offset(", offset, ")"))
  fit <- do.call(coxph, list(as.formula(whole), table, weights = values_of(weights, table), ties = "efron",
                             robust = FALSE, control = coxph.control(eps = 1e-11, toler.chol = 1e-13)))
  record(fit, model, formula, time, weights, offset, rows = fit$n, rows_left_out = length(fit$na.action),
         events = fit$nevent, log_likelihood = fit$loglik[2], null_log_likelihood = fit$loglik[1])
}

fit_cox("no ties", "~ arm + age + log(marker)", "exact")
fit_cox("ties", "~ arm * site + age + log(marker) + year", "weeks")
fit_cox("weighted ties", "~ arm + age", "weeks", "weight", "log(exposure)")
fit_cox("square of year", "~ year + I(year^2) + marker", "weeks")
save_table(fits, "cox", 12)
save_table(coefficients, "coefficients", 12)

curves <- summary(survfit(Surv(weeks, died) ~ arm, tables$trial), censored = TRUE)
save_table(with(curves, data.frame(
  arm = sub("arm=", "", strata), time, at_risk = n.risk, events = n.event, censored = n.censor,
  survival = surv, std_error = std.err, lower, upper)), "curves", 12)

components <- function(name, data, columns, scale) {
  fit <- prcomp(na.omit(tables[[data]][columns]), scale. = scale)
  loadings <- t(apply(fit$rotation, 2, function(direction) direction * sign(direction[which.max(abs(direction))])))
  shares <- fit$sdev^2 / sum(fit$sdev^2)
  save_table(data.frame(component = tolower(rownames(loadings)), std_dev = fit$sdev, variance_share = shares,
                        cumulative_share = cumsum(shares), loadings), name, 12)
}

components("pca-penguins", "penguins", c("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"), TRUE)
components("pca-weather", "weather", c("temp", "dewp", "humid", "pressure", "precip"), FALSE)
components("pca-trial", "trial", c("marker", "twin", "year"), FALSE)

formulas <- c(
  "~ arm * site * age", "~ arm:site", "~ arm:site - 1", "~ age + arm:age", "~ age:arm + site - 1", "~ 0 + age + age:arm",
  "~ (arm + site + age)^2 - arm:site", "~ arm / (site + age)", "~ (arm + site) / age", "~ site:arm + arm",
  "~ age:marker + age:arm", "~ marker:site:arm + site", "~ -1 + arm + 1", "~ I(age > 60) * factor(weight)")
save_table(do.call(rbind, lapply(formulas, function(formula) {
  design <- model.matrix(as.formula(formula), na.omit(tables$trial))
  data.frame(formula, term = term_names(colnames(design)), weighted_sum = colSums(design * seq_len(nrow(design))))
})), "designs", 12)
