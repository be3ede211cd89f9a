(** The facts about F_t that the paper's proofs use, derived from Assumption 1 on each loss. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Window.

Theorem window_constants : Statements.window_constants.
Proof. intros setting Ω f past. apply F_obeys. Qed.

Theorem window_drift : Statements.window_drift.
Proof.
  intros setting Ω f ω past x. split; [apply (value_drift f (ω :: past)) | apply (gradient_drift f (ω :: past))].
Qed.

(** The descents so far and the potential together grow by at most 2M/w a round. *)
Theorem telescoping : Statements.telescoping.
Proof.
  intros setting Ω f z draws. set (descent ω past := F f past (z past) - F f past (z (ω :: past))).
  enough (total descent draws + potential f draws (z draws) <= length draws * (2 * M / w))
    by (pose proof (potential_nonnegative f draws (z draws)); lra).
  induction draws as [| ω past IH]; cbn [total length].
  - rewrite potential_start. simpl. lra.
  - rewrite S_INR. pose proof (descent_by_potential f ω past (z past) (z (ω :: past))). unfold descent at 2. lra.
Qed.

Theorem quadratic_bound : Statements.quadratic_bound.
Proof. intros setting H x v obeys. now apply taylor. Qed.
