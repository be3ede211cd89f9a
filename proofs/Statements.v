(** Every statement that Coq checks. This file holds no proof.

    Each is proved in theorems/, under the same name. [∀ (setting : Setting)] ranges over every d, w, M, L0 and L1.
    B-numbers are items of docs/errata.md. The sine chain, the staircase and the moving pit are our hard losses,
    which docs/bounds.md and docs/beyond.md describe. *)

From LocalRegret Require Export Bounds.

(** * The setting *)

(** F_t has the three constants of the losses. *)
Definition window_constants : Prop := ∀ (setting : Setting) Ω (f : Adversary Ω) past,
  assumption_1 (F f past).

(** From one round to the next, F_t moves by at most 2M/w, and its gradient by at most 2L0/w. *)
Definition window_drift : Prop := ∀ (setting : Setting) Ω (f : Adversary Ω) ω past x,
  Rabs (F f (ω :: past) x - F f past x) <= 2 * M / w ∧
  ‖∇ (F f (ω :: past)) x ⊖ ∇ (F f past) x‖ <= 2 * L0 / w.

(** Along any points, the descents F_t(z_t) - F_t(z_(t+1)) of T rounds sum to at most 2MT/w. *)
Definition telescoping : Prop := ∀ (setting : Setting) Ω (f : Adversary Ω) z draws,
  total (λ ω past, F f past (z past) - F f past (z (ω :: past))) draws <= length draws * (2 * M / w).

(** A loss with a Lipschitz gradient stays within a parabola of its tangent. *)
Definition quadratic_bound : Prop := ∀ (setting : Setting) H x v, assumption_1 H →
  Rabs (H (x ⊕ v) - H x - ⟨∇ H x, v⟩) <= L1 / 2 * ‖v‖².

(** A uniform direction has mean 0 and covariance I/d. *)
Definition sphere_moments : Prop := ∀ (setting : Setting) (U : Sphere) a b,
  U (λ u, ⟨a, u⟩) = 0 ∧ U (λ u, ⟨a, u⟩ * ⟨b, u⟩) = ⟨a, b⟩ / d.

(** The mean of (d/δ) H(x + δu) u is within L1 δ of the gradient. *)
Definition sphere_bias : Prop := ∀ (setting : Setting) (U : Sphere) H x δ a, assumption_1 H → 0 < δ →
  Rabs (U (λ u, d / δ * H (x ⊕ δ ⊙ u) * ⟨a, u⟩) - ⟨a, ∇ H x⟩) <= L1 * δ * ‖a‖.

(** * One gradient a round *)

(** Theorem 2, for every step size below 2/L1. The paper has η ≤ 1/(2 L1). *)
Definition theorem_2 : Prop := ∀ (setting : Setting) Ω (E : Mean Ω) f G σ x1 η (T : nat),
  assumption_2 E f G σ → 0 < η → L1 * η < 2 →
  expected_regret E f (ogd G x1 η) T <= T * theorem_2_bound η σ.

(** Corollary 2(i): with exact gradients, OGD has regret O(T/w). *)
Definition corollary_2_exact : Prop := ∀ (setting : Setting) f x1 (T : nat),
  regret f (ogd (exact_gradient f) x1 (1 / (2 * L1))) (rounds T) <= 16 * L1 * M / 3 * T / w.

(** Corollary 2(ii): with noise, OGD has regret O(T/w + σT/√w). The paper omits the first term (B7). *)
Definition corollary_2_noisy : Prop := ∀ (setting : Setting) Ω (E : Mean Ω) f G σ x1 (T : nat),
  assumption_2 E f G σ → 0 < σ →
  let η := Rmin (1 / (2 * L1)) (1 / (σ * sqrt w)) in
  expected_regret E f (ogd G x1 η) T <= 16 * L1 * M / 3 * T / w + 2 * (4 * M + L1) / 3 * σ * T / sqrt w.

(** * One value a round, with skipping *)

