(** Once the window is full, a deterministic learner has at least the staircase's regret in every round. *)

From LocalRegret Require Statements.
From LocalRegret Require Import StaircaseLosses.

Theorem staircase : Statements.staircase.
Proof.
  intros setting A. destruct (staircase_costs A) as (f & W & realised & costs). exists f. intros past full.
  rewrite realised, costs, Nat.min_r by lia. right. field. positive.
Qed.
