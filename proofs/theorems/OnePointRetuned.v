(** Theorem 5 at the tuning that gives its three terms the same order in d and w. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws FractionalPowers Theorem5.

Theorem one_point_retuned : Statements.one_point_retuned.
Proof.
  intros setting U f x1 T. cbv zeta. eapply Rle_trans; [apply (theorem_5 setting U 0 no_noise); positive |].
  rewrite <- Rpower_mult_distr by positive.
  rewrite (power_of_root w (1 / 6) (2 / 3) 4), (power_of_root w (1 / 6) (1 / 3) 2), (power_of_root d (1 / 3) (2 / 3) 2)
    by (simpl; lra).
  set (r := w ^^ (1 / 6)). set (q := d ^^ (1 / 3)). unfold theorem_5_bound.
  rewrite (whole_from_root w (1 / 6) 6), (whole_from_root d (1 / 3) 3) by (positive || simpl; lra). fold r q.
  right. field. unfold r, q. positive.
Qed.
