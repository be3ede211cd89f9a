(** Lemma 3: the size of the residual estimate, on every path and in the mean. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ResidualMoments.

Lemma exact_values_change {setting : Setting} p past :
  Forall (λ q, probe_noise q = 0) (p :: past) → noise_change (p :: past) = 0.
Proof.
  intros [now_exact before_exact]%Forall_cons_iff. unfold noise_change. cbn [newest hd tl].
  destruct before_exact; simpl; lra.
Qed.

Lemma square_of_three s a b c : 0 <= s <= a + b + c → s ^ 2 <= 3 * a ^ 2 + 3 * b ^ 2 + 3 * c ^ 2.
Proof. intros below%square_le. generalize (pow2_ge_0 (a - b)) (pow2_ge_0 (b - c)) (pow2_ge_0 (a - c)). lra. Qed.

Theorem lemma_3 : Statements.lemma_3.
Proof.
  intros setting f x1 η δ p past Hη Hδ exact_values g.
  assert (recursion : ‖g (p :: past)‖ <= residual_gain η δ * ‖g past‖ + 2 * (M * d / (w * δ)) + 2 * (d * L0)).
  { generalize (estimate_by_lipschitz f x1 η δ Hη Hδ p past). rewrite exact_values_change, Rabs_R0 by assumption.
    assert (d * L0 * turn (p :: past) <= d * L0 * 2) by (apply Rmult_le_compat_l; [positive | apply turn_at_most]).
    unfold estimate_size, g. lra. }
  split; [unfold residual_offset; lra |].
  generalize (square_of_three _ _ _ _ (conj (sqrt_pos _) recursion)).
  rewrite (Rpow_mult_distr (residual_gain η δ)), !norm_squared. unfold residual_gain. lra.
Qed.

Theorem lemma_3_mean : Statements.lemma_3_mean.
Proof.
  intros setting U σ N f x1 η δ t Hσ Hη Hδ contracts. change (probes U N) with (mean (probe_law U N)).
  rewrite <- estimate_moment_as_expectation. now apply estimate_moment_at_most.
Qed.
