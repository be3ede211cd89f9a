# Small grids that test the pipeline. These lines replace those of config.yaml, and the ranges stay the same.
# A check here may be inconclusive, but none should fail.
claims:
  theorem_1:
    exact: {T: [2^6, 2^7], alpha: [1/2]}
    noisy: {T: [2^6, 2^8], alpha: [1/2], seeds: 4}
    half_window: {T: [2^6, 2^7, 2^8]}
  corollary_1:
    exact: {w: [2^6, 2^7]}
    noisy: {w: [2^8, 2^10], seeds: 4}
    many_gradients: {w: [2^6, 2^7, 2^8]}
    span: {w: 12, seeds: 4}
    outside_span: {w: 12, seeds: 4}
    short_chain: {w: 2^8}
    gate: {w: 2^9, seeds: 8}
  theorem_2:
    step: {eta: [2^-5, 2^-1], seeds: 4}
    noise_step: {eta: [2^-6, 2^-4], seeds: 4}
    noise_size: {sigma: [0.05, 0.2], seeds: 4}
    loud: {seeds: 4}
  corollary_2:
    window: {w: [2^6, 2^8, 2^10]}
    noisy_window: {w: [2^10, 2^12], seeds: 4}
    noise: {w: 2^12, sigma: [1/4, 1], seeds: 4}
    well: {w: [2^10, 2^12], seeds: 4}
  lemma_1: &lemma
    points: {d: [1, 4], delta: [0.2], draws: 2^11, seeds: 4}
    mean: {draws: 2^11, seeds: 4}
    impostor: {seeds: 4}
    tight: {seeds: 4}
  theorem_3:
    step: {w: [2^10, 2^12], seeds: 4}
    radius: {scale: [1/16, 1/4, 4, 32], seeds: 3}
    best_radius: {w: [2^12, 2^13], delta: [2^-7, 2^-6, 2^-5], seeds: 4}
  corollary_3:
    window: {w: [2^9, 2^11, 2^13], seeds: 4}
    dimension: {d: [2, 4, 8], w: 2^12, seeds: 4}
    horizon: {T: [2^14, 2^16], seeds: 4}
    well_window: {w: [2^10, 2^12], seeds: 4}
    well_dimension: {d: [2, 8], w: 2^12, seeds: 4}
  lemma_2: *lemma
  theorem_4:
    step: {K: [1, 4], seeds: 4}
    bias: {delta: [0.05, 0.1], seeds: 3}
    floor: {K: [2^5, 2^9], seeds: 4}
  corollary_4:
    window: {w: [2^9, 2^11], seeds: 4}
    dimension: {d: [2, 4, 8], w: 2^11, seeds: 4}
    horizon: {T: [2^14, 2^16], seeds: 4}
    budget: {K: [1, 4], seeds: 4}
    well: {w: [2^9, 2^11], seeds: 4}
    family_window: {w: [2^8, 2^10], seeds: 4}
    family_dimension: {d: [2, 8], w: 2^10, seeds: 4}
    full_budget: {w: [32, 64], seeds: 4}
    knee: {w: [64, 128], seeds: 3}
  theorem_5: &biased_descent
    grid: {eta: [2^-11, 2^-9], delta: [0.3], seeds: 3}
    step: {eta: [2^-12, 2^-10], seeds: 4}
    bias: {w: 2^18, delta: [0.5, 0.7], seeds: 2}
    variance: {seeds: 4}
  corollary_5:
    window: {w: [2^14, 2^16], seeds: 4}
    dimension: {d: [2, 4], w: 2^16, seeds: 3}
    horizon: {T: [2^17, 2^18], seeds: 4}
    well: {w: [2^12, 2^14], seeds: 4}
  lemma_3:
    <<: *lemma
    moving: {draws: 2^11, seeds: 4}
  theorem_6: *biased_descent
  corollary_6:
    window: {w: [2^12, 2^14], seeds: 4}
    dimension: {d: [2, 4], w: 2^14, seeds: 4}
    horizon: {T: [2^17, 2^18], seeds: 4}
    well: {w: [2^12, 2^14], seeds: 4}
  multi_gradient:
    window: {w: [16, 64], seeds: 4}
    horizon: {seeds: 4}
  why_skipping:
    variance: {kappa: [1/4, 1, 8], draws: 2^11, seeds: 8}
    waves: {w: [2^8, 2^10], seeds: 4}
    drops: {w: [2^10, 2^12], seeds: 8}
    paper_tuning: {w: [2^8, 2^9], seeds: 3}
    best_tuning: {w: [2^7, 2^9], rehearsals: 8, repeats: 1}
  stress_test:
    search: {draws: 300, repeats: 4}
  real_data:
    co2: {w: [26, 104], seeds: 2}
