# The full preset, which gives the results that we report. config/README.md explains every key.
format_version: 2
seed: 0
shard_seconds: 20

tolerances:
  exponent: 0.05
  slow_exponent: 0.15
  closed_form: 0.10
  attained: 0.05
  sharp: 0.02
  separation: 2
  knee: 10
  rounding: 1.0e-9

recorded_failures:
  why_skipping:
    "Residual OGD, best tuning found: exponent of worst-case regret in w": >-
      This check tests a claim of our own, and no result of the paper depends on it.
      Our lower bound for the residual estimator assumes a bounded ratio of step size to smoothing radius, but the best ratio that we find grows with w.
      The regret at the best tuning seems to fall faster than w^(-2/3), and these values of w cannot decide whether it continues to do so.
allow_inconclusive: none
check_proofs: true

claims:
  theorem_1:
    exact: {T: [2^6, 2^7, 2^8, 2^9, 2^10], alpha: [1/4, 1/2, 3/4], seeds: 1}
    noisy: {T: [2^6, 2^8, 2^10, 2^12], alpha: [1/4, 1/2, 3/4], sigma: 1/4, seeds: 32}
    noisy_small_step: {T: [2^6, 2^8, 2^10, 2^12], alpha: [1/4, 1/2, 3/4], sigma: 1/4, seeds: 1024}
    half_window: {T: [2^6, 2^7, 2^8, 2^9, 2^10, 2^11], seeds: 1}
  corollary_1:
    staircase: {w: [2^6, 2^7, 2^8, 2^9], seeds: 1}
    pit: {w: [2^6, 2^7, 2^8], seeds: 16}
    exact: {w: [2^6, 2^7, 2^8, 2^9], seeds: 1}
    noisy: {w: [2^9, 2^11, 2^13], sigma: 1/4, seeds: 16}
    worst_exact: {d: 4, w: [2^6, 2^7, 2^8, 2^9], sigma: 0, repeats: 16, seeds: 1}
    worst_noisy: {d: 4, w: [2^9, 2^11, 2^13], sigma: 1/4, repeats: 64, seeds: 1}
    many_gradients: {w: [2^6, 2^7, 2^8, 2^9], seeds: 1}
    span: {w: 24, sigma: [0, 1/4], seeds: 16}
    outside_span: {w: 24, seeds: 16}
    short_chain: {w: [2^8, 2^9, 2^10], seeds: 1}
    gate: {w: 2^11, sigma: 1/4, seeds: 64}
  theorem_2:
    worst_step: {d: 4, w: 2^12, eta: [2^-7, 2^-5, 2^-3, 2^-1], sigma: 0.01, repeats: 16, seeds: 1}
    step: {d: 4, w: 2^12, eta: [2^-7, 2^-5, 2^-3, 2^-1], sigma: 0.01, seeds: 16}
    noise_step: {d: 4, w: 2^14, eta: [2^-7, 2^-6, 2^-5, 2^-4, 2^-3], sigma: 0.1, seeds: 16}
    noise_size: {d: 4, w: 2^14, eta: 1/8, sigma: [0.025, 0.05, 0.1, 0.2], seeds: 16}
    loud: {d: 4, w: 2^14, eta: 1/2, sigma: 0.1, seeds: 16}
  corollary_2:
    worst_window: {d: 4, w: [2^6, 2^8, 2^10, 2^12], repeats: 16, seeds: 1}
    worst_noisy_window: {d: 4, w: [2^10, 2^12, 2^14, 2^16], sigma: 1, repeats: 64, seeds: 1}
    worst_noise: {d: 4, w: 2^14, sigma: [1/16, 1/8, 1/4, 1/2, 1], repeats: 64, seeds: 1}
    window: {d: 4, w: [2^6, 2^8, 2^10, 2^12, 2^14, 2^16], seeds: 1}
    dimension: {d: [2, 4, 16, 64], w: 2^12, seeds: 1}
    horizon: {d: 4, w: 2^8, T: [2^13, 2^14, 2^15, 2^16], seeds: 1}
    noisy_window: {d: 4, w: [2^10, 2^12, 2^14, 2^16, 2^18], sigma: 1, seeds: 16}
    noise: {d: 4, w: 2^14, sigma: [1/4, 1/2, 1, 2], seeds: 16}
    well: {d: 4, w: [2^8, 2^10, 2^12, 2^14, 2^16], sigma: 1/2, seeds: 64}
  lemma_1:
    points: {d: [1, 4, 16], w: 2^10, delta: [0.02, 0.2, 1], draws: 2^14, seeds: 16}
    mean: {d: [1, 4, 16], delta: 2, draws: 2^14, seeds: 16}
    tight: {d: 4, w: [2^6, 2^8, 2^10], delta: 1.0e-4, draws: 2^12, seeds: 16}
  theorem_3:
    step: {d: 4, w: [2^10, 2^12, 2^14], seeds: 16}
    radius: {d: 4, w: 2^16, scale: [1/16, 1/8, 1/4, 1, 4, 8, 16, 32], seeds: 16}
    best_radius: {d: 4, w: [2^12, 2^13, 2^14, 2^15], delta: [2^-8, 2^-7, 2^-6, 2^-5, 2^-4], seeds: 16}
  corollary_3:
    worst_window: {d: 4, w: [2^11, 2^13, 2^15, 2^17], repeats: 64, seeds: 1}
    worst_dimension: {d: [2, 4, 8, 16, 32, 64], w: 2^14, repeats: 16, seeds: 1}
    window: {d: 4, w: [2^9, 2^11, 2^13, 2^15, 2^17], seeds: 48}
    dimension: {d: [2, 4, 8, 16, 32, 64], w: 2^14, seeds: 16}
    horizon: {d: 4, w: 2^9, T: [2^14, 2^15, 2^16, 2^17], seeds: 16}
    well_window: {d: 4, w: [2^9, 2^11, 2^13, 2^15], seeds: 64}
    well_dimension: {d: [2, 4, 8, 16, 32, 64], w: 2^14, seeds: 16}
  lemma_2:
    points: {d: [1, 4, 16], w: 2^10, delta: [0.02, 0.2, 1], draws: 2^14, seeds: 16}
    mean: {d: [1, 4, 16], delta: 2, draws: 2^14, seeds: 16}
    tight: {d: 4, w: 2^6, delta: [0.01, 0.03, 0.1], draws: 2^12, seeds: 16}
  theorem_4:
    worst_step: {d: 4, w: 2^10, K: [1, 4, 16], repeats: 64, seeds: 1}
    step: {d: 4, w: 2^10, K: [1, 4, 16], seeds: 16}
    bias: {d: 4, w: 2^16, delta: [0.025, 0.05, 0.1], seeds: 16}
    floor: {d: 2, w: 16, K: [2^3, 2^5, 2^7, 2^9, 2^11], seeds: 16}
  corollary_4:
    worst_window: {d: 4, w: [2^9, 2^11, 2^13, 2^15], repeats: 64, seeds: 1}
    worst_dimension: {d: [2, 4, 8, 16, 32, 64], w: 2^13, repeats: 16, seeds: 1}
    worst_budget: {d: 4, w: 2^10, K: [1, 2, 4, 8, 16, 32], repeats: 64, seeds: 1}
    window: {d: 4, w: [2^9, 2^11, 2^13, 2^15], seeds: 16}
    dimension: {d: [2, 4, 8, 16, 32, 64], w: 2^13, seeds: 16}
    horizon: {d: 4, w: 2^9, T: [2^14, 2^15, 2^16, 2^17], seeds: 16}
    budget: {d: 4, w: 2^10, K: [1, 2, 4, 8, 16, 32], seeds: 16}
    well: {d: 4, w: [2^7, 2^9, 2^11, 2^13], seeds: 64}
    full_budget: {d: 2, w: [32, 64, 128, 256], seeds: 32}
    knee: {w: [128, 256, 512], share: [1/4, 1, 4], seeds: 16}
  theorem_5:
    worst_step: {d: 2, w: 2^16, eta: [2^-13, 2^-12, 2^-11, 2^-10], delta: 0.3, repeats: 64, seeds: 1}
    grid: {d: 2, w: 2^14, eta: [2^-11, 2^-9, 2^-7], delta: [0.15, 0.3, 0.6], seeds: 16}
    step: {d: 2, w: 2^15, eta: [2^-12, 2^-11, 2^-10], delta: 0.2, seeds: 64}
    bias: {w: 2^20, eta: 2^-10, delta: [0.35, 0.5, 0.7], seeds: 16}
    variance: {w: 2^14, eta: [2^-10, 2^-9, 2^-8, 2^-7], delta: 0.1, seeds: 16}
  corollary_5:
    worst_window: {d: 2, w: [2^12, 2^14, 2^16, 2^18], repeats: 16, seeds: 1}
    worst_dimension: {d: [1, 2, 4, 8], w: 2^18, repeats: 16, seeds: 1}
    window: {d: 2, w: [2^14, 2^16, 2^18, 2^20], seeds: 16}
    dimension: {d: [1, 2, 4], w: 2^18, seeds: 16}
    horizon: {d: 2, w: 2^12, T: [2^17, 2^18, 2^19], seeds: 32}
    well: {d: 2, w: [2^12, 2^14, 2^16, 2^18], seeds: 64}
  lemma_3:
    points: {d: [1, 4, 16], w: 2^10, delta: [0.02, 0.2, 1], draws: 2^14, seeds: 16}
    mean: {d: [1, 4, 16], delta: 2, draws: 2^14, seeds: 16}
    tight: {w: 2^14, delta: [0.01, 0.03, 0.1], draws: 2^18, seeds: 16}
    moving: {delta: 0.01, kappa: [1/16, 1/8, 1/4, 1/2], draws: 2^14, seeds: 16}
    recursion: {d: 2, delta: 0.01, kappa: [2, 4, 8], draws: 64, seeds: 256}
  theorem_6:
    worst_step: {d: 2, w: 2^15, eta: [2^-12, 2^-11, 2^-10, 2^-9], delta: 0.2, repeats: 64, seeds: 1}
    grid: {d: 2, w: 2^14, eta: [2^-11, 2^-9, 2^-7], delta: [0.15, 0.3, 0.6], seeds: 16}
    step: {d: 2, w: 2^15, eta: [2^-12, 2^-11, 2^-10], delta: 0.2, seeds: 16}
    bias: {w: 2^20, eta: 2^-10, delta: [0.35, 0.5, 0.7], seeds: 16}
    variance: {d: 2, w: 2^14, eta: [2^-10, 2^-9, 2^-8], delta: 0.025, seeds: 128}
  corollary_6:
    worst_window: {d: 2, w: [2^12, 2^14, 2^16, 2^18], repeats: 16, seeds: 1}
    worst_dimension: {d: [1, 2, 4, 8], w: 2^16, repeats: 16, seeds: 1}
    window: {d: 2, w: [2^12, 2^14, 2^16, 2^18], seeds: 16}
    dimension: {d: [2, 4, 8, 16], w: 2^17, seeds: 16}
    horizon: {d: 2, w: 2^12, T: [2^17, 2^18, 2^19], seeds: 32}
    well: {d: 2, w: [2^12, 2^14, 2^16], seeds: 128}
  held_out:  # These grids were fixed before their first run. If you tune them, they are no longer held out.
    ogd_window: {d: 7, w: [300, 3000, 30000], sigma: 0, repeats: 16, seeds: 1}
    noisy_window: {d: 7, w: [1500, 9000, 54000], sigma: 0.7, repeats: 16, seeds: 1}
    noisy_window_again: {d: 9, w: [1100, 7700, 43000], sigma: 0.55, repeats: 16, seeds: 1}
    noise: {d: 7, w: 20000, sigma: [0.15, 0.45, 1.35], repeats: 16, seeds: 1}
    skip_window: {d: 5, w: [1500, 9000, 54000], repeats: 16, seeds: 1}
    skip_dimension: {d: [5, 13, 37], w: 20000, repeats: 16, seeds: 1}
    loop_window: {d: 5, w: [700, 4200, 25000], K: 1, repeats: 16, seeds: 1}
    loop_dimension: {d: [5, 13, 37], w: 12000, K: 1, repeats: 16, seeds: 1}
    loop_budget: {d: 5, w: 1500, K: [3, 9, 25], repeats: 16, seeds: 1}
    one_point_window: {d: 3, w: [12000, 48000, 190000], repeats: 16, seeds: 1}
    one_point_dimension: {d: [3, 5, 10], w: 250000, repeats: 16, seeds: 1}
    residual_window: {d: 3, w: [5000, 20000, 80000], repeats: 16, seeds: 1}
    residual_dimension: {d: [3, 5, 10], w: 60000, repeats: 16, seeds: 1}
    double_loop_window: {d: 5, w: [20, 70, 230], repeats: 16, seeds: 1}
    chain: {w: [90, 300, 700], sigma: [0, 0.3], seeds: 16}
  multi_gradient:
    worst_window: {d: 2, w: [16, 32, 64, 128, 256], repeats: 16, seeds: 1}
    window: {d: 2, w: [16, 32, 64, 128, 256, 512], seeds: 32}
    horizon: {d: 2, w: 1, T: [2^8, 2^10, 2^12], seeds: 16}
  staircase:
    window: {w: [2^5, 2^7, 2^9, 2^11], seeds: 1}
    budget: {w: 2^7, K: [1, 2, 4, 8, 16], seeds: 1}
    broken: {w: [2^5, 2^7, 2^9], seeds: 1}
    picture: {w: 8, seeds: 1}
  moving_pit:
    learners: {w: [2^6, 2^8, 2^10], seeds: 16}
    follower: {w: [2^6, 2^8, 2^10], seeds: 256}
  sharp_constant:
    papers_step: {w: [2^3, 2^5, 2^7, 2^9, 2^11], seeds: 1}
    staircase: {w: 2^10, eta: [1/4, 3/8, 1/2, 3/4, 1, 15/13, 4/3, 3/2, 5/3, 9/5], seeds: 1}
    zigzag: {w: 2^11, eta: [15/13, 4/3, 3/2, 5/3, 9/5], seeds: 1}
    certify_ogd: {eta: [1/4, 1/2, 3/4, 1, 15/13, 3/2, 19/10], seeds: 1}
    certify_momentum: {w: 2^8, beta: [0.1, 0.5, 0.9], stride: [1/8, 1/4, 1/2, 3/4, 1, 5/4, 3/2, 2, 3, 4, 5], seeds: 1}
    little_momentum: {w: 2^8, beta: [1/50, 1/8], stride: [1.15, 1.16, 1.17, 1.18, 1.19], seeds: 1}
  residual_retuned:
    residual: {d: 2, w: [2^11, 2^13, 2^15], repeats: 16, seeds: 1}
    one_point: {d: [1, 2, 4], w: 2^15, repeats: 16, seeds: 1}
  dimension_floor:
    one_value: {d: [8, 16, 32, 64, 128, 256, 512, 1024], w: 2^10, seeds: 16}
    kalman: {d: [8, 16, 32, 64], w: 2^10, seeds: 32}
    many_values: {d: 128, w: 2^8, K: [1, 2, 4], seeds: 16}
  one_value_floor:
    learners: {d: [2, 4, 16], w: [2^10, 2^12], seeds: 16}
    bayes: {d: [1, 2, 4], w: [2^7, 2^9], seeds: 128}
  noisy_values:
    best_tuning: {d: 2, w: 2^10, sigma: [2^-12, 2^-8, 2^-4, 1], rehearsals: 4, repeats: 16, seeds: 1}
    papers_tuning: {d: 2, w: [2^10, 2^12, 2^14], sigma: 2^-7, repeats: 16, seeds: 1}
    retuned: {d: 2, w: [2^10, 2^12, 2^14], sigma: 2^-7, repeats: 16, seeds: 1}
    retuned_noise: {d: 2, w: 2^12, sigma: [2^-8, 2^-6, 2^-4], repeats: 16, seeds: 1}
    well: {d: 2, w: [2^8, 2^10, 2^12, 2^14, 2^16, 2^18], sigma: 2^-13, seeds: 32}
    knee: {d: 2, w: [2^9, 2^11, 2^13], sigma_w: [1/8, 1/2, 2, 4], seeds: 64}
    estimators: {d: 2, w: 2^14, sigma: 2^-6, seeds: 32}
  why_skipping:
    best_tuning: {d: 2, w: [2^8, 2^10, 2^12, 2^14, 2^16], rehearsals: 16, repeats: 48, seeds: 1}
    any_tuning: {d: 2, w: 2^10, kappa: [1/8, 1], delta: [2^-9, 2^-7, 2^-5], seeds: 16}
    variance: {d: 2, delta: 0.01, kappa: [1/8, 1/2, 2, 8], draws: 2^11, seeds: 256}
    waves: {d: 2, w: [2^8, 2^10, 2^12], seeds: 16}
    drops: {d: 2, w: [2^8, 2^10, 2^12], seeds: 256}
  stress_test:
    search: {theorem: [2, 3, 4, 5, 6], draws: 2000, repeats: 32, seeds: 1}
  errata:
    b8: {d: 3, w: [16, 32, 64], seeds: 16}
    b10: {w: 2^14, T: [2^16, 2^17, 2^18], eta: 2^-7, delta: 0.1, seeds: 16}
    b11_ripple: {w: 2^18, eta: 1.0e-6, delta: 0.9, L1: [500, 700, 1000], seeds: 16}
    b12: {w: [2000, 4000, 8000], seeds: 16}
    b13: {delta: [1.8, 2, 2.4, 2.8], draws: 2^10, seeds: 16}
  real_data:
    co2: {w: [52, 520], lags: 2, seeds: 16}
