# Cross-validate seven methods with the R packages that chemmodlab calls, at our settings.
#
#     Rscript comparator.R FOLDS.csv TARGET.csv SET.csv ...
#
# Prints a line for each descriptor set and method: CPU seconds, and the mean AUC over splits.
# Starting R, loading packages, reading files and scaling are not timed, which favours R.

suppressMessages(for (name in c("rpart", "randomForest", "e1071", "nnet", "class", "pls", "MASS"))
  library(name, character.only = TRUE))

methods <- list(
  tree = function(x, y, new) {
    model <- rpart(y ~ ., data.frame(x, y = factor(y)), minbucket = 5, cp = 0, xval = 0,
                   maxcompete = 0, maxsurrogate = 0)
    predict(model, data.frame(new))[, 2]
  },
  forest = function(x, y, new)
    predict(randomForest(x, factor(y), ntree = 100, nodesize = 5), new, type = "prob")[, 2],
  svm = function(x, y, new) {
    model <- svm(x, factor(y), scale = FALSE, gamma = 1 / sum(apply(x, 2, var)),
                 class.weights = c("0" = 0.5 / mean(y == 0), "1" = 0.5 / mean(y == 1)),
                 probability = TRUE, fitted = FALSE)
    attr(predict(model, new, probability = TRUE), "probabilities")[, "1"]
  },
  network = function(x, y, new)
    predict(nnet(x, y, size = 5, decay = 0.15, entropy = TRUE, maxit = 100, trace = FALSE), new),
  knn = function(x, y, new) {
    votes <- knn(x, new, factor(y), k = 10, prob = TRUE)
    ifelse(votes == "1", attr(votes, "prob"), 1 - attr(votes, "prob"))
  },
  pls = function(x, y, new) {
    model <- kernelpls.fit(x, y, 5, stripped = TRUE)
    sweep(new, 2, model$Xmeans) %*% model$coefficients[, , 5] + model$Ymeans
  },
  pls_lda = function(x, y, new) {
    model <- kernelpls.fit(x, y, 5)
    scores <- sweep(new, 2, model$Xmeans) %*% model$projection
    predict(lda(unclass(model$scores), y), scores)$posterior[, 2]
  }
)

auc <- function(y, score) (mean(rank(score)[y == 1]) - (sum(y) + 1) / 2) / sum(y == 0)
read <- function(path) as.matrix(read.csv(path, header = FALSE))

paths <- commandArgs(trailingOnly = TRUE)
folds <- read(paths[1])
y <- read(paths[2])[, 1]
set.seed(0)
for (path in paths[-(1:2)]) {
  x <- read(path)
  x <- x[, apply(x, 2, var) > 0]
  x <- apply(x, 2, function(column) (column - min(column)) / diff(range(column)))
  for (name in names(methods)) {
    scores <- 0 * folds
    time <- system.time(for (split in seq_len(ncol(folds))) for (fold in unique(folds[, split])) {
      test <- folds[, split] == fold
      scores[test, split] <- methods[[name]](x[!test, ], y[!test], x[test, , drop = FALSE])
    })
    cat(name, time[["user.self"]] + time[["sys.self"]], mean(apply(scores, 2, auc, y = y)), "\n")
  }
}
