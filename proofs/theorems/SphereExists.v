(** The uniform law on the sphere exists in every dimension.

    It is a generalised limit of the averages over largest ε-packings, as ε = 1/(n + 1) tends to 0. *)

From Coq Require Import ClassicalEpsilon.
From LocalRegret Require Statements.
From LocalRegret Require Import Laws Packings GeneralisedLimit.

(** No two directions are more than 2 apart. *)
Lemma lipschitz_is_bounded `{Setting} (φ : direction → R) L :
  0 <= L → (∀ u v : direction, Rabs (φ u - φ v) <= L * ‖u ⊖ v‖) → is_bounded φ.
Proof.
  intros HL Hφ. set (pole := axis 0 d_positive). exists (Rabs (φ pole) + L * 2). intro u.
  generalize (Hφ u pole) (triangle_subtract u pole) (Rabs_triang_inv (φ u) (φ pole)). rewrite !norm_direction. nra.
Qed.

Lemma harmonic_decay (X : nat → R) L : (∀ n, Rabs (X n) <= L * / S n) → Un_cv X 0.
Proof.
  intros small ε Hε. destruct (nat_above (L / ε)) as [N large]. exists N. intros n late%le_INR.
  unfold R_dist. rewrite Rminus_0_r. apply (Rle_lt_trans _ _ _ (small n)).
  apply (Rmult_lt_reg_r (S n / ε)); [positive |]. field_simplify; [rewrite S_INR; lra | positive ..].
Qed.

Theorem sphere_exists : Statements.sphere_exists.
Proof.
  intro setting. destruct generalised_limit as [lim extends_limits].
  assert (fine : ∀ n, 0 < / S n) by (intro; positive).
  destruct (choice _ (λ n, almost_symmetric_mean (/ S n) (fine n))) as [E almost].
  constructor. exists (bind lim E). intros a φ L Hφ. cbn [bind mean].
  assert (lipschitz_abs : ∀ u v : direction, Rabs (φ u - φ v) <= Rabs L * ‖u ⊖ v‖).
  { intros u v. apply (Rle_trans _ _ _ (Hφ u v)), Rmult_le_compat_r; [positive | apply Rle_abs]. }
  destruct (lipschitz_is_bounded (λ u, φ u) _ (Rabs_pos L) lipschitz_abs) as [B HB].
  assert (finite : ∀ g : direction → direction, integrable lim (λ n, E n (λ u, φ (g u)))).
  { intro g. apply integrable_bounded. exists B. intro n. now apply mean_abs_at_most. }
  (* The difference of the two means is the limit of differences that tend to 0. *)
  pose proof (λ g, has_its_mean lim _ (finite g)) as means.
  apply Rminus_diag_uniq. destruct (has_mean_subtract lim _ _ _ _ (means (reflected a)) (means (λ u, u))) as [_ gap].
  apply (eq_trans (eq_sym gap)), extends_limits, (harmonic_decay _ (Rabs L)). intro n.
  apply (almost n a (λ u, φ u) _ (Rabs_pos L) lipschitz_abs).
Qed.
