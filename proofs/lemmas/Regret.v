(** Expected regret is a sum over the rounds, and expected descents telescope. *)

From LocalRegret Require Export Window Laws.

Section Regret.
Context {setting : Setting} {Ω : Type} (E : Mean Ω) (f : Adversary Ω).

Lemma regret_between x draws : 0 <= regret f x draws <= length draws * L0 ^ 2.
Proof.
  induction draws as [| ω past]; [unfold regret; simpl; lra |].
  change (0 <= regret f x past + ‖∇ (F f past) (x past)‖² <= S (length past) * L0 ^ 2). rewrite S_INR.
  generalize (square_nonnegative (∇ (F f past) (x past))).
  generalize (square_le_of_norm _ _ (gradient_at_most _ (F_obeys f past) (x past))). lra.
Qed.

Lemma expected_regret_as_sum x T :
  expected_regret E f x T = sum T (λ t, expectation E t (λ past, ‖∇ (F f past) (x past)‖²)).
Proof.
  induction T as [| t]; [reflexivity |]. cbn [sum]. rewrite <- IHt. unfold expected_regret.
  (* Regret is bounded only over lists of one length, so cap it at its bound for t rounds. *)
  set (capped past := Rmin (regret f x past) (t * L0 ^ 2)).
  assert (same : ∀ past, length past = t → regret f x past = capped past).
  { intros past <-. symmetry. apply Rmin_left, regret_between. }
  assert (is_bounded capped).
  { exists (t * L0 ^ 2). intro past. rewrite Rabs_pos_eq; [apply Rmin_r |].
    apply Rmin_glb; [apply regret_between | positive]. }
  rewrite (expectation_ext E t _ _ same). cbn [expectation].
  rewrite (expectation_ext E t _ (λ past, capped past + ‖∇ (F f past) (x past)‖²)).
  - rewrite !expectation_is_mean. apply mean_add; apply integrable_bounded; auto with is_bounded.
  - intros past Ht. rewrite <- (same past Ht). exact (mean_const E (regret f x past + _)).
Qed.

(** The descent of F_t from z_t to z_(t+1), in the mean over the draw of round t. *)
Definition mean_descent (z : list Ω → vector) (past : list Ω) : R :=
  F f past (z past) - E (λ ω, F f past (z (ω :: past))).

Lemma bounded_mean_descent z : is_bounded (mean_descent z).
Proof. apply bounded_subtract; [| apply bounded_mean]; apply bounded_F. Qed.

Lemma expected_telescoping z (T : nat) : sum T (λ t, expectation E t (mean_descent z)) <= T * (2 * M / w).
Proof.
  set (Φ draws := potential f draws (z draws)).
  assert (is_bounded Φ) by apply bounded_potential.
  assert (is_bounded (λ past, E (λ ω, Φ (ω :: past)))) by apply bounded_mean, bounded_potential.
  enough (sum T (λ t, expectation E t (mean_descent z)) + expectation E T Φ <= T * (2 * M / w)).
  { enough (0 <= expectation E T Φ) by lra. rewrite expectation_is_mean.
    apply mean_nonnegative; [now apply integrable_bounded | intro; apply potential_nonnegative]. }
  induction T as [| t]; [unfold Φ; simpl; rewrite potential_start; lra |].
  rewrite S_INR. cbn [sum expectation].
  enough (expectation E t (mean_descent z) + expectation E t (λ past, E (λ ω, Φ (ω :: past)))
          <= expectation E t Φ + 2 * M / w) by lra.
  pose proof (bounded_mean_descent z). rewrite !expectation_is_mean.
  apply (has_mean_le (independent E t) (λ past, mean_descent z past + E (λ ω, Φ (ω :: past)))
    (λ past, Φ past + 2 * M / w));
    [linearity .. | intro past].
  apply (has_mean_le E (λ ω, F f past (z past) - F f past (z (ω :: past)) + Φ (ω :: past)) (λ _, Φ past + 2 * M / w));
    [unfold mean_descent, Φ; linearity .. | intro ω].
  generalize (descent_by_potential f ω past (z past) (z (ω :: past))). unfold Φ. lra.
Qed.

(** The pattern of the upper bounds: if each round's cost is paid for by its descent, so is the total. *)
Lemma cost_by_descent cost z C c (T : nat) : is_bounded cost → 0 <= C →
  (∀ past, cost past <= C * mean_descent z past + c) →
  sum T (λ t, expectation E t cost) <= T * (C * (2 * M / w) + c).
Proof.
  intros Hcost HC paid. pose proof (bounded_mean_descent z).
  apply Rle_trans with (sum T (λ t, C * expectation E t (mean_descent z) + c)).
  - apply sum_le. intros t _. rewrite !expectation_is_mean.
    apply (has_mean_le (independent E t) cost (λ past, C * mean_descent z past + c)); [linearity .. | exact paid].
  - rewrite sum_add, sum_scale, sum_const. generalize (expected_telescoping z T). nra.
Qed.

Lemma regret_by_descent x C c (T : nat) : 0 <= C →
  (∀ past, ‖∇ (F f past) (x past)‖² <= C * mean_descent x past + c) →
  expected_regret E f x T <= T * (C * (2 * M / w) + c).
Proof. intros. rewrite expected_regret_as_sum. apply cost_by_descent with x; auto with is_bounded. Qed.

End Regret.
