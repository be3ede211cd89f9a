# The sweeps and checks of earlier releases that no longer exist. A config may still name them, to no effect.
corollary_1:
  checks:
  - 'OGD: exponent in w'
  - 'OGD, gated: exponent in w'
theorem_2:
  checks:
  - 'step term: regret / term'
  - 'noise term: regret / term'
corollary_2:
  sweeps:
  - frozen
  checks:
  - 'matched wave: exponent in w'
  - 'matched wave: exponent in d'
  - 'total regret: exponent in T'
  - queries / the oracle's budget
  - 'noisy matched wave: exponent in w'
  - 'noisy matched wave: exponent in sigma'
  - 'well: exponent in w'
  - 'well: exact gradients do not attain the rate (regret / closed form)'
lemma_1:
  sweeps:
  - impostor
  checks:
  - mean / gradient of the sphere average
theorem_3:
  checks:
  - 'step term: regret / term'
  - 'drift term: regret / term'
  - 'bias term: regret / term'
corollary_3:
  sweeps:
  - frozen
  checks:
  - 'matched wave: exponent in w'
  - 'matched wave: exponent in d'
  - 'total regret: exponent in T'
  - queries / the oracle's budget
  - 'well: exponent in w'
  - 'well: exponent in d'
  - 'well: exact gradients do not attain the rate (regret / closed form)'
lemma_2:
  sweeps:
  - impostor
  checks:
  - mean / gradient of the sphere average
theorem_4:
  checks:
  - 'step term: regret / term'
  - 'bias term: regret / term'
  - 'floor term: regret / term'
corollary_4:
  sweeps:
  - frozen
  - family_window
  - family_dimension
  checks:
  - 'matched wave: exponent in w'
  - 'matched wave: exponent in d'
  - 'total regret: exponent in T'
  - queries / the oracle's budget
  - 'matched wave: exponent in K'
  - queries / 2K, by K
  - 'well: exponent in w'
  - 'well: exact gradients do not attain the rate (regret / closed form)'
theorem_5:
  checks:
  - 'step term: regret / term'
  - 'bias term: regret / term'
corollary_5:
  sweeps:
  - frozen
  checks:
  - 'matched wave: exponent in w'
  - 'matched wave: exponent in d'
  - 'total regret: exponent in T'
  - queries / the oracle's budget
  - 'well: exact gradients do not attain the rate (regret / closed form)'
lemma_3:
  sweeps:
  - impostor
  checks:
  - mean / gradient of the sphere average
  - 'real steps: second moment / our bound'
  - 'real steps: second moment / printed bound'
theorem_6:
  checks:
  - 'step term: regret / term'
  - 'bias term: regret / term'
  - 'variance term is not attained: regret / term'
corollary_6:
  sweeps:
  - frozen
  checks:
  - 'matched wave: exponent in w'
  - 'matched wave: exponent in d'
  - 'total regret: exponent in T'
  - queries / the oracle's budget
  - 'well: exponent in w (the rate is not attained)'
  - 'well: exact gradients do not attain the rate (regret / closed form)'
multi_gradient:
  sweeps:
  - one_gradient
  checks:
  - OGD on its matched wave breaks the bound
why_skipping:
  sweeps:
  - paper_tuning
  checks:
  - "the paper's tunings, worst case: residual / SkipOGD"
  - 'best tunings, moderate window: one-point / SkipOGD'
  - "no gap on waves alone, at SkipOGD's tuning: residual / SkipOGD"
  - 'no gap at best tunings and a moderate window: residual / SkipOGD'
stress_test:
  checks:
  - 'Theorem 2: a tenth of the bound is broken'
  - 'Theorem 3: a tenth of the bound is broken'
  - 'Theorem 4: a tenth of the bound is broken'
  - 'Theorem 5: a tenth of the bound is broken'
  - 'Theorem 6: a tenth of the bound is broken'
errata:
  sweeps:
  - b4
  - b7
  - b11
  checks:
  - 'B4: regret / stated floor'
  - 'B4: regret / capped floor'
  - 'B7: regret / stated bound'
  - 'B7: regret / corrected bound'
  - 'B10: regret / corrected bound (vacuous here)'
  - 'B11: regret / corrected bound (vacuous here)'
real_data:
  checks:
  - a thousandth of OGD's bound is broken
