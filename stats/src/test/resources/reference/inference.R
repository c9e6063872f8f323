# Makes inference-fits.csv and inference-terms.csv in this folder: more families and links, robust errors and penalties.
#
#   Rscript inference.R FOLDER
#
# FOLDER holds the tables that reference.R names. The committed values are from glmnet 5.0.
library(MASS)
library(sandwich)
library(glmnet)
invisible(Sys.setlocale("LC_COLLATE", "C"))
real <- commandArgs(trailingOnly = TRUE)[1]
tables <- list(
  trial = read.csv("trial.csv", stringsAsFactors = TRUE),
  penguins = read.csv(file.path(real, "penguins.csv"), stringsAsFactors = TRUE),
  weather = read.csv(file.path(real, "weather.csv"), stringsAsFactors = TRUE))

fits <- NULL
terms <- NULL
values_of <- function(text, data) if (is.na(text)) NULL else eval(str2lang(text), data)

record <- function(data, formula, family, link = NA, weights = NA, errors = NA, ridge = 0, lasso = 0, confidence = 0.95) {
  table <- tables[[data]]
  arguments <- list(formula = as.formula(formula), data = table, weights = values_of(weights, table))
  constructor <- switch(family, gamma = Gamma, "negative-binomial" = NULL, get(family))
  kind <- if (is.null(constructor)) NULL else if (is.na(link)) constructor() else constructor(link)
  numbers <- if (ridge + lasso > 0) penalized(arguments, kind, ridge, lasso) else plain(arguments, kind, errors, confidence)
  model <- NROW(fits) + 1
  fits <<- rbind(fits, data.frame(model, data, formula, family, link, weights, errors, ridge, lasso, confidence, numbers$fit))
  terms <<- rbind(terms, data.frame(model, numbers$terms))
}

# R's standard errors are from the weights before its last step, so each fit is taken up again from its own result.
plain <- function(arguments, kind, errors, confidence) {
  if (is.null(kind)) {
    fit <- do.call(glm.nb, c(arguments, list(control = glm.control(epsilon = 1e-11, maxit = 25))))
  } else {
    fit <- do.call(glm, c(arguments, list(family = kind)))
    for (again in 1:1000) {
      start <- ifelse(is.na(coef(fit)), 0, coef(fit))
      fit <- do.call(glm, c(arguments, list(family = kind, start = start)))
      if (max(abs(coef(fit) / start - 1), na.rm = TRUE) < 1e-10) break
    }
  }
  freedom <- fit$df.residual
  covariance <- vcov(fit, complete = FALSE)
  if (identical(errors, "robust")) {
    covariance <- vcovHC(fit, "HC1")
  } else if (!is.na(errors)) {
    clusters <- factor(arguments$data[names(fit$y), errors])
    covariance <- vcovCL(fit, cluster = clusters, type = "HC1")
    freedom <- nlevels(clusters) - 1
  }
  if (is.null(kind) || kind$family %in% c("binomial", "poisson")) freedom <- Inf
  estimate <- coef(fit)
  std_error <- sqrt(diag(covariance))[names(estimate)]
  margin <- qt((1 + confidence) / 2, freedom) * std_error
  linear <- if (identical(kind$family, "gaussian")) summary(do.call(lm, arguments))
  list(
    terms = data.frame(estimate, std_error, conf_low = estimate - margin, conf_high = estimate + margin),
    fit = summary_row(deviance(fit), fit$null.deviance, sum(residuals(fit, "pearson")^2) / fit$df.residual, AIC(fit),
                      fit$theta, linear$r.squared, linear$adj.r.squared))
}

# The family is given as an object, for which glmnet does not rescale a gaussian response.
penalized <- function(arguments, kind, ridge, lasso) {
  frame <- do.call(model.frame, arguments)
  response <- model.response(frame)
  if (is.factor(response)) response <- response == levels(response)[2]
  fit <- glmnet(model.matrix(arguments$formula, frame)[, -1], as.numeric(response), kind, model.weights(frame), model.offset(frame),
                alpha = lasso / (ridge + lasso), lambda = ridge + lasso,
                control = list(thresh = 1e-24, maxit = 1e8, epsnr = 1e-15, mxitnr = 1000))
  list(terms = data.frame(estimate = coef(fit)[, 1], std_error = NA, conf_low = NA, conf_high = NA),
       fit = summary_row(deviance(fit), fit$nulldev))
}

summary_row <- function(deviance, null_deviance, pearson_dispersion = NULL, aic = NULL, theta = NULL, r_squared = NULL, adj_r_squared = NULL) {
  data.frame(lapply(as.list(environment()), function(value) if (is.null(value)) NA else value))
}

record("penguins", "body_mass_g ~ flipper_length_mm + sex", "gaussian", confidence = 0.9)
record("penguins", "body_mass_g ~ 0 + flipper_length_mm", "gaussian", weights = "bill_depth_mm", errors = "robust")
record("penguins", "body_mass_g ~ flipper_length_mm", "gaussian", errors = "year", confidence = 0.999)
record("penguins", "body_mass_g ~ species + flipper_length_mm", "gamma", weights = "bill_depth_mm", errors = "robust")
record("penguins", "sex ~ species + bill_depth_mm + body_mass_g", "binomial", "probit")
record("penguins", "sex ~ species + bill_depth_mm + body_mass_g", "binomial", "cloglog", errors = "robust")
record("penguins", "body_mass_g ~ species + flipper_length_mm", "negative-binomial")
record("weather", "I(precip > 0) ~ origin + pressure + visib", "binomial", errors = "day")
record("weather", "I(precip > 0) ~ origin + pressure + visib", "binomial", "probit", errors = "time_hour")
record("weather", "I(humid / 100) ~ origin + temp", "quasibinomial")
record("weather", "wind_dir ~ origin + temp", "poisson", errors = "robust")
record("weather", "wind_dir ~ origin + temp", "quasipoisson")
record("weather", "I(wind_dir / 10) ~ origin + temp + offset(log(pressure))", "negative-binomial", errors = "month")
record("trial", "weeks ~ arm", "negative-binomial", weights = "weight")
record("trial", "I(successes / trials) ~ arm + log(marker)", "binomial", "cloglog", "trials")
record("trial", "I(successes / trials) ~ arm + offset(log(marker))", "binomial", "probit", "trials")

# Adelie penguins are on all three islands, and each other species on one.
record("penguins", "body_mass_g ~ species * island", "gaussian")
record("penguins", "sex ~ species * island * bill_depth_mm", "binomial", errors = "robust")

record("penguins", "body_mass_g ~ species + flipper_length_mm + bill_length_mm", "gaussian", ridge = 0.3)
record("penguins", "body_mass_g ~ species + island + flipper_length_mm + year", "gaussian", weights = "bill_depth_mm", lasso = 30)
record("penguins", "I(flipper_length_mm > 200) ~ flipper_length_mm + body_mass_g", "binomial", ridge = 0.01)
record("penguins", "I(flipper_length_mm > 200) ~ flipper_length_mm + island + year", "binomial", lasso = 0.01)
record("penguins", "sex ~ species + bill_depth_mm + body_mass_g", "binomial", "probit", ridge = 0.02, lasso = 0.02)
record("weather", "wind_dir ~ origin + temp + dewp + humid + offset(log(pressure))", "poisson", ridge = 1, lasso = 2)

rounded <- function(table) data.frame(lapply(table, function(column) if (is.double(column)) signif(column, 12) else column))
write.csv(rounded(fits), "inference-fits.csv", row.names = FALSE, na = "")
write.csv(rounded(terms), "inference-terms.csv", row.names = FALSE, na = "")
