(** The moving pit, as in docs/beyond.md. Rounds and windows are counted from 0 here.

    For each seed, the two places to which the pit can move cost s² together. So one of them costs s²/2 in the mean
    over the seed. Taking that one, window after window, gives losses that do not depend on the seed. *)

From LocalRegret Require Statements.
From LocalRegret Require Import PitLosses.

(** Before a given round, either a property always holds, or there is a first round in which it fails. *)
Lemma first_failure (P : nat → Prop) n : (∀ t, P t ∨ ¬ P t) →
  (∀ t, (t < n)%nat → P t) ∨ ∃ t, (t < n)%nat ∧ ¬ P t ∧ ∀ k, (k < t)%nat → P k.
Proof.
  intros decide. induction n as [| n [always | (t & Ht & first)]]; [left; lia | | right; exists t; auto].
  destruct (decide n); [left | right; exists n; auto].
  intros t Ht. destruct (Nat.eq_dec t n) as [-> |]; [assumption | apply always; lia].
Qed.

Section Search.
Context {setting : Setting} (s : R) (rising : 0 < s).

(** Window m holds the loss [label m]. *)
Definition held_slope (label : nat → Z) (t : nat) : R → R := pit_slope s (label (t / w)%nat).
Definition pit_game (label : nat → Z) : nat → R → R := window_slope (held_slope label).

(** After window m, the pit moves on by [step] segments. *)
Definition move_pit (label : nat → Z) (m : nat) (step : Z) (n : nat) : Z :=
  if n <=? m then label n else (label m + step)%Z.

Section OneMove.
Context (label : nat → Z) (m : nat) (A : learner).
Let start := (S m * w)%nat.
Let game step := pit_game (move_pit label m step).
Let slope step := pit_slope s (label m + step).

Lemma slope_before_move step t : (t < start)%nat → held_slope (move_pit label m step) t = held_slope label t.
Proof.
  intros early. unfold held_slope, move_pit. rewrite leb_correct; [reflexivity |].
  apply Nat.lt_succ_r, Nat.div_lt_upper_bound; generalize w_positive; lia.
Qed.

Lemma slope_after_move step t : (start <= t)%nat → held_slope (move_pit label m step) t = slope step.
Proof.
  intros late. unfold held_slope, move_pit. rewrite leb_correct_conv; [reflexivity |].
  apply Nat.div_le_lower_bound; generalize w_positive; lia.
Qed.

Lemma regret_before_move step : line_regret (game step) A start = line_regret (pit_game label) A start.
Proof.
  apply same_regret. intros t x early. apply window_slope_ext. intros k Hk. now rewrite slope_before_move by lia.
Qed.

(** An answer says nothing of the choice before the move, nor at a point where both candidates have the slope s. *)
Definition uninformative (t : nat) (x : R) : Prop := (t < start)%nat ∨ slope 1%Z x = s ∧ slope 2%Z x = s.

Lemma answers_alike t x : uninformative t x → game 2%Z t x = game 1%Z t x.
Proof.
  intros blind. apply window_slope_ext. intros k Hk. destruct (le_lt_dec start k).
  - rewrite !slope_after_move by assumption. destruct blind; [lia | lra].
  - now rewrite !slope_before_move.
Qed.

(** F_t has the slope s where the new loss has it, and the old one has it too or has left the window. *)
Lemma missed_pit step t x : (start <= t)%nat → slope step x = s →
  pit_slope s (label m) x = s ∨ (start + w <= S t)%nat → game step t x = s.
Proof.
  intros late new old. apply window_slope_full; [lia |]. intros k Hk.
  destruct (le_lt_dec start k); [now rewrite slope_after_move |]. destruct old as [old | gone]; [| lia].
  rewrite slope_before_move by assumption. unfold held_slope.
  rewrite <- (Nat.div_unique k w m (k - m * w)) by lia. exact old.
Qed.

