(** Lemma 1: a baseline that is one round old adds at most 2M/(wδ) to the remainder in identity (A). *)

From LocalRegret Require Statements.
From LocalRegret Require Import Estimates Window.

Theorem lemma_1 : Statements.lemma_1.
Proof.
  intros setting U f ω past x δ Hδ Ft. pose proof (F_obeys f (ω :: past)) as obeys. fold Ft in obeys. split.
  - apply exact_second_moment; [assumption .. | intro u].
    replace (2 * M / (w * δ)) with (2 * M / w / δ) by (field; positive).
    apply old_baseline_near; [assumption .. | apply (value_drift f (ω :: past))].
  - (* The square of a sum of three terms is at most three times the sum of their squares. *)
    eapply Rle_trans; [apply second_moment_as_square; positive |].
    replace (3 * d * ‖∇ Ft x‖²) with (3 * (sqrt d * ‖∇ Ft x‖) ^ 2)
      by (rewrite Rpow_mult_distr, norm_squared, pow2_sqrt by positive; ring).
    set (a := sqrt d * ‖∇ Ft x‖). set (b := d * L1 * δ / 2). set (c := 2 * M * d / (w * δ)).
    apply (le_by_gap ((a - b) ^ 2 + (b - c) ^ 2 + (a - c) ^ 2 + b ^ 2)); [unfold b, c; field |]; positive.
Qed.
