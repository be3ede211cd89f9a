(** A fresh sine chain in each window: the game of blocks, with blocks of w rounds. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ChainBounds.

Theorem restarted_chain : Statements.restarted_chain.
Proof.
  intros setting σ x1 n T full%chain_scale_at_full_height long fits. pose proof w_positive.
  assert (room : (n * S ((T - 1) / w) <= d)%nat).
  { replace (T + w - 1)%nat with (T - 1 + 1 * w)%nat in fits by lia. rewrite Nat.div_add in fits; lia. }
  assert (bound : 0 < n → T * restarted_chain_bound n T <= chain_regret n w T).
  { intro. pose proof (weights_of_restarts T). unfold restarted_chain_bound, chain_regret. rewrite full.
    apply (le_by_gap (2 * M * L1 / (189 * n) * (squared_weights w T - w / 3 * (T / w)%nat))); [field |]; positive. }
  split.
  - intros enough_coordinates. apply forces_less with (chain_regret n w T); [now apply exact_chains |].
    apply bound. positive.
  - intros σ_positive enough_coordinates. apply forces_less with (1 / 2 * chain_regret n w T).
    + apply noisy_chains; [assumption .. |]. now rewrite full, <- Rmult_assoc.
    + assert (0 < sqrt (w * M * L1 / 7) / σ) by positive. lra.
Qed.
