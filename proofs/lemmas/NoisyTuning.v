(** The tuning for noisy values, with M = L1 = 1. The step balances the noise against the step term,
    and the radius balances both against the bias. *)

From LocalRegret Require Export Arithmetic.

Section Tuning.
Context {setting : Setting} (η0 δ0 n σ : R).
Hypotheses (unit_M : M = 1) (unit_L1 : L1 = 1) (η0_positive : 0 < η0) (δ0_positive : 0 < δ0).
Hypotheses (n_positive : 0 < n) (σ_positive : 0 < σ).

Let δ := noisy_radius δ0 n σ.
Let η := noisy_step η0 δ n σ.

(** The rates under moderate and under strong noise, and the radius for strong noise. *)
Let moderate := d * sqrt (σ / n).
Let strong := (d * σ / sqrt n) ^^ (2 / 3).
Let wide := (d * σ / sqrt n) ^^ (1 / 3).

Lemma radius_is : δ = Rmax δ0 (Rmin (sqrt σ) wide).
Proof.
  unfold δ, noisy_radius, wide. rewrite unit_M, unit_L1, sqrt_div_alt, sqrt_1 by assumption.
  unfold Rdiv. now rewrite Rinv_1, Rmult_1_r, !Rmult_1_l.
Qed.

Lemma step_is : η = Rmin η0 (δ / (d * σ * sqrt n)).
Proof. unfold η, noisy_step. rewrite unit_M, unit_L1. replace (1 / 1) with 1 by lra. now rewrite sqrt_1, Rmult_1_r. Qed.

Lemma powers_of_wide : strong = wide ^ 2 ∧ d * σ / sqrt n = wide ^ 3.
Proof.
  unfold strong, wide. rewrite <- !Rpower_pow, !Rpower_mult by positive. simpl INR.
  split; [f_equal; lra |]. replace (1 / 3 * (1 + 1 + 1)) with 1 by lra. now rewrite Rpower_1 by positive.
Qed.

Lemma tuning_in_range : δ0 <= δ ∧ 0 < η <= η0.
Proof.
  assert (δ0 <= δ) by apply Rmax_l. repeat split; [assumption | | apply Rmin_l]. rewrite step_is. positive.
Qed.

Lemma radius_term : δ ^ 2 <= δ0 ^ 2 + strong.
Proof.
  rewrite radius_is, (proj1 powers_of_wide). apply Rmax_case; [nra |].
  enough (Rmin (sqrt σ) wide ^ 2 <= wide ^ 2) by nra. apply square_le. split; [unfold wide; positive | apply Rmin_r].
Qed.

(** At the balanced step, both the step term and the noise term are this. *)
Lemma balanced_term : d * σ / sqrt n / δ <= moderate + strong.
Proof.
  assert (0 < wide ∧ 0 < moderate ∧ 0 < strong) as (? & ? & ?) by (unfold wide, moderate, strong; positive).
  apply Rle_trans with (d * σ / sqrt n / Rmin (sqrt σ) wide).
  - apply Rmult_le_compat_l; [positive |]. apply Rinv_le_contravar; [positive | rewrite radius_is; apply Rmax_r].
  - apply Rmin_case.
    + apply (le_by_gap strong); [| lra]. unfold moderate. rewrite sqrt_div_alt by assumption.
      rewrite <- (sqrt_sqrt σ) at 2 by lra. field. positive.
    + apply (le_by_gap moderate); [| lra]. destruct powers_of_wide as [-> ->]. field. lra.
Qed.

Lemma step_term : / (η * n) <= / (η0 * n) + (moderate + strong).
Proof.
  destruct tuning_in_range as [? _]. pose proof balanced_term. rewrite step_is. apply Rmin_case.
  - assert (0 <= moderate + strong) by (unfold moderate, strong; positive). lra.
  - replace (/ (δ / (d * σ * sqrt n) * n)) with (d * σ / sqrt n / δ).
    + assert (0 <= / (η0 * n)) by positive. lra.
    + rewrite <- (sqrt_sqrt n) at 3 by lra. field. positive.
Qed.

Lemma noise_term : η * (d * σ / δ) ^ 2 <= moderate + strong.
Proof.
  destruct tuning_in_range as [? _]. eapply Rle_trans; [| apply balanced_term].
  eapply Rle_trans; [apply Rmult_le_compat_r; [positive | rewrite step_is; apply Rmin_r] |]. right. field. positive.
Qed.

Lemma curvature_term : η * (d * δ) ^ 2 <= η0 * (d * δ0) ^ 2 + moderate.
Proof.
  destruct tuning_in_range as (? & ? & ?). assert (0 <= moderate) by (unfold moderate; positive).
  assert (δ = δ0 ∨ δ <= sqrt σ) as [-> | narrow] by (rewrite radius_is; apply Rmax_case; auto using Rmin_l).
  - pose proof (pow2_ge_0 (d * δ0)). nra.
  - assert (0 <= η0 * (d * δ0) ^ 2) by positive. enough (η * (d * δ) ^ 2 <= moderate) by lra.
    eapply Rle_trans; [apply Rmult_le_compat_r; [positive | rewrite step_is; apply Rmin_r] |].
    assert (δ ^ 3 <= sqrt σ ^ 3) by (apply pow_incr; lra). unfold moderate. rewrite sqrt_div_alt by assumption.
    apply (le_by_gap (d / (σ * sqrt n) * (sqrt σ ^ 3 - δ ^ 3))); [| positive].
    clearbody δ. with_root σ. field. positive.
Qed.

(** All of the above, in the names that the caller has for the radius and the step. *)
Lemma tuned_terms δ' η' : δ' = δ → η' = η →
  0 < δ' ∧ δ0 <= δ' ∧ 0 < η' <= η0 ∧ 0 <= moderate ∧ 0 <= strong ∧ δ' ^ 2 <= δ0 ^ 2 + strong ∧
  / (η' * n) <= / (η0 * n) + (moderate + strong) ∧ η' * (d * σ / δ') ^ 2 <= moderate + strong ∧
  η' * (d * δ') ^ 2 <= η0 * (d * δ0) ^ 2 + moderate.
Proof.
  intros -> ->. destruct tuning_in_range as (? & ? & ?).
  repeat split; auto using radius_term, step_term, noise_term, curvature_term; unfold moderate, strong; positive.
Qed.

End Tuning.
