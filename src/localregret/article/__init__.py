"""The article: a paper in PDF, whose numbers, verdicts and figures come from the run."""
