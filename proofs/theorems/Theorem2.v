(** Theorem 2: each step of OGD descends in proportion to the squared gradient, and the descents telescope. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Regret.

Section Step.
Context {setting : Setting} {Ω : Type} (E : Mean Ω) (f : Adversary Ω) (G : oracle Ω) (σ : R).
Hypothesis noisy : assumption_2 E f G σ.

Lemma oracle_mean past x v : has_mean E (λ ω, ⟨G past x ω, v⟩) ⟨∇ (F f past) x, v⟩.
Proof.
  split; [| apply noisy]. set (p := ∇ (F f past) x).
  apply (integrable_ext E _ (λ ω, ⟨G past x ω ⊖ p, v⟩ + ⟨p, v⟩)); [| intro; expand; ring].
  apply integrable_add; [| apply integrable_const].
  apply (integrable_below E _ (λ ω, ‖G past x ω ⊖ p‖² + ‖v‖²)).
  - apply integrable_add; [apply noisy | apply integrable_const].
  - intro ω. set (e := G past x ω ⊖ p). apply abs_between.
    generalize (square_nonnegative (e ⊕ v)) (square_nonnegative (e ⊖ v)). clearbody e. expand. lra.
Qed.

Lemma gradient_step past x η :
  η * (2 - L1 * η) / 2 * ‖∇ (F f past) x‖²
  <= F f past x - E (λ ω, F f past (x ⊖ η ⊙ G past x ω)) + L1 * η ^ 2 / 2 * σ ^ 2.
Proof.
  pose proof (oracle_mean past x (∇ (F f past) x)). pose proof (finite_variance E f G σ noisy past x).
  pose proof (variance E f G σ noisy past x). set (p := ∇ (F f past) x) in *.
  eassert (step : _ <= _).
  { eapply (has_mean_le E (λ ω, F f past (x ⊖ η ⊙ G past x ω))
      (λ ω, F f past x - L1 * η ^ 2 / 2 * ‖p‖² + (L1 * η ^ 2 - η) * ⟨G past x ω, p⟩
            + L1 * η ^ 2 / 2 * ‖G past x ω ⊖ p‖²)); [linearity .. | intro ω].
    generalize (descent _ (F_obeys f past) x η (G past x ω)). fold p. expand. lra. }
  assert (0 <= L1 * η ^ 2 / 2) by positive. nra.
Qed.

End Step.

Theorem theorem_2 : Statements.theorem_2.
Proof.
  intros setting Ω E f G σ x1 η T noisy Hη short. set (C := 2 / (η * (2 - L1 * η))).
  assert (0 < C) by (unfold C; positive).
  replace (theorem_2_bound η σ) with (C * (2 * M / w) + C * (L1 * η ^ 2 / 2 * σ ^ 2))
    by (unfold theorem_2_bound, C; field; positive).
  apply regret_by_descent; [positive | intro past]. rewrite <- Rmult_plus_distr_l.
  pose proof (gradient_step E f G σ noisy past (ogd G x1 η past) η) as step.
  apply (Rmult_le_compat_l C) in step; [| positive]. refine (Rle_trans _ _ _ _ step). right. unfold C. field. positive.
Qed.
