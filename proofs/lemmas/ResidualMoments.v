(** The root mean square of the residual estimate (5), and the regret that follows from it. *)

From LocalRegret Require Export ResidualPaths RootMeanSquare Estimates Regret.

Section Moments.
Context {setting : Setting} (U : Sphere) {σ : R} (N : Noise σ).
Hypothesis σ_nonnegative : 0 <= σ.

Let P := probe_law U N.

(** * What changes from one probe to the next *)

Lemma rms_turn t : rms_at_most (independent P (S t)) turn (sqrt 2).
Proof.
  apply rms_given_past with (λ _, sqrt 2 ^ 2); [positive | | apply rms_const; positive].
  intro past. set (v := heading (newest past)). pose proof (heading_has_mean U N _ _ (sphere_centred U v)).
  eapply (mean_at_most_by P (λ p, 2 - 2 * ⟨v, heading p⟩)); [linearity | | rewrite pow2_sqrt; lra].
  intro p. split; [positive |]. unfold turn. cbn [tl newest hd]. fold v. rewrite norm_squared. expand. lra.
Qed.

Lemma noise_about c : mean_at_most P (λ p, (probe_noise p - c) ^ 2) (σ ^ 2 + c ^ 2).
Proof.
  pose proof (net_noise_square U N 0). pose proof (net_noise_uncorrelated U N 0 _ (bounded_const (2 * c))) as centred.
  cbv beta in centred. pose proof (noise_variance σ N).
  eapply (mean_at_most_by P (λ p, net_noise 0 p ^ 2 - 2 * c * net_noise 0 p + c ^ 2)); [linearity | | lra].
  intro p. split; [positive | unfold net_noise; lra].
Qed.

Lemma rms_noise t : rms_at_most (independent P t) (λ draws, probe_noise (newest draws)) σ.
Proof.
  destruct t as [| t].
  - now apply rms_at_start.
  - apply rms_given_past with (λ _, σ ^ 2); [assumption | | now apply rms_const].
    intros past. destruct (noise_about 0) as [finite small].
    apply (mean_at_most_by P _ _ _ _ (has_its_mean P _ finite)); [| lra].
    intro p. cbn [newest hd]. split; [positive | lra].
Qed.

(** The new noise is uncorrelated with the last, although the last has moved the point. *)
Lemma rms_noise_change t : rms_at_most (independent P (S t)) noise_change (sqrt 2 * σ).
Proof.
  apply rms_given_past with (λ past, σ ^ 2 + probe_noise (newest past) ^ 2);
    [positive | intro past; exact (noise_about (probe_noise (newest past))) |].
  destruct (rms_noise t) as (_ & finite & small).
  eapply (mean_at_most_by _ (λ past, σ ^ 2 + probe_noise (newest past) ^ 2)); [linearity | |].
  - intro. split; [positive | lra].
  - rewrite Rpow_mult_distr, pow2_sqrt; lra.
Qed.

Variables (f : Adversary probe) (x1 : vector) (η δ : R).
Hypothesis η_positive : 0 < η.
Hypothesis δ_positive : 0 < δ.

Let x := residual_ogd f x1 η δ.
Let size := estimate_size f x1 η δ.
Let κ := residual_gain η δ.

Lemma gain_positive : 0 < κ.
Proof. unfold κ, residual_gain. positive. Qed.

(** A bound on every path gives a bound on the root mean square. Before round 1 the estimate is 0. *)
Lemma rms_size_by t Y b a : rms_at_most (independent P (S t)) Y b →
  0 <= Y [] → (∀ p past, size (p :: past) <= Y (p :: past)) → b <= a → rms_at_most (independent P (S t)) size a.
Proof.
  intros HY start below. apply rms_below with Y; [assumption |]. intro draws. rewrite Rabs_pos_eq by apply sqrt_pos.
  destruct draws; [unfold size; now rewrite estimate_size_start | apply below].
Qed.

(** * Lemma 3 in the mean *)

