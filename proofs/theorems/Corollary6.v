(** Corollary 6: Theorem 6 at the paper's tuning, where the gain is 1/3. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws Theorem6.

Theorem corollary_6 : Statements.corollary_6.
Proof.
  intros setting U f x1 T. set (r := sqrt w). pose proof d_at_least_1.
  assert (1 <= r) by apply root_w_at_least_1.
  assert (gain : residual_gain (1 / (3 * L0 * d * r)) (1 / r) = 1 / 3) by (unfold residual_gain; field; positive).
  eapply Rle_trans; [apply (theorem_6 setting U 0 no_noise); [positive .. | lra] |].
  unfold theorem_6_bound, lemma_3_bound. rewrite gain, <- (pow2_sqrt w) by positive. fold r.
  (* The stated bound rounds 1/r up to d in the bias, and to 1 in the drift. *)
  apply (le_by_gap (T * (L1 ^ 2 * ((d - 1) * r + (r - 1)) / r ^ 2
                         + 3 * L1 * d * M * (r - 1) * (M + M / r + sqrt 2 * L0) / (L0 * r ^ 2)))); [field |]; positive.
Qed.
