(** The sharper form of Theorem 6, and the tuning at which it gives O(dT/w^(2/3)). *)

From LocalRegret Require Statements.
From LocalRegret Require Import ResidualSlopes FractionalPowers.

(** The second moments are bounded by the regret, and the regret by them. The loop has the gain γ < 1. *)
Theorem residual_by_slope : Statements.residual_by_slope.
Proof.
  intros setting U f x1 η δ T Hη Hδ contracts feedback. change (probes U exact) with (mean (probe_law U no_noise)).
  pose proof (regret_by_moments U no_noise (Rle_refl 0) f x1 η δ Hη Hδ T contracts) as by_moments.
  pose proof (moments_by_regret U f x1 η δ Hη Hδ contracts T) as by_regret.
  apply Rmult_le_reg_r with (1 - slope_feedback η δ); [lra |].
  unfold residual_by_slope_bound. unfold Rdiv at 1. rewrite !Rmult_assoc, Rinv_l, Rmult_1_r by lra.
  match type of by_moments with ?regret <= ?paid => match type of by_regret with ?moments <= ?fed =>
    apply (le_by_gap (paid - regret + L1 * η / (1 - residual_gain η δ) ^ 2 * (fed - moments))) end end.
  - unfold slope_feedback. field. positive.
  - positive.
Qed.

Lemma le_of_cubes a b : 0 < b → a ^ 3 <= b ^ 3 → a <= b.
Proof.
  intros Hb cubes. apply Rnot_lt_le. intro above.
  assert (0 < (a - b) * (a ^ 2 + a * b + b ^ 2)) by positive. lra.
Qed.

(** With γ at most 1/2, dividing by 1 - γ at most doubles the bound. *)
Lemma residual_bound_doubled {setting : Setting} η δ : 0 < η → 0 < δ → slope_feedback η δ <= 1 / 2 →
  residual_by_slope_bound η δ <= 2 * (4 * M / (η * w) + (L1 * δ) ^ 2) + d * (L1 * δ + 2 * M / (w * δ)) ^ 2 / 4.
Proof.
  intros Hη Hδ small. unfold residual_by_slope_bound. set (γ := slope_feedback η δ) in *.
  apply (le_by_gap ((1 - 2 * γ) / (1 - γ)
                    * (4 * M / (η * w) + (L1 * δ) ^ 2 + d * (L1 * δ + 2 * M / (w * δ)) ^ 2 / 4)));
    [field |]; positive.
Qed.

Theorem residual_retuned : Statements.residual_retuned.
Proof.
  intros setting U f x1 T long. rewrite (power_of_root w (1 / 3) (2 / 3) 2) by (simpl; lra).
  set (r := w ^^ (1 / 3)). intro δ. set (η := δ / (3 * d * L0)).
  assert (cube : INR w = r ^ 3) by (apply whole_from_root; [positive | simpl; lra]).
  assert (0 < r) by apply power_positive. assert (0 < δ) by (unfold δ; positive).
  assert (0 < η) by (unfold η; positive).
  assert (1 <= r) by (apply le_of_cubes; [assumption | pose proof w_at_least_1; lra]).
  assert (12 * L1 / L0 <= r) by (apply le_of_cubes; [assumption | lra]).
  assert (gain : residual_gain η δ = 1 / 3) by (unfold residual_gain, η; field; positive).
  assert (feedback : slope_feedback η δ <= 1 / 2).
  { unfold slope_feedback. rewrite gain.
    apply (le_by_gap ((r - 12 * L1 / L0) / (2 * r))); [unfold η, δ; field |]; positive. }
  eapply Rle_trans; [apply residual_by_slope; lra |].
  eapply Rle_trans; [apply Rmult_le_compat_l; [positive | now apply residual_bound_doubled] |].
  (* The stated bound rounds 1 up to d in the bias, and 1/r up to 1 in the drift. *)
  pose proof d_at_least_1. rewrite cube.
  apply (le_by_gap (T * (2 * L1 ^ 2 * (d - 1) / r ^ 2 + d * M * (r - 1) * (L1 + M + M / r) / r ^ 3)));
    [unfold η, δ; field |]; positive.
Qed.
