(** Theorem 1 with exact gradients follows from Corollary 1(i), since w^γ is at least w. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Arithmetic Corollary1Exact.

Theorem theorem_1_exact : Statements.theorem_1_exact.
Proof.
  intros setting A γ T Hγ full. destruct (corollary_1_exact setting A T full) as [f costly]. exists f.
  eapply Rle_trans; [| exact costly]. apply Rmult_le_compat_l; [positive |]. apply Rinv_le_contravar; [positive |].
  rewrite <- (Rpower_1 w) at 1 by positive. apply Rle_Rpower; [apply w_at_least_1 | assumption].
Qed.
