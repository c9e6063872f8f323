"""Fits y to all other columns of a CSV file: run_statsmodels.py EXPRESSION FILE, with `sm`, `y` and `x` in scope.

The expression gives a fit, or the columns of a table in a dict.
"""

import sys

import pandas
import statsmodels.api

expression, file = sys.argv[1:]

x = pandas.read_csv(file)
y = x.pop("y")
x.insert(0, "(Intercept)", 1.0)
fit = eval(expression, {"sm": statsmodels.api, "y": y, "x": x})
if isinstance(fit, dict):
    pandas.DataFrame(fit).to_csv(sys.stdout, index=False)
else:
    pandas.DataFrame({"estimate": fit.params, "std_error": fit.bse}).to_csv(sys.stdout, index_label="term")
