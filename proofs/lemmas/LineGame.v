(** Losses that depend on the first coordinate alone.

    Such a loss is known by its slope, a function on the real line. A sequence of slopes gives an adversary, and its
    game against a deterministic learner can be followed on the line. Rounds are counted from 0 here. *)

From LocalRegret Require Export Antiderivatives Window.

(** * The game on the line

    The learner gets the answer [W t x] if it plays, in round t, a point whose first coordinate is x. *)

Section Game.
Implicit Types (W : nat → R → R) (A : learner).

Fixpoint line_answers W A (t : nat) : list vector :=
  match t with
  | O => []
  | S k => (W k (A (line_answers W A k) O) ⊙ basis 0) :: line_answers W A k
  end.
Definition line_point W A (t : nat) : R := A (line_answers W A t) O.
Definition line_cost W A (t : nat) : R := W t (line_point W A t) ^ 2.
Definition line_regret W A (T : nat) : R := sum T (line_cost W A).

(** The learner cannot tell two games apart while they answer alike at the points that it plays. *)
Lemma same_point W W' A t :
  (∀ k, (k < t)%nat → W' k (line_point W A k) = W k (line_point W A k)) → line_point W' A t = line_point W A t.
Proof.
  intros alike. unfold line_point in *. f_equal.
  induction t as [| t IH]; simpl; [| rewrite IH, alike]; auto.
Qed.

Lemma same_regret W W' A T : (∀ t x, (t < T)%nat → W' t x = W t x) → line_regret W' A T = line_regret W A T.
Proof.
  intros alike. apply sum_ext. intros t Ht. unfold line_cost.
  rewrite (same_point W W'), alike; [reflexivity | assumption | intros; apply alike; lia].
Qed.

Lemma line_regret_grows W A t T : (t <= T)%nat → line_regret W A t <= line_regret W A T.
Proof.
  unfold line_regret. induction 1 as [| T _ IH]; simpl; [lra |].
  assert (0 <= line_cost W A T) by apply pow2_ge_0. lra.
Qed.

Lemma line_regret_by_round W A first t T :
  (first <= t < T)%nat → line_regret W A first + line_cost W A t <= line_regret W A T.
Proof.
  intros [early late]. apply Rle_trans with (line_regret W A (S t)); [| now apply line_regret_grows].
  now apply Rplus_le_compat_r, line_regret_grows.
Qed.

End Game.

Section Losses.
Context {setting : Setting}.

(** * From a slope to a loss *)

Record admissible_slope (g : R → R) : Prop := {
  slope_small : ∀ x, Rabs (g x) <= L0;
  slope_lipschitz : is_lipschitz L1 g;
  slope_range : ∀ G, is_antiderivative G g → ∀ x y, G x - G y <= 2 * M }.

Lemma first_coordinate_lipschitz L g (x y : vector) :
  0 < L → is_lipschitz L g → Rabs (g (x O) - g (y O)) <= L * ‖x ⊖ y‖.
Proof.
  intros HL steep. apply (Rle_trans _ _ _ (steep _ _)), Rmult_le_compat_l; [positive |].
  apply (coordinate_at_most (x ⊖ y)), d_positive.
Qed.

Lemma loss_on_line_obeys G g : is_antiderivative G g →
  (∀ x, Rabs (G x) <= M) → (∀ x, Rabs (g x) <= L0) → is_lipschitz L1 g →
  assumption_1 {| value x := G (x O); gradient x := g (x O) ⊙ basis 0 |}.
Proof.
  intros HG low small steep. split; cbn [value gradient].
  - intros x v. rewrite dot_scale_l, dot_basis by apply d_positive.
    replace (g (x O)) with (g (v O * 0 + x O)) by (f_equal; ring).
    apply (derivable_pt_lim_ext (λ s, G (v O * s + x O))); [| now apply antiderivative_substitute].
    intro s. f_equal. unfold add, scale. ring.
  - intro x. apply low.
  - intros x y. apply first_coordinate_lipschitz; [positive | now apply antiderivative_lipschitz with g].
  - intros x y. replace (_ ⊙ _ ⊖ _) with ((g (x O) - g (y O)) ⊙ basis 0) by coordinatewise.
    rewrite norm_scale, basis_unit, sqrt_1, Rmult_1_r by apply d_positive.
    apply first_coordinate_lipschitz; [positive | assumption].
Qed.

Lemma loss_with_slope g : admissible_slope g → { f | assumption_1 f ∧ ∀ x, ∇ f x = g (x O) ⊙ basis 0 }.
Proof.
  intros [small steep range].
  destruct (antiderivative_exists g (lipschitz_continuous L1 g L1_positive steep)) as [G HG].
  destruct (centring G M (range G HG)) as [c centred].
  eexists. split; [apply (loss_on_line_obeys (λ x, G x + c) g); try assumption | reflexivity].
  intro x. rewrite <- (Rplus_0_r (g x)). now apply (antiderivative_add _ _ _ _ HG (antiderivative_const c)).
Qed.

(** * From a sequence of slopes to an adversary *)

(** The slope of F_t, if the loss of round t has the slope [g t]. *)
Definition window_slope (g : nat → R → R) (t : nat) (x : R) : R :=
  sum w (λ i, if i <=? t then g (t - i)%nat x else 0) / w.

Lemma window_slope_ext g g' t x :
  (∀ k, (k <= t < k + w)%nat → g k x = g' k x) → window_slope g t x = window_slope g' t x.
Proof.
  intros alike. unfold window_slope. f_equal. apply sum_ext. intros i Hi.
  destruct (Nat.leb_spec i t); [apply alike; lia | reflexivity].
Qed.

(** Where all the losses of the window have one slope, F_t has the share of it that the window has filled. *)
Lemma window_slope_const g t x c :
  (∀ k, (k <= t < k + w)%nat → g k x = c) → window_slope g t x = Nat.min (S t) w / w * c.
Proof.
  intros alike. rewrite (window_slope_ext g (λ _ _, c)) by assumption. unfold window_slope.
  enough (count : ∀ n, sum n (λ i, if i <=? t then c else 0) = Nat.min (S t) n * c) by (rewrite count; lra).
  induction n as [| n IH]; [simpl; ring |]. cbn [sum]. rewrite IH. destruct (Nat.leb_spec n t).
  - rewrite !Nat.min_r, S_INR by lia. ring.
  - rewrite !Nat.min_l by lia. ring.
Qed.

Lemma window_slope_full g t x c :
  (w <= S t)%nat → (∀ k, (k <= t < k + w)%nat → g k x = c) → window_slope g t x = c.
Proof. intros full alike. rewrite (window_slope_const g t x c), Nat.min_r by assumption. field. positive. Qed.

Lemma bounded_line_regret {Seed} g (A : Seed → learner) T :
  (∀ t, admissible_slope (g t)) → is_bounded (λ seed, line_regret (window_slope g) (A seed) T).
Proof.
  intros Hg. exists (T * L0 ^ 2). intro seed. apply sum_abs_at_most. intros t _.
  unfold line_cost. rewrite Rabs_pos_eq by positive. apply square_le_of_abs, average_at_most.
  intro i. destruct (i <=? t); [apply Hg | rewrite Rabs_R0; positive].
Qed.

(** The losses f give every deterministic learner the regret that it has on the line, with the answers W. *)
Definition realises (f : Adversary unit) (W : nat → R → R) : Prop :=
  ∀ A past, ‖∇ (F f past) (plays f A past)‖² = line_cost W A (length past).

Lemma gradient_by_window_slope (f : Adversary unit) g :
  (∀ past x, ∇ (f past) x = g (length past) (x O) ⊙ basis 0) →
  ∀ past x, ∇ (F f past) x = window_slope g (length past) (x O) ⊙ basis 0.
Proof.
  intros slopes past x. apply functional_extensionality. intro k. unfold F, window_slope, scale. cbn [gradient].
  rewrite (sum_ext w _ (λ i, basis 0 k * if i <=? length past then g (length past - i)%nat (x O) else 0)).
  - rewrite sum_scale. lra.
  - intros i _. unfold lagged. destruct (i <=? length past).
    + rewrite slopes, skipn_length. apply Rmult_comm.
    + symmetry. apply Rmult_0_r.
Qed.

Lemma adversary_with_slopes g : (∀ t, admissible_slope (g t)) → ∃ f, realises f (window_slope g).
Proof.
  intros Hg. set (losses (past : list unit) := loss_with_slope _ (Hg (length past))).
  set (f := {| loss_after past := proj1_sig (losses past); admissible past := proj1 (proj2_sig (losses past)) |}).
  pose proof (gradient_by_window_slope f g (λ past, proj2 (proj2_sig (losses past)))) as gradients.
  exists f. intros A past. assert (same_answers : answers f A past = line_answers (window_slope g) A (length past)).
  { induction past as [| ω past IH]; cbn [answers length line_answers]; [| rewrite gradients, IH]; reflexivity. }
  unfold plays, line_cost, line_point. rewrite gradients, same_answers. expand.
  rewrite basis_unit by apply d_positive. ring.
Qed.

Lemma realised_regret f W A T : realises f W → regret f (plays f A) (rounds T) = line_regret W A T.
Proof.
  intros costs. unfold regret, rounds, line_regret.
  induction T as [| T IH]; cbn [repeat total sum]; [| rewrite IH, costs, repeat_length]; reflexivity.
Qed.

End Losses.