(** Lemma 1: our bound on the second moment of the estimate (8), which implies the paper's (9). *)
Definition lemma_1 : Prop := ∀ (setting : Setting) (U : Sphere) (f : Adversary probe) ω past x δ, 0 < δ →
  let Ft := F f (ω :: past) in
  probes U exact (λ p, ‖estimate δ Ft x (F f past x) p‖²) <= lemma_1_bound δ (‖∇ Ft x‖) ∧
  lemma_1_bound δ (‖∇ Ft x‖) <= 3 * d * ‖∇ Ft x‖² + 12 * (M * d / (w * δ)) ^ 2 + (L1 * d * δ) ^ 2.

(** Theorem 3, for every step size up to 1/(L1 d), and with noise σ on each value. The paper has σ = 0. *)
Definition theorem_3 : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 η δ (T : nat),
  0 < η → 0 < δ → L1 * η * d <= 1 →
  expected_regret (probes U N) f (skip_ogd f x1 η δ) T <= T * theorem_3_bound η δ σ.

(** Corollary 3: SkipOGD has regret O(dT/w). *)
Definition corollary_3 : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (T : nat),
  expected_regret (probes U exact) f (skip_ogd f x1 (1 / (3 * L1 * d)) (1 / sqrt w)) T
  <= (24 * L1 * M + ((L1 / 2 + 2 * M) ^ 2 + L1 ^ 2 + (L1 + 2 * L0) ^ 2) / 3) * d * T / w.

(** * 2K values a round *)

(** Lemma 2: our bound on the second moment of the estimate (10), which implies the paper's (11). *)
Definition lemma_2 : Prop := ∀ (setting : Setting) (U : Sphere) (f : Adversary loop_draw) past y δ, 0 < δ →
  let Ft := F f past in
  probes U exact (λ p, ‖estimate δ Ft y (Ft y) p‖²) <= lemma_2_bound δ (‖∇ Ft y‖) ∧
  lemma_2_bound δ (‖∇ Ft y‖) <= 2 * d * ‖∇ Ft y‖² + (L1 * d * δ) ^ 2 / 2.

(** Theorem 4, for every step size up to 1/(L1 d), and with noise σ on each value. The paper has σ = 0. *)
Definition theorem_4 : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 η δ (K T : nat),
  0 < η → 0 < δ → L1 * η * d <= 1 → (1 <= K)%nat →
  expected_regret (loop_draws U N K) f (loop_ogd f x1 η δ) T <= T * theorem_4_bound η δ K σ.

(** Corollary 4: LoopOGD has regret O(dT/(wK) + T/w²). *)
Definition corollary_4 : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (K T : nat), (1 <= K)%nat →
  expected_regret (loop_draws U exact K) f (loop_ogd f x1 (1 / (2 * L1 * d)) (1 / (sqrt d * w))) T
  <= 16 * L1 * M * d * T / (w * K) + (8 * L0 ^ 2 + (1 / 4 + 1 / d) * L1 ^ 2) * T / w ^ 2.

(** * One value a round, with the standard estimates *)

(** Theorem 5, with noise σ on each value. The paper has σ = 0. *)
Definition theorem_5 : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 η δ (T : nat),
  0 < η → 0 < δ →
  expected_regret (probes U N) f (one_point_ogd f x1 η δ) T <= T * theorem_5_bound η δ σ.

(** Corollary 5: one-point OGD has regret O(dT/w^(1/3)). *)
Definition corollary_5 : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (T : nat),
  expected_regret (probes U exact) f (one_point_ogd f x1 (1 / (d * w ^^ (2 / 3))) (1 / w ^^ (1 / 6))) T
  <= (4 * d * M + L1 ^ 2 + L1 * d * M ^ 2) * T / w ^^ (1 / 3).

(** Lemma 3, in every run with exact values: our recursion for the estimate (5), and the paper's (27). *)
Definition lemma_3 : Prop := ∀ (setting : Setting) f x1 η δ p past, 0 < η → 0 < δ →
  Forall (λ q, probe_noise q = 0) (p :: past) →
  let g draws := last_estimate (residual f x1 η δ draws) in
  ‖g (p :: past)‖ <= residual_gain η δ * ‖g past‖ + residual_offset δ ∧
  ‖g (p :: past)‖² <= 3 * (d * η * L0 / δ) ^ 2 * ‖g past‖² + 12 * (M * d / (w * δ)) ^ 2 + 12 * (d * L0) ^ 2.

(** If its feedback gain d η L0 / δ is below 1, the estimate (5) has a bounded second moment in every round, even with noise. *)
Definition lemma_3_mean : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 η δ t,
  0 <= σ → 0 < η → 0 < δ → residual_gain η δ < 1 →
  expectation (probes U N) t (λ draws, ‖last_estimate (residual f x1 η δ draws)‖²) <= lemma_3_bound η δ σ.

(** Theorem 6, for every feedback gain d η L0 / δ below 1, and with noise σ on each value.
    The paper has a gain up to 1/3, and σ = 0. *)
Definition theorem_6 : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 η δ (T : nat),
  0 <= σ → 0 < η → 0 < δ → residual_gain η δ < 1 →
  expected_regret (probes U N) f (residual_ogd f x1 η δ) T <= T * theorem_6_bound η δ σ.

(** Corollary 6: residual OGD has regret O(dT/√w). *)
Definition corollary_6 : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (T : nat),
  expected_regret (probes U exact) f (residual_ogd f x1 (1 / (3 * L0 * d * sqrt w)) (1 / sqrt w)) T
  <= (12 * M * L0 + L1 ^ 2 + 3 * L1 * (2 * M + sqrt 2 * L0) ^ 2 / (4 * L0)) * d * T / sqrt w.

(** * Lower bounds *)

(** Theorem 1 with exact gradients: every deterministic learner has regret Ω(T/w^γ), in every dimension.
    The paper's γ > 1/α implies γ ≥ 1. *)
Definition theorem_1_exact : Prop := ∀ (setting : Setting) (A : learner) γ (T : nat), 1 <= γ → (w <= T)%nat →
  ∃ f, Rmin (L0 ^ 2) (2 * M * L1) / 3 * T / w ^^ γ <= regret f (plays f A) (rounds T).

(** Theorem 1 in full: if d ≥ 2T, every linear-span learner has regret Ω(T/w^γ + σT/w^(γ/2)), even at σ = 0.
    Regret is at most L0² T, so a minimum caps the second term (B4). *)
Definition theorem_1_noisy : Prop := ∀ (setting : Setting) σ x1 γ (T : nat),
  0 <= σ → 1 <= γ → (w <= T)%nat → (2 * T <= d)%nat →
  let P := chain_scale in
  forces_regret σ x1 T (P / 1134 * T / w ^^ γ + T / 4536 * Rmin P (σ * sqrt (7 * P / w ^^ γ))).

(** Corollary 1(i), at each window: every deterministic learner has regret Ω(T/w), in every dimension. *)
Definition corollary_1_exact : Prop := ∀ (setting : Setting) (A : learner) (T : nat), (w <= T)%nat →
  ∃ f, Rmin (L0 ^ 2) (2 * M * L1) / 3 * T / w <= regret f (plays f A) (rounds T).

(** Corollary 1(ii), at each window: if d ≥ 2T, every linear-span learner has regret Ω(σT/√w).
    Regret is at most L0² T, so a minimum caps the bound (B4). *)
Definition corollary_1_noisy : Prop := ∀ (setting : Setting) σ x1 (T : nat),
  0 < σ → (w <= T)%nat → (2 * T <= d)%nat →
  let P := chain_scale in
  forces_regret σ x1 T (T / 2268 * Rmin P (σ * sqrt (7 * P / w))).

(** The bound that our experiments test for Theorem 1, from one sine chain of n coordinates. *)
Definition fixed_chain : Prop := ∀ (setting : Setting) σ x1 (n T : nat),
  9 * M * L1 / 14 <= L0 ^ 2 → (w <= T)%nat → (n <= d)%nat →
  ((T <= n)%nat → forces_regret 0 x1 T (T * fixed_chain_bound n T)) ∧
  (0 < σ → sqrt (T * M * L1 / 7) / σ <= n → forces_regret σ x1 T (T * fixed_chain_bound n T / 2)).

(** The bound that our experiments test for Corollary 1, from a fresh chain of n coordinates in each window. *)
Definition restarted_chain : Prop := ∀ (setting : Setting) σ x1 (n T : nat),
  9 * M * L1 / 14 <= L0 ^ 2 → (w <= T)%nat → (n * ((T + w - 1) / w) <= d)%nat →
  ((w <= n)%nat → forces_regret 0 x1 T (T * restarted_chain_bound n T)) ∧
  (0 < σ → sqrt (w * M * L1 / 7) / σ <= n → forces_regret σ x1 T (T * restarted_chain_bound n T / 2)).

(** * Results that are not in the paper *)

(** The staircase gives a deterministic learner the regret below in every round from w on. *)
Definition staircase : Prop := ∀ (setting : Setting) (A : learner),
  ∃ f, ∀ past, (w <= length past + 1)%nat → staircase_bound <= ‖∇ (F f past) (plays f A past)‖².

(** For T ≥ 2w, the moving pit gives a randomised learner regret Ω(T/w), on losses that do not depend on its seed. *)
Definition moving_pit : Prop := ∀ (setting : Setting) Seed (E : Mean Seed) (A : Seed → learner) (T : nat),
  ∃ f, T * moving_pit_bound T <= E (λ seed, regret f (plays f (A seed)) (rounds T)).

(** Theorem 2 for exact gradients, with a smaller constant. Coq does not check that it is attained. *)
Definition sharp_ogd : Prop := ∀ (setting : Setting) f x1 η (T : nat), 0 < η → L1 * η < 2 →
  regret f (ogd (exact_gradient f) x1 η) (rounds T) <= T * sharp_ogd_bound η.

(** A learner that ends each round where the gradient is at most τ/w has regret O(T/w²).
    The double loop of Hazan, Singh and Zhang does that, with many gradients a round. *)
Definition double_loop : Prop := ∀ (setting : Setting) (f : Adversary unit) x τ (T : nat),
  (∀ past, ‖∇ (F f past) (x (tt :: past))‖ <= τ / w) →
  regret f x (rounds T) <= T * double_loop_bound τ.

(** A form of Theorem 6 for exact values and short steps, which has no term in d² η L0². *)
Definition residual_by_slope : Prop := ∀ (setting : Setting) (U : Sphere) f x1 η δ (T : nat),
  0 < η → 0 < δ → residual_gain η δ < 1 → slope_feedback η δ < 1 →
  expected_regret (probes U exact) f (residual_ogd f x1 η δ) T <= T * residual_by_slope_bound η δ.

(** Retuned, residual OGD has regret O(dT/w^(2/3)) in long windows. *)
Definition residual_retuned : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (T : nat), (12 * L1 / L0) ^ 3 <= w →
  let δ := 1 / w ^^ (1 / 3) in
  expected_regret (probes U exact) f (residual_ogd f x1 (δ / (3 * d * L0)) δ) T
  <= (24 * M * L0 + 2 * L1 ^ 2 + (L1 + 2 * M) ^ 2 / 4) * d * T / w ^^ (2 / 3).

(** Retuned, one-point OGD has regret O(d^(2/3) T/w^(1/3)). *)
Definition one_point_retuned : Prop := ∀ (setting : Setting) (U : Sphere) f x1 (T : nat),
  let η := 1 / (d * w) ^^ (2 / 3) in
  let δ := d ^^ (1 / 3) / w ^^ (1 / 6) in
  expected_regret (probes U exact) f (one_point_ogd f x1 η δ) T
  <= (4 * M + L1 ^ 2 + L1 * M ^ 2) * d ^^ (2 / 3) * T / w ^^ (1 / 3).

(** Tuned for noisy values, with M = L1 = 1, SkipOGD has regret O(d/w + d√(σ/w) + (dσ)^(2/3)/w^(1/3)) a round. *)
Definition noisy_skip : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 (T : nat),
  M = 1 → L1 = 1 → 0 < σ →
  let δ := noisy_radius (1 / sqrt w) w σ in
  let η := noisy_step (1 / (3 * L1 * d)) δ w σ in
  expected_regret (probes U N) f (skip_ogd f x1 η δ) T
  <= T * ((29 + 4 * L0 ^ 2) * d / w + 11 * d * sqrt (σ / w) + 12 * (d * σ / sqrt w) ^^ (2 / 3)).

(** With M = L1 = 1, LoopOGD has SkipOGD's rate with wK in place of w, and a further term in 1/w². *)
Definition noisy_loop : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 (K T : nat),
  M = 1 → L1 = 1 → 0 < σ → (1 <= K)%nat →
  let n := w * K in
  let δ := noisy_radius (1 / (sqrt d * w)) n σ in
  let η := noisy_step (1 / (2 * L1 * d)) δ n σ in
  expected_regret (loop_draws U N K) f (loop_ogd f x1 η δ) T
  <= T * (16 * d / n + (3 + 8 * L0 ^ 2) / w ^ 2 + 13 * d * sqrt (σ / n) + 14 * (d * σ / sqrt n) ^^ (2 / 3)).

(** With M = L1 = 1, one-point OGD has SkipOGD's rate with d/w^(1/3) in place of d/w. *)
Definition noisy_one_point : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 (T : nat),
  M = 1 → L1 = 1 → 0 < σ →
  let δ := noisy_radius (1 / w ^^ (1 / 6)) w σ in
  let η := noisy_step (1 / (d * w ^^ (2 / 3))) δ w σ in
  expected_regret (probes U N) f (one_point_ogd f x1 η δ) T
  <= T * (6 * d / w ^^ (1 / 3) + 5 * d * sqrt (σ / w) + 6 * (d * σ / sqrt w) ^^ (2 / 3)).

(** With M = L1 = 1 and a feedback gain of at most 1/3, residual OGD has the rate 1/w^(1/3) at any fixed noise. *)
Definition noisy_residual : Prop := ∀ (setting : Setting) (U : Sphere) σ (N : Noise σ) f x1 (T : nat),
  M = 1 → L1 = 1 → 0 < σ →
  let δ := noisy_radius (1 / sqrt w) w σ in
  let η := noisy_step (δ / (3 * L0 * d)) δ w σ in
  expected_regret (probes U N) f (residual_ogd f x1 η δ) T
  <= T * ((12 * L0 + 14 * (2 + L0 ^ 2) * (1 + sqrt σ) / σ) * d / sqrt w + 1 / w
          + 18 * d * sqrt (σ / w) + 19 * (d * σ / sqrt w) ^^ (2 / 3)).

(** * The hypotheses can be met *)

(** In every setting, some adversary plays only losses that are not constant. *)
Definition losses_exist : Prop := ∀ (setting : Setting) Ω,
  ∃ f : Adversary Ω, ∀ past, ∃ x y, f past x ≠ f past y.

(** In every dimension, some law of directions is unchanged by every reflection. *)
Definition sphere_exists : Prop := ∀ (setting : Setting), inhabited Sphere.

(** There is noise on values with each variance. *)
Definition noise_exists : Prop := ∀ σ, ∃ N : Noise σ, N (λ ξ, ξ ^ 2) = σ ^ 2.

(** Any losses have an oracle with each variance. *)
Definition oracle_exists : Prop := ∀ (setting : Setting) (f : Adversary bool) σ,
  ∃ E G, assumption_2 E f G σ ∧ ∀ past x, E (λ ω, ‖G past x ω ⊖ ∇ (F f past) x‖²) = σ ^ 2.

(** OGD is a linear-span learner. *)
Definition ogd_in_span : Prop := ∀ Ω (G : oracle Ω) x1 η, linear_span G x1 (ogd G x1 η).
