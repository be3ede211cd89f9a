"""How the claims' own columns are named and drawn in figures. A column that is not here is shown by its name.

A built-in panel takes its labels from here, by the columns that it plots. So a new quantity needs a new column.
"""

AXIS_LABELS = {
    "kappa": "feedback gain κ = dηL₀/δ",
    "gain": "smallest gain at which the recursion holds in every round",
    "scale": "scaled smoothing radius δ√w",
    "share": "query budget K/(wd)",
    "sigma_w": "noise level times window, σw",
    "L1": "smoothness constant L₁",
    "mean": "mean of the estimate's first coordinate",
    "uncovered": "coordinates that have moved",
    "position": "x",
    "height": "loss f(x)",
    "slope": "derivative f'(x)",
    "w_times_rate": "w × regret per round after the burn-in",
    "w_times_regret": "w × regret per round over all T rounds (wR/T)",
    # Findings stored by earlier versions use this one name for either of those two.
    "per_window": "w × regret per round",
    "certified": "certified upper bound on w × long-run regret per round",
    "stride": "effective step size η/(1 − β)",
    "best_eta": "best step size η",
    "best_delta": "best smoothing radius δ",
    "gap": "largest distance to the iterates of two-point OGD",
    "regret_over_bound": "total regret / our upper bound",
}

# For each reference, its label and the style of its line.
REFERENCES = {
    "printed": ("the paper's bound", "dotted"),
    "total_floor": ("lower bound", "dash-dot"),
    "any_learner": ("lower bound for any learner", "dash-dot"),
    "query_bound": ("O(w) bound on queries", "dashed"),
    "loop_queries": ("LoopOGD's 2wd queries", "dotted"),
    "restored": ("the paper's corrected bound", "dash-dot"),
    "ball": ("loss smoothed over the ball", "dashed"),
    "sphere": ("loss smoothed over the sphere", "dotted"),
    "limit": ("regret equal to the bound", "dashed"),
    "one_gradient": ("lower bound for one gradient", "dotted"),
    "exact": ("exact worst case", "band"),
    "best_of_ogd": ("OGD at its best step size", "dashed"),
    "theorem_6": ("Theorem 6's bound", "dotted"),
}
UPPER_BOUNDS = ("bound", "printed", "restored", "theorem_6")

# The terms of a bound. Each is a broad band, and two that share a figure have different colours.
TERMS = {"step": "#d4d4d4", "noise": "#d4d4d4", "bias": "#d4d4d4", "variance": "#d4d4d4", "drift": "#e6dcb8"}
_TERM_NAMES = {"step": "step-size term", "floor": "term in 1/w²"}

# How a legend writes the arms whose own names would not be understood. Those names seed the runs, so they stay.
ARMS = {
    "same step": "same mean step size",
    "one value": "one function value per round",
    "fixed length": "steps of fixed length",
    "more often": "more frequent restarts",
    "same tuning": "at SkipOGD's parameters",
    "bump": "hidden bump",
    "a round later": "compared one round later",
    "(27)": "recursion (27)",
    "sharper form": "our recursion",
    **{f"step {eta}": f"η={eta}" for eta in ("1/8", "1/4", "1", "3/2")},
}


def term_name(term: str) -> str:
    return _TERM_NAMES.get(term, f"{term} term")
