(** Theorem 6: the regret of residual OGD. Lemma 3 bounds the second moment of every round. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ResidualMoments.

Theorem theorem_6 : Statements.theorem_6.
Proof.
  intros setting U σ N f x1 η δ T Hσ Hη Hδ contracts. eapply Rle_trans; [now apply (regret_by_moments U N) |].
  set (moments := sum T _).
  assert (moments <= T * lemma_3_bound η δ σ) by (apply sum_at_most; intros; now apply estimate_moment_at_most).
  apply (le_by_gap (L1 * η * (T * lemma_3_bound η δ σ - moments))); [unfold theorem_6_bound; ring | positive].
Qed.
