(** Theorem 1 in full. Since w^γ ≥ w, its bound is at most the mean of the exact and the noisy bound for restarted
    chains. The instance with the larger of the two forces it. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ChainBounds Corollary1Noisy.

Lemma forces_mean `{Setting} σ x1 T a b :
  forces_regret σ x1 T a → forces_regret σ x1 T b → forces_regret σ x1 T ((a + b) / 2).
Proof. intros. destruct (Rle_lt_dec a b); [apply forces_less with b | apply forces_less with a]; auto; lra. Qed.

Theorem theorem_1_noisy : Statements.theorem_1_noisy.
Proof.
  intros setting σ x1 γ T σ_nonnegative steep long room P. assert (0 < P) by apply chain_scale_positive.
  pose proof (exact_restarts σ x1 T long room) as exact_bound. fold P in exact_bound.
  assert (noisy_bound : forces_regret σ x1 T (T / 2268 * Rmin P (σ * sqrt (7 * P / w)))).
  { destruct σ_nonnegative as [σ_positive | <-]; [now apply corollary_1_noisy |].
    apply (forces_less _ _ _ _ _ exact_bound). rewrite Rmult_0_l, Rmin_right, Rmult_0_r by lra. positive. }
  apply (forces_less _ _ _ _ _ (forces_mean _ _ _ _ _ exact_bound noisy_bound)).
  assert (wider : ∀ a, 0 <= a → a / w ^^ γ <= a / w).
  { intros a Ha. apply Rmult_le_compat_l, Rinv_le_contravar; [assumption | positive |].
    rewrite <- (Rpower_1 w) at 1 by positive. apply Rle_Rpower; [apply w_at_least_1 | assumption]. }
  rewrite Rdiv_plus_distr. apply Rplus_le_compat.
  - eapply Rle_trans; [apply wider; positive |]. right. field. positive.
  - apply Rle_trans with (T / 4536 * Rmin P (σ * sqrt (7 * P / w))); [| lra].
    apply Rmult_le_compat_l; [positive |]. apply Rle_min_compat_l, Rmult_le_compat_l; [assumption |].
    apply sqrt_le_1_alt, wider. positive.
Qed.