Let B := d * (2 * M / (w * δ) + sqrt 2 * (L0 + σ / δ)).

Lemma rms_step_by_lipschitz t s :
  rms_at_most (independent P t) size s → rms_at_most (independent P (S t)) size (κ * s + B).
Proof.
  intros before%rms_of_past. pose proof (rms_turn t). pose proof (rms_noise_change t). pose proof gain_positive.
  eapply (rms_size_by t (λ draws, κ * size (tl draws) + 2 * d * M / (w * δ)
                                  + d * L0 * turn draws + d / δ * Rabs (noise_change draws))).
  - by_minkowski.
  - unfold size, estimate_size, turn. positive.
  - now apply estimate_by_lipschitz.
  - right. unfold B. field. positive.
Qed.

(** The bound is the fixed point of that recursion. *)
Lemma rms_estimate t : κ < 1 → rms_at_most (independent P t) size (B / (1 - κ)).
Proof.
  intros contracts. induction t as [| t before].
  - apply rms_at_start; [unfold B; positive | apply estimate_size_start].
  - replace (B / (1 - κ)) with (κ * (B / (1 - κ)) + B) by (field; lra). now apply rms_step_by_lipschitz.
Qed.

(** The second moment of the estimate of round t. *)
Definition estimate_moment (t : nat) : R := independent P t (λ draws, size draws ^ 2).

Lemma estimate_moment_as_expectation t :
  estimate_moment t = expectation P t (λ draws, ‖last_estimate (residual f x1 η δ draws)‖²).
Proof. rewrite expectation_is_mean. apply (mean_ext (independent P t)). intro. apply norm_squared. Qed.

Lemma estimate_moment_at_most t : κ < 1 → estimate_moment t <= lemma_3_bound η δ σ.
Proof. intros contracts. apply (rms_estimate t contracts). Qed.

(** * Regret, in terms of the second moments *)

(** The expected regret of round t + 1. *)
Definition round_regret (t : nat) : R := expectation P t (λ past, ‖∇ (F f past) (x past)‖²).

(** Given the past, the baseline is a constant, so it adds nothing to the bias. *)
Lemma round_by_moment t : κ < 1 →
  round_regret t <= 2 / η * expectation P t (mean_descent P f x) + (L1 * δ) ^ 2 + L1 * η * estimate_moment (S t).
Proof.
  intros contracts. destruct (rms_estimate (S t) contracts) as (_ & finite & _).
  apply mean_given_past in finite; [| intro; positive]. rewrite expectation_is_mean in finite.
  pose proof (bounded_mean_descent P f x). unfold round_regret, estimate_moment. rewrite !expectation_is_mean.
  apply (has_mean_le (independent P t) (λ past, ‖∇ (F f past) (x past)‖²)
           (λ past, 2 / η * mean_descent P f x past + (L1 * δ) ^ 2 + L1 * η * P (λ p, size (p :: past) ^ 2)));
    [linearity .. | intro past].
  set (g p := last_estimate (residual f x1 η δ (p :: past))).
  rewrite (mean_ext P _ (λ p, ‖g p‖²)) by (intro; apply norm_squared).
  apply (biased_step U N (F f past) (x past) δ (last_value (residual f x1 η δ past)) 0 g); auto using F_obeys.
  intro p. now rewrite Rmult_0_l, Rplus_0_r.
Qed.

Lemma regret_by_moments (T : nat) : κ < 1 →
  expected_regret P f x T <= T * (4 * M / (η * w) + (L1 * δ) ^ 2) + L1 * η * sum T (λ t, estimate_moment (S t)).
Proof.
  intros contracts. rewrite expected_regret_as_sum.
  eapply Rle_trans; [apply sum_le; intros t _; now apply round_by_moment |].
  rewrite !sum_add, !sum_scale, sum_const.
  apply (le_by_gap (2 / η * (T * (2 * M / w) - sum T (λ t, expectation P t (mean_descent P f x))))).
  - field. positive.
  - pose proof (expected_telescoping P f x T). positive.
Qed.

End Moments.
