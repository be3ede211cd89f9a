(** Corollary 4: Theorem 4 at the paper's tuning. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws Theorem4.

Theorem corollary_4 : Statements.corollary_4.
Proof.
  intros setting U f x1 K T HK. assert (q : L1 * (1 / (2 * L1 * d)) * d = 1 / 2) by (field; positive).
  eapply Rle_trans; [apply (theorem_4 _ U 0 no_noise); [positive .. | lra | assumption] |].
  unfold theorem_4_bound. right. with_root (INR d). field. positive.
Qed.
