# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="flexibility")
COLUMNS = ["highway_mpg", "horsepower", "curb_weight", "engine_size", "length", "height"]

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5)

@key.table
def outcomes(draw):
    predictions = draw.randint(10, 21, size=4)
    predictions[-1] += -predictions.sum() % 4
    truth = predictions.sum() // 4 + draw.randint(2, 5) * draw.choice([-1, 1])
    return pd.DataFrame({"prediction": predictions, "truth": truth, "sigma": draw.randint(2, 5)})

@key.table
def cars(draw):
    table = lr.load("automobile")[[*COLUMNS, "price"]].dropna()
    table = recipes.sample_rows(draw, table, 70)
    train, _ = split(table)
    if train.highway_mpg.nunique() < 14:
        return None
    # Near a penalty at which a column drops out, the solver's last digits would decide.
    if len({tuple(lasso_keeps(train, alpha)) for alpha in (850, 1000, 1150)}) > 1:
        return None
    return table

def split(table):
    return table.iloc[:40], table.iloc[40:]

def polynomial_mse(x, y, x_new, y_new, powers):
    x, x_new = np.asarray(x, float), np.asarray(x_new, float)
    old, new = (np.power.outer((v - x.mean()) / x.std(), list(powers)) for v in (x, x_new))
    return lr.mse(y_new, lr.fit(old, y).predict(new))

def folds_mse(x, y, degree, folds, rows=lambda held: (~held, held)):
    """`rows` turns a round's held-out mask into the rows to fit and the rows to score."""
    x, y, scores = np.asarray(x), np.asarray(y), []
    for fold in np.array_split(np.arange(len(y)), folds):
        old, new = rows(np.isin(np.arange(len(y)), fold))
        scores.append(polynomial_mse(x[old], y[old], x[new], y[new], range(1, degree + 1)))
    return np.mean(scores)

def scaled(rows, like, ddof=0):
    like = np.asarray(like, float)
    return (np.asarray(rows, float) - like.mean(axis=0)) / like.std(axis=0, ddof=ddof)

def ridge_predictions(old, y, new, alpha):
    old, new, y = (np.asarray(values, float) for values in (old, new, y))
    centre = old.mean(axis=0)
    old, new = old - centre, new - centre
    weights = np.linalg.solve(old.T @ old + alpha * np.eye(len(centre)), old.T @ (y - y.mean()))
    return y.mean() + new @ weights

def lasso_keeps(train, alpha, scale=True):
    from sklearn.linear_model import Lasso

    inputs = train[COLUMNS].to_numpy(float)
    inputs = scaled(inputs, inputs) if scale else inputs
    lasso = Lasso(alpha, tol=1e-10, max_iter=100_000).fit(inputs, train.price.to_numpy())
    return (lasso.coef_ != 0).astype(int)

def curved_points(draw):
    folds = draw.randint(3, 7)
    x = draw.uniform(-3, 3, size=folds * draw.randint(6, 10)).round(2)
    y = draw.uniform(-5, 5) + x + draw.uniform(0.5, 2) * x * x + draw.normal(0, 2, size=len(x))
    return x, y.round(2), int(draw.randint(1, 4)), int(folds)

def mixed_units(draw):
    n, k = draw.randint(15, 25), draw.randint(2, 5)
    plain = draw.normal(size=(n + 8, k)) + draw.normal(size=(n + 8, 1))
    y = 30 + (plain * draw.uniform(1, 3, size=k)).sum(axis=1) + draw.normal(size=n + 8)
    inputs = ((plain + 6) * draw.uniform(2, 40, size=k)).round(1)
    return inputs[:n], y[:n].round(1), inputs[n:], int(draw.randint(3, 20))

not_scaled = Mistake("penalising unscaled columns", """
    A column with a very large spread needs only a tiny weight, so it escapes the penalty. Put a
    `StandardScaler` before the model.""", section="Scale first")
test_not_scaled = Mistake("scaling the training rows but not the new ones", """
    The weights expect standard scores. Put the new rows through the same scaler.
    """, section="Leakage")
test_scaled_alone = Mistake("giving the test rows their own scaling", """
    The weights belong to the training means and standard deviations. Scale new rows with those same
    numbers.""", section="Leakage")


@key.value(decimals=2, hints=[
    "Start as for least squares, with the deviations and the two sums Sxy and Sxx.",
    "The penalty joins one of those two sums. Which one would make the slope smaller?",
])
def ridge_slope(data):
    n, covariance, variance = len(data), lr.covariance(data.x, data.y), lr.variance(data.x)
    return expect(
        (n - 1) * covariance / ((n - 1) * variance + 10),
        wrong(covariance / variance, "leaving out the penalty", """
            This is the least-squares slope. The ridge slope lies closer to zero.
            """, section="One predictor, by hand"),
        wrong(covariance / (variance + 10), "adding the penalty to the variance", """
            The penalty is added to the RSS, which is a sum. So it joins the sum of squared
            deviations, and the divisor n − 1 no longer cancels if you use it.
            """, section="One predictor, by hand"),
        wrong(covariance / variance * n / (n + 10), "using the factor for a scaled predictor", """
            n / (n + α) applies when x is in standard scores, so that its sum of squares is n. This
            x has a sum of squares of its own.""", section="Scale first"),
    )


