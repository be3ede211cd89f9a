(** Losses, noise, oracles and linear-span learners exist. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Laws LineGame.

(** * A cosine of the first coordinate *)

Section Cosine.
Context {setting : Setting}.

Let height := Rmin M (Rmin L0 L1).

Definition cosine : loss := {| value x := height * cos (x O); gradient x := height * - sin (x O) ⊙ basis 0 |}.

Lemma height_times_unit bound y : height <= bound → -1 <= y <= 1 → Rabs (height * y) <= bound.
Proof. assert (0 < height) by (unfold height; positive). intros. apply abs_between. nra. Qed.

Lemma cosine_obeys : assumption_1 cosine.
Proof.
  assert (height <= M ∧ height <= L0 ∧ height <= L1) as (below_M & below_L0 & below_L1).
  { generalize (Rmin_l M (Rmin L0 L1)) (Rmin_r M (Rmin L0 L1)) (Rmin_l L0 L1) (Rmin_r L0 L1). unfold height. lra. }
  pose proof (antiderivative_scale height _ _ derivable_pt_lim_cos) as slope.
  pose proof (antiderivative_scale height _ _ (λ x, derivable_pt_lim_opp _ x _ (derivable_pt_lim_sin x))) as curvature.
  apply (loss_on_line_obeys (λ x, height * cos x) (λ x, height * - sin x) slope).
  - intro x. apply height_times_unit; [assumption | apply COS_bound].
  - intro x. apply height_times_unit; [assumption | generalize (SIN_bound x); lra].
  - apply (antiderivative_lipschitz _ _ _ curvature). intro x.
    apply height_times_unit; [assumption | generalize (COS_bound x); lra].
Qed.

Definition cosines (Ω : Type) : Adversary Ω := {| loss_after _ := cosine; admissible _ := cosine_obeys |}.

Lemma cosine_not_constant : cosine origin ≠ cosine (λ _, PI).
Proof. assert (0 < height) by (unfold height; positive). simpl. unfold origin. rewrite cos_0, cos_PI. lra. Qed.

Lemma cosines_flat_at_origin Ω past : ∇ (F (cosines Ω) past) origin = origin.
Proof.
  apply functional_extensionality. intro k. unfold F. cbn [gradient].
  rewrite (sum_ext w _ (λ _, 0)), sum_const; [unfold origin; lra |]. intros i _. unfold lagged.
  destruct (i <=? length past); [simpl; unfold scale, origin; rewrite sin_0; ring | reflexivity].
Qed.

End Cosine.

Theorem losses_exist : Statements.losses_exist.
Proof. intros setting Ω. exists (cosines Ω). intro past. exists origin, (λ _, PI). apply cosine_not_constant. Qed.

(** * Noise of size σ, with a sign that a fair coin chooses *)

Definition sign (heads : bool) : R := if heads then 1 else -1.

Definition coin_noise (σ : R) : Noise σ.
Proof. refine {| noise := bind fair_coin (λ heads, certain (sign heads * σ)) |}; simpl; auto; lra. Defined.

Theorem noise_exists : Statements.noise_exists.
Proof. intro σ. exists (coin_noise σ). simpl. lra. Qed.

Section Oracle.
Context {setting : Setting} (f : Adversary bool) (σ : R).

Definition coin_oracle : oracle bool := λ past x heads, ∇ (F f past) x ⊕ sign heads * σ ⊙ basis 0.

Lemma coin_oracle_variance past x : fair_coin (λ ω, ‖coin_oracle past x ω ⊖ ∇ (F f past) x‖²) = σ ^ 2.
Proof. unfold coin_oracle. cbn [mean fair_coin coin sign]. expand. rewrite basis_unit by apply d_positive. lra. Qed.

Lemma coin_oracle_obeys : assumption_2 fair_coin f coin_oracle σ.
Proof.
  split; intros; [| exact I | right; apply coin_oracle_variance].
  unfold coin_oracle. cbn [mean fair_coin coin sign]. expand. lra.
Qed.

End Oracle.

Theorem oracle_exists : Statements.oracle_exists.
Proof. intros setting f σ. exists fair_coin, (coin_oracle f σ). auto using coin_oracle_obeys, coin_oracle_variance. Qed.

(** * OGD gives each estimate the coefficient -η *)

Theorem ogd_in_span : Statements.ogd_in_span.
Proof.
  intros Ω G x1 η draws. exists (λ _, - η). intro k.
  induction draws as [| ω past IH]; cbn [ogd total]; [| unfold subtract, scale]; lra.
Qed.
