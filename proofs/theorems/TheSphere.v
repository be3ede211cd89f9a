(** The facts about uniform directions that the paper's proofs use, derived from symmetry alone. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Symmetry.

Theorem sphere_moments : Statements.sphere_moments.
Proof. intros setting U a b. split; [apply sphere_centred | apply sphere_isotropic]. Qed.

Theorem sphere_bias : Statements.sphere_bias.
Proof. intros setting U H x δ a. apply bias_at_most. Qed.
