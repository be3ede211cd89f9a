(** Corollary 5: Theorem 5 at the paper's tuning. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws FractionalPowers Theorem5.

Theorem corollary_5 : Statements.corollary_5.
Proof.
  intros setting U f x1 T. eapply Rle_trans; [apply (theorem_5 setting U 0 no_noise); positive |].
  rewrite (power_of_root w (1 / 6) (2 / 3) 4), (power_of_root w (1 / 6) (1 / 3) 2) by (simpl; lra).
  set (r := w ^^ (1 / 6)). assert (0 < r) by apply power_positive.
  unfold theorem_5_bound. rewrite (whole_from_root w (1 / 6) 6) by (positive || simpl; lra). fold r.
  right. field. positive.
Qed.
