(** The second moments of the residual estimate, in terms of the regret itself: "Better tunings" in docs/beyond.md. *)

From LocalRegret Require Export ResidualMoments.

(** The square is convex. *)
Lemma contraction_squared κ s s' e : 0 <= κ < 1 → 0 <= s' <= κ * s + e →
  (1 - κ) * s' ^ 2 <= (1 - κ) * κ * s ^ 2 + e ^ 2.
Proof.
  intros Hκ step%square_le.
  apply (le_by_gap ((1 - κ) * ((κ * s + e) ^ 2 - s' ^ 2) + κ * ((1 - κ) * s - e) ^ 2)); [ring | positive].
Qed.

(** A sequence that contracts has squares whose sum is bounded by the squares of what feeds it. *)
Lemma contraction_summed κ (s a : nat → R) c (T : nat) : 0 <= κ < 1 → s O = 0 → a O = 0 →
  (∀ t, 0 <= s (S t) <= κ * s t + (a (S t) + a t + c)) →
  (1 - κ) ^ 2 * sum T (λ t, s (S t) ^ 2) <= 8 * sum T (λ t, a (S t) ^ 2) + 2 * c ^ 2 * T.
Proof.
  intros Hκ s_start a_start step.
  assert (0 <= (1 - κ) * κ * s T ^ 2 + 4 * a T ^ 2) as spare by positive.
  enough ((1 - κ) ^ 2 * sum T (λ t, s (S t) ^ 2) + (1 - κ) * κ * s T ^ 2 + 4 * a T ^ 2
          <= 8 * sum T (λ t, a (S t) ^ 2) + 2 * c ^ 2 * T) by lra.
  clear spare. induction T as [| t before]; [rewrite s_start, a_start; simpl; lra |].
  rewrite S_INR. cbn [sum]. pose proof (contraction_squared _ _ _ _ Hκ (step t)).
  pose proof (pow2_ge_0 (a (S t) + a t - c)). pose proof (pow2_ge_0 (a (S t) - a t)). lra.
Qed.

Section Slopes.
Context {setting : Setting} (U : Sphere) (f : Adversary probe) (x1 : vector) (η δ : R).
Hypothesis η_positive : 0 < η.
Hypothesis δ_positive : 0 < δ.
Hypothesis contracts : residual_gain η δ < 1.

Let P := probe_law U no_noise.
Let size := estimate_size f x1 η δ.
Let slope := probed_slope f x1 η δ.
Let cost := round_regret U no_noise f x1 η δ.
Let moment := estimate_moment U no_noise f x1 η δ.
Let κ := residual_gain η δ.
Let b := L1 * δ + 2 * M / (w * δ).

Lemma round_regret_nonnegative t : 0 <= cost t.
Proof.
  unfold cost, round_regret. rewrite expectation_is_mean.
  apply mean_nonnegative; [apply integrable_bounded, bounded_slope | intro; positive].
Qed.

(** The root mean square of the slope that round t probes. A random direction sees the share 1/d of the regret. *)
Definition slope_size (t : nat) : R := match t with O => 0 | S k => sqrt (cost k / d) end.

Lemma slope_size_squared t : slope_size (S t) ^ 2 = cost t / d.
Proof. pose proof (round_regret_nonnegative t). apply pow2_sqrt. positive. Qed.

Lemma rms_slope t : rms_at_most (independent P t) slope (slope_size t).
Proof.
  destruct t as [| t]; [apply rms_at_start; [apply Rle_refl | apply dot_origin_l] |].
  set (steepness past := ∇ (F f past) (residual_ogd f x1 η δ past)).
  apply rms_given_past with (λ past, / d * ‖steepness past‖²); [apply sqrt_pos | |].
  - intro past. pose proof (sphere_isotropic U (steepness past) (steepness past)) as seen.
    apply (mean_at_most_by P _ _ _ _ (heading_has_mean U no_noise _ _ seen)); [| lra].
    intro p. change (slope (p :: past)) with ⟨steepness past, heading p⟩. split; [positive | lra].
  - eapply (mean_at_most_by _ (λ past, / d * ‖steepness past‖²)); [unfold steepness; linearity | |].
    + intro. split; [positive | lra].
    + rewrite slope_size_squared. unfold cost, round_regret. rewrite expectation_is_mean. fold P. lra.
Qed.

Lemma rms_step_by_slopes t s : rms_at_most (independent P t) size s →
  rms_at_most (independent P (S t)) size (κ * s + (d * slope_size (S t) + d * slope_size t + d * b)).
Proof.
  intros before%rms_of_past. pose proof (rms_slope (S t)). pose proof (rms_of_past P t _ _ (rms_slope t)).
  pose proof (rms_noise_change U no_noise (Rle_refl 0) t). pose proof (gain_positive η δ η_positive δ_positive).
  assert (0 < b) by (unfold b; positive).
  eapply (rms_size_by U no_noise f x1 η δ t
            (λ draws, κ * size (tl draws) + d * b + d * Rabs (slope draws)
                      + d * Rabs (slope (tl draws)) + d / δ * Rabs (noise_change draws))).
  - by_minkowski.
  - unfold size, estimate_size. positive.
  - now apply estimate_by_slopes.
  - lra.
Qed.

Lemma moment_nonnegative t : 0 <= moment t.
Proof. apply mean_nonnegative; [now apply (rms_estimate U no_noise (Rle_refl 0)) | intro; positive]. Qed.

Lemma moment_by_slopes t :
  sqrt (moment (S t)) <= κ * sqrt (moment t) + (d * slope_size (S t) + d * slope_size t + d * b).
Proof.
  destruct (rms_step_by_slopes t (sqrt (moment t))) as (nonnegative & _ & small).
  - apply rms_itself. now apply (rms_estimate U no_noise (Rle_refl 0)).
  - rewrite <- (sqrt_pow2 _ nonnegative). apply sqrt_le_1_alt, small.
Qed.

Lemma moments_by_regret (T : nat) :
  (1 - κ) ^ 2 * sum T (λ t, moment (S t))
  <= 8 * (d * expected_regret P f (residual_ogd f x1 η δ) T) + 2 * (d * b) ^ 2 * T.
Proof.
  rewrite expected_regret_as_sum, <- (sum_scale T d).
  rewrite (sum_ext T (λ t, moment (S t)) (λ t, sqrt (moment (S t)) ^ 2))
    by (intros; symmetry; apply pow2_sqrt, moment_nonnegative).
  rewrite (sum_ext T (λ t, d * _) (λ t, (d * slope_size (S t)) ^ 2))
    by (intros t _; rewrite Rpow_mult_distr, slope_size_squared; unfold cost, round_regret, P; field; positive).
  apply (contraction_summed κ (λ t, sqrt (moment t)) (λ t, d * slope_size t)).
  - split; [now apply Rlt_le, gain_positive | assumption].
  - change (moment 0) with (estimate_size f x1 η δ [] ^ 2). rewrite estimate_size_start. apply sqrt_pow2. lra.
  - apply Rmult_0_r.
  - intro t. split; [positive | apply moment_by_slopes].
Qed.

End Slopes.