(** One of the two games has a round of regret s² in the window after the move. It is the first round that can tell
    them apart, or else the window's last. *)
Lemma costly_round :
  ∃ t, (start <= t < start + w)%nat ∧ (line_cost (game 1%Z) A t = s ^ 2 ∨ line_cost (game 2%Z) A t = s ^ 2).
Proof.
  set (x := line_point (game 1%Z) A). pose proof w_positive.
  destruct (first_failure (λ t, uninformative t (x t)) (start + w)) as [never | (t & Ht & informative & first)].
  - intro t. unfold uninformative.
    destruct (lt_dec t start), (Req_dec (slope 1%Z (x t)) s), (Req_dec (slope 2%Z (x t)) s); tauto.
  - exists (start + w - 1)%nat. split; [lia | left]. destruct (never (start + w - 1)%nat) as [| [new _]]; [lia .. |].
    unfold line_cost. rewrite missed_pit; [reflexivity | lia | exact new | right; lia].
  - unfold uninformative in informative. assert (late : (start <= t)%nat) by (apply Nat.nlt_ge; tauto).
    exists t. split; [lia |]. unfold line_cost.
    rewrite (same_point (game 1%Z) (game 2%Z)) by (intros; now apply answers_alike, first). fold x.
    (* The point lies in the pit of one candidate, and so in no pit of the other two losses. *)
    assert (old : pit_slope s (label m) (x t) = s).
    { destruct (slopes_disjoint s rising (label m) (label m + 1) (x t)); [lia | assumption |].
      destruct (slopes_disjoint s rising (label m) (label m + 2) (x t)); [lia | assumption | tauto]. }
    destruct (slopes_disjoint s rising (label m + 1) (label m + 2) (x t)); [lia | left | right];
      rewrite missed_pit; auto.
Qed.

Lemma cost_of_both_moves :
  2 * line_regret (pit_game label) A start + s ^ 2
  <= line_regret (game 1%Z) A (w + start) + line_regret (game 2%Z) A (w + start).
Proof.
  destruct costly_round as (t & Ht & costly).
  assert (both : ∀ step, 0 <= line_cost (game step) A t ∧
    line_regret (pit_game label) A start + line_cost (game step) A t <= line_regret (game step) A (w + start)).
  { intro step. split; [apply pow2_ge_0 |]. rewrite <- (regret_before_move step). apply line_regret_by_round. lia. }
  generalize (both 1%Z) (both 2%Z). lra.
Qed.

End OneMove.

Context (small : 25 * s ^ 2 <= Rmin (L0 ^ 2) (2 * M * L1)) {Seed : Type} (E : Mean Seed) (A : Seed → learner).

Definition mean_pit_regret (label : nat → Z) (T : nat) : R := E (λ seed, line_regret (pit_game label) (A seed) T).

Lemma held_slope_admissible label t : admissible_slope (held_slope label t).
Proof. now apply pit_slope_admissible. Qed.

Lemma pit_regret_has_mean label T :
  has_mean E (λ seed, line_regret (pit_game label) (A seed) T) (mean_pit_regret label T).
Proof. apply has_its_mean, integrable_bounded, bounded_line_regret, held_slope_admissible. Qed.

Lemma mean_pit_regret_grows label t T : (t <= T)%nat → mean_pit_regret label t <= mean_pit_regret label T.
Proof.
  intros later. apply (has_mean_le E _ _ _ _ (pit_regret_has_mean label t) (pit_regret_has_mean label T)).
  intro. now apply line_regret_grows.
Qed.

Lemma costly_move label m :
  ∃ step, mean_pit_regret label (S m * w) + s ^ 2 / 2 <= mean_pit_regret (move_pit label m step) (S (S m) * w).
Proof.
  set (before := mean_pit_regret label (S m * w)).
  set (after step := mean_pit_regret (move_pit label m step) (S (S m) * w)).
  assert (both : 2 * before + s ^ 2 <= after 1%Z + after 2%Z).
  { eapply (has_mean_le E); [| | intro seed; apply (cost_of_both_moves label m (A seed))].
    - apply has_mean_add; [apply has_mean_scale, pit_regret_has_mean | apply has_mean_const].
    - apply has_mean_add; apply pit_regret_has_mean. }
  destruct (Rle_or_lt (after 1%Z) (after 2%Z)); [exists 2%Z | exists 1%Z]; unfold after in *; lra.
Qed.

(** Each window but the first costs s²/2. *)
Lemma costly_labels (n : nat) : ∃ label, (n - 1) * (s ^ 2 / 2) <= mean_pit_regret label (n * w).
Proof.
  assert (start : ∀ label T, 0 <= mean_pit_regret label T).
  { intros label T. rewrite <- (mean_const E 0). apply (mean_pit_regret_grows label 0). lia. }
  induction n as [| [| m] IH].
  - exists (λ _, 0%Z). eapply Rle_trans; [| apply start]. simpl. nra.
  - exists (λ _, 0%Z). eapply Rle_trans; [| apply start]. simpl. lra.
  - destruct IH as [label so_far]. destruct (costly_move label m) as [step costly].
    exists (move_pit label m step). rewrite S_INR. lra.
Qed.

End Search.

Theorem moving_pit : Statements.moving_pit.
Proof.
  intros setting Seed E A T. unfold moving_pit_bound. set (room := Rmin (L0 ^ 2) (2 * M * L1)).
  set (s := sqrt room / 5). assert (rising : 0 < s) by (unfold s, room; positive).
  assert (largest : 25 * s ^ 2 = room) by (rewrite <- (pow2_sqrt room) by (unfold room; positive); unfold s; field).
  pose proof (Req_le _ _ largest) as small.
  destruct (costly_labels s rising small E A (T / w)) as [label costly].
  destruct (adversary_with_slopes _ (held_slope_admissible s rising small label)) as [f realised]. exists f.
  destruct (Nat.eq_dec T 0) as [-> | played]; [unfold regret; simpl; rewrite mean_const; lra |].
  rewrite (mean_ext E _ _ (λ seed, realised_regret f _ (A seed) T realised)).
  replace (T * _) with (((T / w)%nat - 1) * (s ^ 2 / 2)) by (rewrite <- largest; field; positive).
  apply (Rle_trans _ _ _ costly), mean_pit_regret_grows; [assumption .. |].
  rewrite Nat.mul_comm. apply Nat.mul_div_le. generalize w_positive. lia.
Qed.
