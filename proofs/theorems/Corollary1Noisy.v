(** Corollary 1(ii). The gated chain needs r = √(wP/7)/σ coordinates, rounded up. If that is more than w, the noise
    is so small that the bound for exact gradients is enough. *)

From LocalRegret Require Statements.
From LocalRegret Require Import ChainBounds.

Lemma round_up r (k : nat) : 0 < r <= k → ∃ n : nat, (n <= k)%nat ∧ r <= n ∧ (INR n = 1 ∨ n <= 2 * r).
Proof.
  induction k as [| k IH]; intros between; [simpl in between; lra |]. destruct (Rle_lt_dec r k) as [below | above].
  - destruct IH as (n & Hn & near); [lra |]. exists n. auto.
  - exists (S k). split; [lia | split; [lra |]]. destruct k as [| j]; [now left | right].
    rewrite !S_INR in *. pose proof (pos_INR j). lra.
Qed.

Theorem corollary_1_noisy : Statements.corollary_1_noisy.
Proof.
  intros setting σ x1 T σ_positive long room P. assert (0 < P) by apply chain_scale_positive.
  set (r := sqrt (w * P / 7) / σ). assert (0 < r) by (unfold r; positive).
  replace (σ * sqrt (7 * P / w)) with (P / r).
  2: { assert (product : sqrt (7 * P / w) * sqrt (w * P / 7) = P).
       { rewrite <- sqrt_mult by positive. apply sqrt_lem_1; [positive .. | field; positive]. }
       rewrite <- product at 1. unfold r. field. positive. }
  destruct (Rle_lt_dec r w) as [noisy | quiet].
  - destruct (round_up r w) as (n & short & enough_coordinates & near); [lra |]. assert (n_positive : 0 < n) by lra.
    apply forces_less with (1 / 2 * chain_regret n w T); [apply noisy_chains; auto using w_positive, restarts_fit |].
    apply Rle_trans with (T / 2268 * (2 * P / n)).
    + apply Rmult_le_compat_l; [positive |]. destruct near as [-> | near].
      * generalize (Rmin_l P (P / r)). lra.
      * eapply Rle_trans; [apply Rmin_r |]. apply (le_by_gap (P * (2 * r - n) / (n * r))); [field |]; positive.
    + eapply Rle_trans; [| apply Rmult_le_compat_l; [lra | now apply restarted_regret_at_least]].
      right. fold P. field. positive.
  - apply forces_less with (P * T / (567 * w)); [now apply exact_restarts |].
    eapply Rle_trans; [apply Rmult_le_compat_l; [positive | apply Rmin_r] |]. pose proof w_at_least_1.
    apply (le_by_gap (P * T * (4 * r - w) / (2268 * w * r))); [field |]; positive.
Qed.
