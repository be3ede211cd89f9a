(** The losses of the staircase, as in docs/beyond.md. Rounds are counted from 0 here. *)

From LocalRegret Require Export LineGame Tents.

Section Stairs.
Context {setting : Setting} (ε : R) (height : 0 <= ε).

(** The highest of the tents at the points p 0, ..., p n. *)
Fixpoint ridge (p : nat → R) (n : nat) (x : R) : R :=
  match n with
  | O => tent ε (p O) x
  | S k => Rmax (ridge p k x) (tent ε (p n) x)
  end.

Lemma ridge_above p n k x : (k <= n)%nat → tent ε (p k) x <= ridge p n x.
Proof.
  induction 1 as [| n _ IH]; [destruct k; [apply Rle_refl | apply Rmax_r] |].
  apply (Rle_trans _ _ _ IH), Rmax_l.
Qed.

Lemma ridge_attained p n x : ∃ k, (k <= n)%nat ∧ ridge p n x = tent ε (p k) x.
Proof.
  induction n as [| n (k & Hk & attained)]; [now exists O |].
  simpl. apply Rmax_case; [exists k | exists (S n)]; auto.
Qed.

Lemma ridge_between p n x : 0 <= ridge p n x <= ε.
Proof. destruct (ridge_attained p n x) as (k & _ & ->). now apply tent_between. Qed.

Lemma ridge_top p n k : (k <= n)%nat → ridge p n (p k) = ε.
Proof.
  intros Hk. apply Rle_antisym; [apply ridge_between |].
  rewrite <- (tent_top ε height (p k)) at 1. now apply ridge_above.
Qed.

Lemma ridge_lipschitz p n : is_lipschitz L1 (ridge p n).
Proof.
  apply (highest_tent_lipschitz ε). intro x. destruct (ridge_attained p n x) as (k & Hk & attained).
  exists (p k). auto using ridge_above.
Qed.

Lemma ridge_below_sum p n x : ridge p n x <= sum (S n) (λ k, tent ε (p k) x).
Proof.
  induction n as [| n IH]; [simpl; lra |]. cbn [ridge sum] in *.
  generalize (ridge_between p n x) (tent_between ε height (p (S n)) x). intros. apply Rmax_lub; lra.
Qed.

(** A loss with the slope [- ridge] never rises, and falls by no more than the area of the tents. *)
Lemma ridge_range p n G x y : is_antiderivative G (λ z, - ridge p n z) → G x - G y <= S n * (ε ^ 2 / L1).
Proof.
  intros HG. destruct (Rle_or_lt y x) as [ordered | ordered%Rlt_le].
  - assert (G x - G y <= 0 - 0).
    { apply (rise_le _ _ _ _ y x HG (antiderivative_const 0) ordered).
      intros z _. generalize (ridge_between p n z). lra. }
    assert (0 <= S n * (ε ^ 2 / L1)) by positive. lra.
  - pose proof (antiderivative_sum (S n) _ _ (λ k, tent_antiderivative ε height (p k))) as areas.
    replace (G x - G y) with (-1 * G y - -1 * G x) by ring. eapply Rle_trans.
    + apply (rise_le _ _ _ _ x y (antiderivative_scale (-1) _ _ HG) areas ordered).
      intros z _. generalize (ridge_below_sum p n z). lra.
    + cbv beta. rewrite <- sum_subtract. apply sum_at_most. intros k _. now apply tent_area_range.
Qed.

Context (A : learner).

(** Step 1: answers that ignore the point played fix all the learner's points. *)
Definition rehearsal (t : nat) (_ : R) : R := Nat.min (S t) w / w * - ε.

(** Step 2: the loss of round t has a tent at the point of each of the w rounds in which it counts. *)
Definition stair_slope (t : nat) (x : R) : R := - ridge (λ k, line_point rehearsal A (t + k)) (w - 1) x.

Lemma stairs_answer t :
  window_slope stair_slope t (line_point rehearsal A t) = rehearsal t (line_point rehearsal A t).
Proof.
  apply window_slope_const. intros k Hk. unfold stair_slope. f_equal. replace t with (k + (t - k))%nat by lia.
  apply (ridge_top (λ i, line_point rehearsal A (k + i))). lia.
Qed.

Lemma stairs_cost t : line_cost (window_slope stair_slope) A t = (Nat.min (S t) w / w) ^ 2 * ε ^ 2.
Proof.
  unfold line_cost. rewrite (same_point rehearsal), stairs_answer by auto using stairs_answer. unfold rehearsal. ring.
Qed.

(** Step 3: the loss falls by at most wε²/L1. *)
Lemma stair_slope_admissible t : ε ^ 2 <= staircase_bound → admissible_slope (stair_slope t).
Proof.
  intros small. unfold stair_slope. set (p k := line_point rehearsal A (t + k)). split.
  - intro x. assert (Rabs ε <= L0) as gentle%abs_between.
    { apply abs_le_of_square; [positive | apply (Rle_trans _ _ _ small), Rmin_l]. }
    apply abs_between. generalize (ridge_between p (w - 1) x). lra.
  - intros x y. rewrite Rabs_minus_sym. replace (_ - - _) with (ridge p (w - 1) x - ridge p (w - 1) y) by ring.
    apply ridge_lipschitz.
  - intros G HG x y. apply (Rle_trans _ _ _ (ridge_range p (w - 1) G x y HG)).
    replace (S (w - 1)) with w by (generalize w_positive; lia).
    assert (0 <= 2 * M * L1 / w - ε ^ 2) by (generalize (Rle_trans _ _ _ small (Rmin_r _ _)); lra).
    apply (le_by_gap (w / L1 * (2 * M * L1 / w - ε ^ 2))); [field |]; positive.
Qed.

End Stairs.

(** The cost of each round on the steepest staircase, also while the window fills. *)
Lemma staircase_costs {setting : Setting} (A : learner) :
  ∃ f W, realises f W ∧ ∀ t, line_cost W A t = (Nat.min (S t) w / w) ^ 2 * staircase_bound.
Proof.
  set (ε := sqrt staircase_bound). assert (height : 0 <= ε) by apply sqrt_pos.
  assert (steepest : ε ^ 2 = staircase_bound) by (apply pow2_sqrt; unfold staircase_bound; positive).
  destruct (adversary_with_slopes (stair_slope ε A)) as [f Hf]; [intro; apply stair_slope_admissible; lra |].
  exists f, (window_slope (stair_slope ε A)). split; [assumption |]. intro t. now rewrite stairs_cost, steepest.
Qed.
