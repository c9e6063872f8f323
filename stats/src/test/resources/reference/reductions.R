# Makes directions.csv, against which sir and doc are tested. It follows their definitions in base R.
#
#   Rscript reductions.R FOLDER
#
# FOLDER is as for reference.R.
real <- commandArgs(trailingOnly = TRUE)[1]
penguins <- read.csv(file.path(real, "penguins.csv"))
weather <- read.csv(file.path(real, "weather.csv"))
trial <- read.csv("trial.csv")

covariance <- function(x) cov.wt(x, method = "ML")$cov

# The solutions of kernel b = value total b, scaled so that b' total b = 1, with the largest loading positive.
directions <- function(kernel, total, names) {
  found <- eigen(solve(total, kernel))
  do.call(rbind, lapply(seq_along(names), function(k) {
    at <- order(-abs(Re(found$values)))[k]
    b <- Re(found$vectors[, at])
    b <- b / sqrt(drop(b %*% total %*% b)) * sign(b[which.max(abs(b))])
    data.frame(direction = names[k], eigenvalue = Re(found$values[at]), column = colnames(total), loading = b)
  }))
}

sir <- function(x, y, slices = 10) {
  if (is.numeric(y) && length(unique(y)) > slices) {
    y <- cut(y, c(-Inf, unique(quantile(y, seq_len(slices - 1) / slices, type = 1)), Inf))
  }
  means <- apply(x, 2, ave, y)
  directions(covariance(means), covariance(x), paste0("sir", seq_len(min(ncol(x), length(unique(y)) - 1))))
}

doc <- function(x, y) {
  second <- y == sort(unique(y))[2]
  total <- covariance(x)
  shift <- solve(total, colMeans(x[second, ]) - colMeans(x[!second, ]))
  rbind(
    data.frame(direction = "doc_mean", eigenvalue = NA, column = colnames(x), loading = shift),
    directions(covariance(x[second, ]) - covariance(x[!second, ]), total, paste0("doc", seq_len(ncol(x)))))
}

fit <- function(method, data, response, columns) {
  rows <- na.omit(get(data)[c(response, columns)])
  cbind(method, data, response, get(method)(as.matrix(rows[columns]), rows[[response]]))
}

sizes <- c("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
write.csv(rbind(
  fit("sir", "penguins", "body_mass_g", sizes),
  fit("sir", "penguins", "species", sizes),
  fit("sir", "penguins", "year", sizes),
  fit("sir", "weather", "temp", c("dewp", "humid", "pressure", "visib")),
  fit("sir", "trial", "exact", c("age", "marker", "year")),
  fit("doc", "penguins", "sex", sizes),
  fit("doc", "trial", "died", c("age", "marker", "year"))), "directions.csv", row.names = FALSE, na = "")
