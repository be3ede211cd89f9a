# The deep preset has more seeds and wider ranges, and takes a little under two hours on two cores.
# Each value here overrides the one in config.yaml.
shard_seconds: 300

recorded_failures:
  why_skipping:
    "Residual OGD, best tuning found: exponent of worst-case regret in w": >-
      This check tests a claim of our own, and no result of the paper depends on it.
      As w grows, the search chooses a larger feedback gain for the residual estimator, and our lower bound does not cover a growing gain.
      With seed 0, the regret at the best tuning falls faster than w^(-2/3), though more slowly than SkipOGD's regret.

claims:
  theorem_1:
    exact: {T: [2^6, 2^8, 2^10, 2^12]}
    noisy: {T: [2^6, 2^8, 2^10, 2^12, 2^14, 2^16], seeds: 128}
  corollary_1:
    exact: {w: [2^6, 2^8, 2^10, 2^12]}
    noisy: {w: [2^9, 2^11, 2^13, 2^15], seeds: 128}
    many_gradients: {w: [2^6, 2^7, 2^8, 2^9, 2^10, 2^11]}
  theorem_2:
    step: {d: [4, 64], w: 2^16, eta: [2^-11, 2^-9, 2^-7, 2^-5, 2^-3, 2^-1], sigma: 0.001, seeds: 128}
  corollary_2:
    worst_window: {w: [2^6, 2^8, 2^10, 2^12, 2^14, 2^16]}
    worst_noisy_window: {w: [2^10, 2^12, 2^14, 2^16, 2^18, 2^20]}
    worst_noise: {w: 2^18}
    window: {w: [2^6, 2^10, 2^14, 2^18, 2^22]}
    dimension: {d: [2, 4, 16, 64, 256, 1024]}
    noisy_window: {w: [2^10, 2^13, 2^16, 2^19, 2^22], seeds: 128}
    well: {w: [2^8, 2^11, 2^14, 2^17, 2^20], seeds: 256}
  lemma_1: &lemma
    points: {d: [1, 4, 16, 64], draws: 2^16, seeds: 128}
  theorem_3:
    step: {seeds: 512}
    radius: {w: 2^18, seeds: 128}
    best_radius: {seeds: 512}
  corollary_3:
    worst_window: {w: [2^12, 2^15, 2^18, 2^21]}
    worst_dimension: {d: [2, 8, 32, 128, 256], w: 2^16, repeats: 64}
    window: {w: [2^9, 2^12, 2^15, 2^18, 2^21], seeds: 256}
    dimension: {d: [2, 8, 32, 128, 256], w: 2^16, seeds: 128}
    well_window: {w: [2^9, 2^12, 2^15, 2^18], seeds: 256}
    well_dimension: {d: [2, 8, 32, 128, 256], w: 2^16, seeds: 128}
  lemma_2: *lemma
  theorem_4:
    worst_step: {w: 2^14, K: [1, 4, 16, 64]}
    step: {w: 2^14, K: [1, 4, 16, 64], seeds: 128}
    bias: {seeds: 512}
    floor: {seeds: 512}
  corollary_4:
    worst_window: {w: [2^10, 2^13, 2^16, 2^19]}
    worst_dimension: {d: [2, 8, 32, 128, 256], w: 2^15}
    worst_budget: {w: 2^12, K: [1, 4, 16, 64, 256]}
    window: {w: [2^9, 2^12, 2^15, 2^18, 2^21], seeds: 128}
    dimension: {d: [2, 8, 32, 128, 256], w: 2^16, seeds: 128}
    budget: {w: 2^12, K: [1, 4, 16, 64, 256], seeds: 128}
    full_budget: {w: [32, 128, 512, 1024], seeds: 128}
    knee: {w: [512, 1024, 2048]}
  theorem_5:
    worst_step: {w: 2^18, eta: [2^-15, 2^-14, 2^-13, 2^-12]}
    grid: {seeds: 512}
    step: {seeds: 512}
    bias: {seeds: 512}
    variance: {seeds: 512}
  corollary_5:
    worst_window: {w: [2^14, 2^16, 2^18, 2^20, 2^22]}
    worst_dimension: {d: [1, 2, 4, 8, 16], w: 2^20}
    window: {w: [2^14, 2^16, 2^18, 2^20, 2^22, 2^24], seeds: 64}
    dimension: {d: [2, 4, 8, 16], w: 2^22, seeds: 64}
    well: {w: [2^12, 2^15, 2^18, 2^21], seeds: 256}
  lemma_3: *lemma
  theorem_6:
    worst_step: {w: 2^18, eta: [2^-15, 2^-14, 2^-13, 2^-12]}
    grid: {seeds: 512}
    step: {seeds: 512}
    bias: {seeds: 512}
    variance: {seeds: 512}
  corollary_6:
    worst_window: {w: [2^12, 2^15, 2^18, 2^21]}
    worst_dimension: {d: [1, 2, 4, 8, 16, 32], w: 2^18}
    window: {w: [2^12, 2^15, 2^18, 2^21], seeds: 256}
    dimension: {d: [2, 8, 32], w: 2^20, seeds: 64}
    well: {w: [2^12, 2^16, 2^20], seeds: 256}
  multi_gradient:
    worst_window: {w: [16, 64, 256, 1024]}
    window: {w: [16, 64, 256, 1024, 4096], seeds: 256}
  staircase:
    window: {w: [2^5, 2^8, 2^11, 2^14]}
  moving_pit:
    learners: {w: [2^6, 2^9, 2^12], seeds: 64}
    follower: {w: [2^6, 2^9, 2^12], seeds: 2048}
  one_value_floor:
    learners: {d: [2, 16, 64], w: [2^12, 2^14]}
    bayes: {d: [1, 2, 4, 6], w: [2^8, 2^10], seeds: 512}
  noisy_values:
    best_tuning: {w: 2^12, sigma: [2^-16, 2^-12, 2^-8, 2^-4, 1], rehearsals: 8}
    retuned: {w: [2^10, 2^12, 2^14, 2^16, 2^18]}
  residual_retuned:
    residual: {w: [2^11, 2^14, 2^17, 2^20]}
    one_point: {d: [1, 2, 4, 8, 16], w: 2^18}
  dimension_floor:
    one_value: {seeds: 512}
    many_values: {seeds: 512}
    kalman: {d: [16, 64, 128], w: 2^12}
  why_skipping:
    drops: {w: [2^8, 2^10, 2^12, 2^14, 2^16], seeds: 512}
    best_tuning: {w: [2^8, 2^10, 2^12, 2^14, 2^16, 2^18, 2^20]}
    any_tuning: {seeds: 512}
    waves: {seeds: 512}
  stress_test:
    search: {draws: 40000, repeats: 256}
  real_data:
    co2: {seeds: 256}
