(** Lemma 2: the two-point estimate is within L1 δ/2 of linear, so identity (A) bounds its second moment. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Estimates Window.

Theorem lemma_2 : Statements.lemma_2.
Proof.
  intros setting U f past y δ Hδ Ft. pose proof (F_obeys f past) as obeys. fold Ft in obeys. split.
  - apply exact_second_moment; [assumption .. | intro u]. now apply own_quotient_near.
  - eapply Rle_trans; [apply second_moment_as_square; positive |].
    replace (2 * d * ‖∇ Ft y‖²) with (2 * (sqrt d * ‖∇ Ft y‖) ^ 2)
      by (rewrite Rpow_mult_distr, norm_squared, pow2_sqrt by positive; ring).
    apply (le_by_gap ((sqrt d * ‖∇ Ft y‖ - d * (L1 * δ / 2)) ^ 2)); [field | positive].
Qed.
