(** Corollary 2: Theorem 2 at the paper's steps. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Regret Theorem2.

Lemma exact_gradient_obeys `{Setting} {Ω} (E : Mean Ω) f σ : assumption_2 E f (exact_gradient f) σ.
Proof.
  unfold exact_gradient. split; intros; [apply mean_const | apply integrable_const |].
  rewrite mean_const. expand. pose proof (pow2_ge_0 σ). lra.
Qed.

Lemma bound_for_short_step `{Setting} η σ : 0 < η → η <= 1 / (2 * L1) →
  L1 * η <= 1 / 2 ∧ theorem_2_bound η σ <= 8 * M / (3 * w) * / η + 2 * L1 * σ ^ 2 / 3 * η.
Proof.
  intros Hη short. assert (L1 * η <= 1 / 2).
  { replace (1 / 2) with (L1 * (1 / (2 * L1))) by (field; positive). apply Rmult_le_compat_l; positive || assumption. }
  split; [assumption |]. apply (le_by_gap (theorem_2_bound η σ * (2 / 3) * (1 / 2 - L1 * η))); unfold theorem_2_bound.
  - field. positive.
  - positive.
Qed.

Theorem corollary_2_exact : Statements.corollary_2_exact.
Proof.
  intros setting f x1 T. rewrite <- expectation_certain.
  destruct (bound_for_short_step (1 / (2 * L1)) 0) as [short bound]; [positive | lra |].
  eapply Rle_trans; [apply (theorem_2 _ _ _ f _ 0); [apply exact_gradient_obeys | positive | lra] |].
  eapply Rle_trans; [apply Rmult_le_compat_l; [positive | exact bound] |]. right. field. positive.
Qed.

Theorem corollary_2_noisy : Statements.corollary_2_noisy.
Proof.
  intros setting Ω E f G σ x1 T noisy Hσ η. assert (Hη : 0 < η) by (unfold η; positive).
  destruct (bound_for_short_step η σ Hη (Rmin_l _ _)) as [short bound].
  assert (long : / η <= 2 * L1 + σ * sqrt w).
  { unfold η. apply Rmin_case; [apply (le_by_gap (σ * sqrt w)) | apply (le_by_gap (2 * L1))]; try field; positive. }
  eapply Rle_trans; [apply (theorem_2 _ _ _ f _ σ); [assumption .. | lra] |].
  apply Rle_trans with (T * (8 * M / (3 * w) * (2 * L1 + σ * sqrt w) + 2 * L1 * σ ^ 2 / 3 * (1 / (σ * sqrt w)))).
  - apply Rmult_le_compat_l; [positive |]. apply (Rle_trans _ _ _ bound).
    apply Rplus_le_compat; (apply Rmult_le_compat_l; [positive |]); [exact long | apply Rmin_r].
  - right. with_root (INR w). field. positive.
Qed.