@key.value(decimals=1, hints=[
    "Begin with the average of the four predictions. Both the bias and the variance need it.",
    "The bias compares that average with the truth, and the variance compares each prediction "
    "with it. The expected squared error has a third part too.",
])
def error_split(outcomes):
    predictions, truth, sigma = outcomes.prediction, outcomes.truth[0], outcomes.sigma[0]
    bias_squared = (lr.mean(predictions) - truth) ** 2
    variance = lr.variance(predictions) * 3 / 4

    def parts(variance, noise=sigma**2, first=bias_squared):
        return first, variance, first + variance + noise

    return expect(
        parts(variance),
        wrong(parts(variance, 0), "leaving out the noise", """
            Squared bias and variance measure the miss from the true mean. A new case also has its
            own noise about that mean.""", section="Splitting the error"),
        wrong(parts(variance, sigma), "adding σ without squaring it", """
            All three parts are in squared units, so the noise enters as its variance.
            """, section="Splitting the error"),
        wrong(parts(variance + bias_squared), "measuring the variance from the truth", """
            The variance is the scatter of the predictions about their own average. Measuring from
            the truth counts the bias a second time.""", section="Splitting the error"),
        wrong(parts(variance, first=lr.mean(predictions) - truth), "leaving the bias unsquared", """
            The bias is the gap between the average prediction and the truth. Its square is what
            counts.""", section="Splitting the error"),
        wrong(parts(lr.variance(predictions)), "dividing the variance by 3", """
            n − 1 corrects for a mean that was estimated from a sample. Here the four outcomes are
            all that there are, so their average is exact.""", section="Splitting the error"),
    )


fitted_to_all = Mistake("fitting on the rows that are to be scored as well", """
    The model has then seen the answers. Keep the rows that score it out of the fit.
    """, section="Leakage")
no_root = Mistake("stopping at the MSE", """
    The MSE is in squared dollars. Its square root is the RMSE.
    """, section="Errors on new data", lesson="evaluation")

@key.value(hints=[
    "`make_model` returns a model that has not been fitted yet. Which rows may `fit` see?",
    "Predict the test cars, and compare those predictions with their real prices.",
])
def cubic_rmse(cars):
    train, test = split(cars)

    def rmse(old, new):
        pairs = old.highway_mpg, old.price, new.highway_mpg, new.price
        return polynomial_mse(*pairs, [1, 2, 3]) ** 0.5

    return expect(
        rmse(train, test),
        mistakes.scored_on_training_rows.gives(rmse(train, train)),
        wrong(rmse(test, test), "fitting the model again on the test rows", """
            That turns them into training rows. Call `fit` on the training cars, and only `predict`
            on the test cars.""", section="Turning up the degree"),
        fitted_to_all.gives(rmse(cars, test)),
        no_root.gives(rmse(train, test) ** 2),
    )


took_the_root = Mistake("returning the RMSE", """
    The lesson's `cv_rmse` ends with a square root, but this question asks for the MSE.
    """, section="Cross-validation")

def two_folds_of_a_quartic(draw):
    x = draw.uniform(-3, 3, size=50).round(2)
    return x, (x**4 / 10 + draw.normal(size=50)).round(2), 4, 2

@key.function(cases=curved_points, also_try=[two_folds_of_a_quartic],
              without=["cross_val_score", "cross_validate", "cross_val_predict"], points=2, hints=[
    "`np.array_split(np.arange(len(y)), folds)` gives the row numbers of each fold.",
    "In each round, fit a new model without the fold, and find its MSE on the fold alone.",
])
def cv_mse(x, y, degree, folds):
    def score(rows):
        return folds_mse(x, y, degree, folds, rows)

    right = folds_mse(x, y, degree, folds)
    last = np.arange(len(y)) >= len(y) - len(y) // folds
    return expect(
        right,
        mistakes.scored_on_training_rows.gives(score(lambda held: (~held, ~held))),
        fitted_to_all.gives(score(lambda held: (held | ~held, held))),
        wrong(score(lambda held: (held, ~held)), "fitting on one fold and scoring on the rest", """
            It is the other way round: each round fits on all the folds but one, and scores that
            one.""", section="Cross-validation"),
        wrong(right * folds, "adding up the folds' scores", """
            A sum would grow with the number of folds. Take their average.
            """, section="Cross-validation"),
        took_the_root.gives(right**0.5),
        wrong(score(lambda held: (~last, last)), "scoring only the last fold", """
            Keep every round's score in a list, and average them after the loop.
            """, section="Cross-validation"),
    )


