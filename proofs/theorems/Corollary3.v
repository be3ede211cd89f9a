(** Corollary 3: at the paper's tuning, every term of Theorem 3 is O(d/w). *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws Theorem3.

Theorem corollary_3 : Statements.corollary_3.
Proof.
  intros setting U f x1 T. assert (q : L1 * (1 / (3 * L1 * d)) * d = 1 / 3) by (field; positive).
  eapply Rle_trans; [apply (theorem_3 _ U 0 no_noise); [positive .. | lra] |].
  unfold theorem_3_bound. rewrite q. pose proof d_at_least_1.
  pose proof root_w_at_least_1. with_root (INR w).
  (* The last two terms have no factor d, and the lag 2 L0/w is of lower order. *)
  apply (le_by_gap (T / (3 * root ^ 2) * ((d - 1) * (L1 ^ 2 + (L1 + 2 * L0) ^ 2)
                                          + 2 * L0 * (root - 1) / root * (2 * L1 + 2 * L0 + 2 * L0 / root))));
    [field |]; positive.
Qed.
