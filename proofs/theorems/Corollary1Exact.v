(** Corollary 1(i): the costs of the staircase add up to Ω(T/w), if the rounds that fill the window are counted too. *)

From LocalRegret Require Statements.
From LocalRegret Require Import StaircaseLosses.

Section Filling.
Context {setting : Setting}.

Lemma filling_squares (n : nat) : (n <= w)%nat → n ^ 3 / (3 * w ^ 2) <= sum n (λ t, (Nat.min (S t) w / w) ^ 2).
Proof.
  induction n as [| n IH]; intros Hn; [simpl; lra |]. cbn [sum]. rewrite Nat.min_l, S_INR by assumption.
  eapply Rle_trans; [| apply Rplus_le_compat_r, IH; lia].
  apply (le_by_gap ((3 * n + 2) / (3 * w ^ 2))); [field |]; positive.
Qed.

(** The squared share of the window that is filled has a mean of at least 1/3. *)
Lemma filled_squares (T : nat) : (w <= T)%nat → T / 3 <= sum T (λ t, (Nat.min (S t) w / w) ^ 2).
Proof.
  induction 1 as [| T full IH].
  - eapply Rle_trans; [| now apply filling_squares]. right. field. positive.
  - cbn [sum]. rewrite Nat.min_r, S_INR by lia. replace (w / w) with 1 by (field; positive). lra.
Qed.

Lemma staircase_bound_at_least : Rmin (L0 ^ 2) (2 * M * L1) / w <= staircase_bound.
Proof.
  apply Rmin_glb; [| apply divide_le; [positive | apply Rmin_r]].
  apply Rle_trans with (L0 ^ 2 / w); [apply divide_le; [positive | apply Rmin_l] |].
  pose proof w_at_least_1. apply (le_by_gap (L0 ^ 2 * (w - 1) / w)); [field |]; positive.
Qed.

End Filling.

Theorem corollary_1_exact : Statements.corollary_1_exact.
Proof.
  intros setting A T full. destruct (staircase_costs A) as (f & W & realised & costs). exists f.
  rewrite (realised_regret f W) by assumption. unfold line_regret.
  rewrite (sum_ext T _ (λ t, staircase_bound * (Nat.min (S t) w / w) ^ 2)), sum_scale by (intros; rewrite costs; ring).
  replace (_ / 3 * T / w) with (Rmin (L0 ^ 2) (2 * M * L1) / w * (T / 3)) by lra.
  apply Rmult_le_compat; [positive | positive | apply staircase_bound_at_least | now apply filled_squares].
Qed.