@key.value(hints=[
    "Work out one cross-validated score for each degree. The test cars are not needed.",
    "If you use `np.argmin`, remember that positions start at 0 and degrees at 1.",
])
def chosen_degree(cars):
    train, test = split(cars)
    x, y, degrees = train.highway_mpg, train.price, range(1, 6)

    def lowest(scores):
        return int(np.argmin(scores)) + 1, min(scores)

    def scored_on(rows):
        new = rows.highway_mpg, rows.price
        return lowest([polynomial_mse(x, y, *new, range(1, d + 1)) for d in degrees])

    scores = np.array([folds_mse(x, y, degree, 5) for degree in degrees])
    degree, score = lowest(scores)
    return expect(
        (degree, score),
        mistakes.scored_on_training_rows.gives(scored_on(train)),
        wrong(scored_on(test), "choosing by the test error", """
            The test cars are kept for the very end. Both the choice and its score here should come
            from folds of the training cars.""", section="Cross-validation"),
        wrong((degree - 1, score), "giving the position in the list for the degree", """
            The score is right. Positions start at 0, and the degrees at 1."""),
        wrong((degree, -score), "keeping scikit-learn's minus sign", """
            `cross_val_score` returns minus the MSE, so that higher is better. Change the sign
            before you look for the lowest score, and before you report it.
            """, section="Cross-validation"),
        wrong(lowest(-scores), "taking the lowest of the negated scores", """
            `cross_val_score` returns minus the MSE, so its lowest value belongs to the worst model.
            """, section="Cross-validation"),
        took_the_root.gives((degree, score**0.5)),
    ).also(
        wrong((int(np.argmax(scores)) + 1, max(scores)), "choosing the worst degree", """
            `cross_val_score` returns minus the MSE, so its lowest value belongs to the worst model.
            """, section="Cross-validation"),
    )


@key.value(hints=[
    "There are two steps, and both learn from data. Which rows should they learn from?",
    "`make_pipeline` joins the steps, so that one call to `fit` trains them both.",
])
def ridge_rmse(cars):
    train, test = split(cars)
    old, new, both = train[COLUMNS], test[COLUMNS], cars[COLUMNS]

    def rmse(old, new, prices=test.price):
        return lr.rmse(prices, ridge_predictions(old, train.price, new, 10))

    standard = scaled(old, old)
    right = rmse(standard, scaled(new, old))
    return expect(
        right,
        mistakes.scaled_before_splitting.gives(rmse(scaled(old, both), scaled(new, both))),
        mistakes.scored_on_training_rows.gives(rmse(standard, standard, train.price)),
        not_scaled.gives(rmse(old, new)),
        test_scaled_alone.gives(rmse(standard, scaled(new, new))),
        test_not_scaled.gives(rmse(standard, new)),
        wrong(rmse(scaled(old, old, 1), scaled(new, old, 1)), "scaling with the divisor n − 1", """
            That is a sound way to scale, but it makes the same penalty slightly stronger. The
            question asks for `StandardScaler`, which divides by n.""", section="Scale first"),
        no_root.gives(right**2),
    )


@key.function(cases=mixed_units, also_try=[lambda draw: (*mixed_units(draw)[:3], 0.5)], hints=[
    "Follow `x_new` through the function. Where is it first used?",
    "Everything that is learnt should be settled before the new rows are looked at.",
])
def ridge_predict(x_train, y_train, x_new, alpha):
    def predict(old, new):
        return ridge_predictions(old, y_train, new, alpha)

    both, standard = np.vstack([x_train, x_new]), scaled(x_train, x_train)
    return expect(
        predict(standard, scaled(x_new, x_train)),
        mistakes.scaled_before_splitting.gives(predict(scaled(x_train, both), scaled(x_new, both))),
        test_scaled_alone.gives(predict(standard, scaled(x_new, x_new))),
        not_scaled.gives(predict(x_train, x_new)),
        test_not_scaled.gives(predict(standard, x_new)),
    )


@key.value(hints=[
    "The last step of a fitted pipeline is `model[-1]`, and its weights are in `coef_`.",
    "Compare each weight with zero. A negative weight counts as kept.",
])
def kept(cars):
    train, _ = split(cars)
    right = lasso_keeps(train, 1000)
    return expect(
        right,
        not_scaled.gives(lasso_keeps(train, 1000, scale=False)),
        wrong(1 - right, "marking the dropped columns", """
            A column is kept when its coefficient is not zero.""", section="The lasso"),
        wrong(np.ones(len(COLUMNS), int), "fitting a model that drops nothing", """
            Ridge and least squares keep every column, and so does the lasso when its penalty is
            slight. Check that you used `Lasso`, scaled first and passed `alpha`.
            """, section="The lasso"),
    )


@key.choice(wrong={
    "a": "The weights shrink towards zero, but one coefficient is not penalised at all.",
    "b": "A penalty may lower the error on new rows. On the training rows it pulls the fit "
         "further from least squares, which had the lowest RSS.",
    "c": "That is what the lasso does. Ridge makes weights small without dropping them.",
}, hints=[
    "For one scaled predictor, the slope is multiplied by n / (n + α). Try your numbers.",
    "What is left of the model when the weights are tiny?",
])
def heavy_penalty():
    return "d"


key.written("fair_score", points=2, hints=["Fitting is not the only way to learn from rows."])
