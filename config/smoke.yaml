# The smoke preset has small grids, for testing the pipeline. Each value here overrides the one in config.yaml.
# The accepted ranges are those of the full preset, so a few checks may be inconclusive here, but none should fail.
# The deliberately broken algorithms (the target `mutants`) use these grids under every preset.
allow_inconclusive: built-in
check_proofs: false

claims:
  theorem_1:
    exact: {T: [2^6, 2^7], alpha: [1/2]}
    noisy: {T: [2^6, 2^8], alpha: [1/2], seeds: 8}
    noisy_small_step: {T: [2^6, 2^8], alpha: [1/2], seeds: 8}
    half_window: {T: [2^6, 2^7, 2^8]}
  corollary_1:
    staircase: {w: [2^4, 2^6]}
    pit: {w: 2^5, seeds: 4}
    exact: {w: [2^8, 2^9]}
    noisy: {w: [2^8, 2^10], seeds: 8}
    worst_exact: {w: [2^6, 2^8]}
    worst_noisy: {w: [2^9, 2^13], sigma: 1/8, repeats: 8}
    many_gradients: {w: [2^6, 2^7, 2^8]}
    span: {w: 12, seeds: 4}
    outside_span: {w: 12, seeds: 4}
    short_chain: {w: 2^8}
    gate: {w: 2^9, seeds: 8}
  theorem_2:
    worst_step: {w: 2^10, eta: [2^-6, 2^-1], repeats: 4}
    step: {eta: [2^-5, 2^-1], seeds: 4}
    noise_step: {w: 2^13, eta: [2^-6, 2^-4], seeds: 12}
    noise_size: {w: 2^12, sigma: [0.025, 0.2], seeds: 6}
    loud: {w: 2^12, seeds: 4}
  corollary_2:
    worst_window: {w: [2^6, 2^10]}
    worst_noisy_window: {w: [2^9, 2^13], sigma: 1/8, repeats: 8}
    worst_noise: {w: 2^12, sigma: [1/16, 1], repeats: 6}
    window: {w: [2^6, 2^8, 2^10]}
    dimension: {w: 2^10}
    noisy_window: {w: [2^12], seeds: 8}
    noise: {w: 2^12, sigma: [1/4, 1/2], seeds: 8}
    well: {w: [2^10, 2^12], seeds: 6}
  lemma_1: &lemma
    points: {d: [1, 4], w: 2^8, delta: [0.05], draws: 2^11, seeds: 4}
    mean: {d: [1, 4], draws: 2^12, seeds: 6}
    tight: {draws: 2^9, seeds: 4}
  theorem_3:
    step: {w: [2^11], seeds: 8}
    radius: {scale: [1/16, 1/4, 4, 32], seeds: 3}
    best_radius: {w: [2^9, 2^12], delta: [2^-7, 2^-4], seeds: 6}
  corollary_3:
    worst_window: {d: 2, w: [2^10, 2^14], repeats: 8}
    worst_dimension: {d: [1, 16], w: 2^12, repeats: 8}
    window: {w: [2^11, 2^12], seeds: 8}
    dimension: {d: [2, 8], w: 2^12, seeds: 6}
    horizon: {w: 2^11, T: [2^14, 2^15], seeds: 6}
    well_window: {w: [2^11, 2^12], seeds: 6}
    well_dimension: {d: [2, 8], w: 2^12, seeds: 6}
  lemma_2: *lemma
  theorem_4:
    worst_step: {d: 2, w: 2^9, K: [1, 16], repeats: 8}
    step: {K: [1, 4], seeds: 8}
    bias: {w: 2^15, delta: [0.04, 0.1], seeds: 3}
    floor: {K: [2^5, 2^10], seeds: 4}
  corollary_4:
    worst_window: {d: 2, w: [2^9, 2^13], repeats: 8}
    worst_dimension: {d: [1, 16], w: 2^11, repeats: 8}
    worst_budget: {d: 2, w: 2^9, K: [1, 16], repeats: 8}
    window: {w: [2^10, 2^11], seeds: 8}
    dimension: {d: [2, 8], w: 2^11, seeds: 6}
    horizon: {w: 2^10, T: [2^13, 2^14], seeds: 8}
    budget: {K: [2, 4], seeds: 6}
    well: {w: [2^10, 2^11], seeds: 8}
    full_budget: {w: [32, 64], seeds: 4}
    knee: {w: [64, 128], seeds: 3}
  theorem_5: &biased_descent
    grid: {w: 2^12, eta: [2^-9], delta: [0.3], seeds: 4}
    worst_step: {w: 2^14, eta: [2^-11, 2^-9], repeats: 6}
    step: {w: 2^14, eta: [2^-11], seeds: 6}
    bias: {w: 2^17, eta: 2^-9, delta: [0.5, 0.7], seeds: 2}
    variance: {eta: [2^-8], seeds: 12}
  corollary_5:
    worst_window: {d: 1, w: [2^10, 2^16], repeats: 4}
    worst_dimension: {d: [1, 3], w: 2^13, repeats: 6}
    window: {w: [2^14], seeds: 6}
    dimension: {d: [4], w: 2^15, seeds: 4}
    horizon: {w: 2^13, T: [2^17], seeds: 6}
    well: {w: [2^12, 2^15], seeds: 32}
  lemma_3:
    <<: *lemma
    tight: {w: 2^8, delta: [0.3], draws: 2^14, seeds: 6}
    moving: {draws: 2^11, seeds: 4}
    recursion: {kappa: [4, 8], seeds: 32}
  theorem_6: *biased_descent
  corollary_6:
    worst_window: {d: 1, w: [2^10, 2^14], repeats: 6}
    worst_dimension: {d: [1, 4], w: 2^13, repeats: 4}
    window: {w: [2^12, 2^13], seeds: 4}
    dimension: {d: [1, 4], w: 2^13, seeds: 4}
    horizon: {T: [2^16], seeds: 4}
    well: {w: [2^13], seeds: 32}
  held_out:  # Only the full preset's grids for this claim are held out. These small ones are not.
    ogd_window: {d: 2, w: [100, 1000]}
    noisy_window: {d: 2, w: [900, 7000], sigma: 0.08, repeats: 6}
    noisy_window_again: {d: 3, w: [700, 5000], sigma: 0.08, repeats: 6}
    noise: {d: 2, w: 6000, sigma: [0.03, 0.2], repeats: 6}
    skip_window: {d: 2, w: [900, 9000], repeats: 6}
    skip_dimension: {d: [1, 10], w: 3000, repeats: 6}
    loop_window: {d: 2, w: [200, 3000], repeats: 6}
    loop_dimension: {d: [1, 10], w: 1500, repeats: 6}
    loop_budget: {d: 2, w: 300, K: [1, 12], repeats: 6}
    one_point_window: {d: 1, w: [600, 12000], repeats: 6}
    one_point_dimension: {d: [1, 3], w: 9000, repeats: 6}
    residual_window: {d: 1, w: [500, 6000], repeats: 4}
    residual_dimension: {d: [1, 4], w: 6000, repeats: 8}
    double_loop_window: {d: 2, w: [20, 60]}
    chain: {w: [40, 100], seeds: 4}
  multi_gradient:
    worst_window: {w: [16, 64]}
    window: {w: [16, 128], seeds: 16}
    horizon: {seeds: 8}
  staircase:
    window: {w: [2^5, 2^7]}
    budget: {w: 2^5, K: [1, 4]}
    broken: {w: 2^5}
  moving_pit:
    learners: {w: [2^5, 2^7], seeds: 4}
    follower: {w: [2^5, 2^7], seeds: 128}
  sharp_constant:
    papers_step: {w: [2^5, 2^10]}
    staircase: {w: 2^8, eta: [1/4, 1, 3/2]}
    zigzag: {w: 2^9, eta: 4/3}
    certify_ogd: {eta: [1/2, 3/2]}
    certify_momentum: {w: 2^6, beta: 0.5, stride: [1/2, 1, 5]}
    little_momentum: {w: 2^6, beta: 1/50, stride: [1.16, 1.17]}
  residual_retuned:
    residual: {d: 1, w: [2^9, 2^13], repeats: 4}
    one_point: {d: [1, 3], w: 2^13, repeats: 6}
  dimension_floor:
    one_value: {d: [8, 512], w: 2^8, seeds: 8}
    kalman: {d: [8, 32], w: 2^9, seeds: 64}
    many_values: {d: 16, w: 2^8, K: [1, 4], seeds: 4}
  one_value_floor:
    learners: {d: [2, 8], w: [2^9, 2^10], seeds: 8}
    bayes: {d: [1, 2], w: 2^8, seeds: 64}
  noisy_values:
    best_tuning: {w: 2^7, sigma: [2^-10, 1/2], rehearsals: 2, repeats: 8}
    papers_tuning: {w: [2^9, 2^12], repeats: 8}
    retuned: {w: [2^10, 2^12], repeats: 8}
    retuned_noise: {w: 2^10, sigma: [2^-7, 2^-3], repeats: 8}
    well: {w: [2^8, 2^13, 2^14], sigma: 2^-10, seeds: 16}
    knee: {w: [2^9, 2^12], sigma_w: [1/4, 2], seeds: 16}
    estimators: {w: 2^12, seeds: 16}
  why_skipping:
    best_tuning: {w: [2^8, 2^12, 2^15], rehearsals: 8, repeats: 4}
    any_tuning: {delta: [2^-9, 2^-5], seeds: 4}
    variance: {kappa: [1/4, 1, 8], draws: 2^9, seeds: 64}
    waves: {w: [2^8, 2^11], seeds: 4}
    drops: {w: [2^10, 2^12], seeds: 32}
  stress_test:
    search: {draws: 300, repeats: 4}
  errata:
    b10: {T: [2^16, 2^17], seeds: 4}
    b11_ripple: {L1: [500, 1000], seeds: 2}
  real_data:
    co2: {w: [26, 104], seeds: 2}
