(** The gated oracle shows one part of the gradient only when a coin comes up true. It meets Assumption 2, and its
    gate seldom opens. *)

From LocalRegret Require Export Vectors Laws.

(** How often the gate has opened, not counting the first [start] rounds. *)
Fixpoint opened (start : nat) (draws : list bool) : nat :=
  match draws with
  | [] => O
  | ω :: past => if ((start <=? length past) && ω)%bool then S (opened start past) else opened start past
  end.

Lemma opened_at_most start draws : (opened start draws <= length draws - start)%nat.
Proof.
  induction draws as [| ω past]; cbn [opened length]; [lia |].
  destruct (Nat.leb_spec start (length past)), ω; cbn [andb]; lia.
Qed.

Section Gate.
Context {setting : Setting} (p : R) (chance : 0 <= p <= 1).

(** The part [hidden] of the gradient is multiplied by z/p, where z is 1 with probability p and otherwise 0. *)
Definition gated (f : Adversary bool) (hidden : list bool → vector → vector) : oracle bool :=
  λ past x ω, ∇ (F f past) x ⊕ ((if ω then 1 / p else 0) - 1) ⊙ hidden past x.

Lemma gated_obeys f hidden c σ : 0 < p → (1 - p) * c ^ 2 <= p * σ ^ 2 → (∀ past x, ‖hidden past x‖² <= c ^ 2) →
  assumption_2 (coin p chance) f (gated f hidden) σ.
Proof.
  intros p_positive quiet small. split; intros past x; cbn [coin mean integrable]; unfold gated.
  - intro v. expand. field. positive.
  - exact I.
  - specialize (small past x).
    apply (le_by_gap ((p * σ ^ 2 - (1 - p) * c ^ 2 + (1 - p) * (c ^ 2 - ‖hidden past x‖²)) / p));
      [expand; field |]; positive.
Qed.

(** In the mean, the gate opens p times a round. *)
Lemma mean_opened start t : ∀ X a b, (∀ draws, length draws = t → a - b * opened start draws <= X draws) →
  a - b * (p * (t - start)%nat) <= expectation (coin p chance) t X.
Proof.
  induction t as [| t IH]; intros X a b above; cbn [expectation].
  - generalize (above [] eq_refl). simpl. lra.
  - apply Rle_trans with (a - (if start <=? t then b * p else 0) - b * (p * (t - start)%nat)).
    + destruct (Nat.leb_spec start t).
      * rewrite Nat.sub_succ_l, S_INR by assumption. lra.
      * replace (S t - start)%nat with (t - start)%nat by lia. lra.
    + apply IH. intros past <-. cbn [coin mean].
      eapply Rle_trans; [| apply Rplus_le_compat; (apply Rmult_le_compat_l; [lra | now apply above])].
      cbn [opened]. destruct (start <=? length past); cbn [andb]; rewrite ?S_INR; lra.
Qed.

(** With probability at least q, the gate opens fewer than n times within any block of m rounds.
    So a cost that is at least a in that event has a mean of at least q a. *)
Definition seldom_opens (m n : nat) (q : R) : Prop := ∀ start t cost a,
  (t - start < m)%nat → 0 <= a → (∀ draws, 0 <= cost draws) →
  (∀ draws, length draws = t → (opened start draws < n)%nat → a <= cost draws) →
  q * a <= expectation (coin p chance) t cost.

Lemma seldom_opens_surely m n : (m <= n)%nat → seldom_opens m n 1.
Proof.
  intros short start t cost a early _ _ costly. eapply Rle_trans; [| apply (mean_opened start t cost a 0)]; [lra |].
  intros draws Ht. pose proof (opened_at_most start draws). specialize (costly draws Ht ltac:(lia)). lra.
Qed.

(** Markov's inequality: the indicator that the gate has opened fewer than n times is at least 1 - opened/n. *)
Lemma seldom_opens_by_markov (m n : nat) : 0 < n → p * m <= n / 2 → seldom_opens m n (1 / 2).
Proof.
  intros n_positive rare start t cost a early%lt_INR Ha never_negative costly.
  eapply Rle_trans; [| apply (mean_opened start t cost a (a / n))].
  - apply (le_by_gap (a / n * (n / 2 - p * m + p * (m - (t - start)%nat)))); [field |]; positive.
  - intros draws Ht. destruct (le_lt_dec n (opened start draws)) as [many%le_INR | few].
    + specialize (never_negative draws).
      apply (le_by_gap (cost draws + a / n * (opened start draws - n))); [field |]; positive.
    + specialize (costly draws Ht few). enough (0 <= a / n * opened start draws) by lra. positive.
Qed.

End Gate.
