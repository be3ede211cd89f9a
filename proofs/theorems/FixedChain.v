(** One sine chain in every round: the game of blocks, with a single block of T rounds. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ChainBounds.

Theorem fixed_chain : Statements.fixed_chain.
Proof.
  intros setting σ x1 n T full%chain_scale_at_full_height long fits. pose proof w_positive.
  assert (room : (n * S ((T - 1) / T) <= d)%nat) by (rewrite Nat.div_small; lia).
  assert (bound : 0 < n → T * fixed_chain_bound n T <= chain_regret n T T).
  { intro. pose proof (weights_of_one_chain T long). unfold fixed_chain_bound, chain_regret. rewrite full.
    apply (le_by_gap (2 * M * L1 / (189 * n) * (squared_weights T T - (T - w + 1)))); [field |]; positive. }
  split.
  - intros enough_coordinates. apply forces_less with (chain_regret n T T); [apply exact_chains; lia |].
    apply bound. positive.
  - intros σ_positive enough_coordinates. apply forces_less with (1 / 2 * chain_regret n T T).
    + apply noisy_chains; [lia | assumption .. |]. now rewrite full, <- Rmult_assoc.
    + assert (0 < sqrt (T * M * L1 / 7) / σ) by positive. lra.
Qed.
