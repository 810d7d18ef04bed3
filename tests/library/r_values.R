# Makes r_values.json, from this folder: Rscript r_values.R > r_values.json
library(cluster)
numbers <- function(x) sprintf("[%s]", paste(ifelse(is.na(x), "null", sprintf("%.15g", x)), collapse = ", "))
texts <- function(x) sprintf("[%s]", paste(ifelse(is.na(x), "null", sprintf('"%s"', x)), collapse = ", "))

set.seed(1)
mixed <- data.frame(
  height = round(rnorm(12, 170, 10), 1),
  colour = factor(sample(c("red", "green", "blue"), 12, TRUE)),
  constant = 4,
  income = round(rexp(12) * 1000),
  smoker = factor(sample(c("yes", "no"), 12, TRUE))
)
mixed$height[c(2, 7)] <- NA
mixed$colour[c(3, 7)] <- NA
mixed$constant[5] <- NA
gower <- daisy(mixed, metric = "gower")
columns <- sapply(mixed, function(column) if (is.factor(column)) texts(column) else numbers(column))

points <- matrix(round(rnorm(180), 4), ncol = 3)
fits <- sapply(c("euclidean", "manhattan"), function(metric) {
  fit <- pam(points, 5, metric = metric)
  sprintf('"%s": {"build": %s, "medoids": %s, "mean": %.15g, "silhouette": %.15g}', metric,
          numbers(sort(pam(points, 5, metric = metric, do.swap = FALSE)$id.med) - 1),
          numbers(sort(fit$id.med) - 1), fit$objective[["swap"]], fit$silinfo$avg.width)
})

cat(sprintf('{\n"made_with": "R %s, cluster %s",\n', getRversion(), packageVersion("cluster")))
cat(sprintf('"mixed_columns": [%s],\n"daisy": %s,\n', paste(columns, collapse = ", "), numbers(gower)))
cat(sprintf('"points": %s,\n%s\n}\n', numbers(t(points)), paste(fits, collapse = ",\n")))
