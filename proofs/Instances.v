(** No theorem is vacuous: each is applied here with all of its hypotheses met.

    The losses are cosines, the noise has variance 1, and the directions have the law that Coq builds.
    The type after each colon makes Coq reject an example that still has a hypothesis. *)

From Coq Require Import ClassicalEpsilon.
From LocalRegret Require Import Laws Existence SphereExists TheSetting TheSphere.
From LocalRegret Require Import Theorem1Exact Theorem1Noisy Theorem2 Theorem3 Theorem4 Theorem5 Theorem6.
From LocalRegret Require Import Corollary1Exact Corollary1Noisy Corollary2 Corollary3 Corollary4 Corollary5 Corollary6.
From LocalRegret Require Import Lemma1 Lemma2 Lemma3 FixedChain RestartedChain Staircase MovingPit.
From LocalRegret Require Import SharpOGD DoubleLoop ResidualRetuned OnePointRetuned NoisyValues.

(** M = L1 = 1 suits the noisy tunings, and L0 = 12 makes every window long enough for the retuned estimate. *)
Definition setting_of (dimension window : nat) : (1 <= dimension)%nat → (1 <= window)%nat → Setting.
Proof. intros. refine {| d := dimension; w := window; M := 1; L0 := 12; L1 := 1 |}; assumption || lra. Defined.

Section AnyDimensionAndWindow.
Variables (dimension window T : nat) (some_dimension : (1 <= dimension)%nat) (some_window : (1 <= window)%nat).
Let s := setting_of dimension window some_dimension some_window.
#[local] Existing Instance s.

Let U : Sphere := epsilon (sphere_exists s) (λ _, True).
Let N := coin_noise 1.
Let p := {| heading := Symmetry.axis 0 d_positive; probe_noise := 0; baseline_noise := 0 |}.
Let steepest : learner := fold_right (λ g x, x ⊖ g) origin.
Let η := 1 / (100 * d).

Let η_positive : 0 < η.
Proof. unfold η. positive. Qed.
Let short : L1 * η * d <= 1.
Proof. apply (le_by_gap (99 / 100)); [unfold η; change L1 with 1; field |]; positive. Qed.
Let stable : L1 * η < 2.
Proof. generalize d_at_least_1 L1_positive. nra. Qed.
Let gain : residual_gain η 1 = 12 / 100.
Proof. unfold residual_gain, η. change L0 with 12. field. positive. Qed.
Let low_gain : residual_gain η 1 < 1.
Proof. lra. Qed.
Let low_feedback : slope_feedback η 1 < 1.
Proof.
  replace (slope_feedback η 1) with (25 / 242); [lra |]. unfold slope_feedback. rewrite gain. unfold η.
  change L1 with 1. field. positive.
Qed.
Let long_window : (12 * L1 / L0) ^ 3 <= w.
Proof. pose proof w_at_least_1. change L1 with 1. change L0 with 12. lra. Qed.
Let settled past : ‖∇ (F (cosines unit) past) origin‖ <= 1 / w.
Proof. rewrite cosines_flat_at_origin, Vectors.norm_origin. positive. Qed.

Example of_window_constants := window_constants s _ (cosines unit) [] : assumption_1 _.
Example of_window_drift := window_drift s _ (cosines unit) tt [] origin : _ ∧ _.
Example of_telescoping := telescoping s _ (cosines unit) (λ _, origin) (rounds T) : _ <= _.
Example of_quadratic_bound := quadratic_bound s cosine origin origin cosine_obeys : _ <= _.
Example of_sphere_moments := sphere_moments s U origin origin : _ ∧ _.
Example of_sphere_bias := sphere_bias s U cosine origin 1 origin cosine_obeys Rlt_0_1 : _ <= _.

Example of_theorem_2 := theorem_2 s _ _ _ _ 1 origin η T (coin_oracle_obeys (cosines _) 1) η_positive stable : _ <= _.
Example of_corollary_2_exact := corollary_2_exact s (cosines _) origin T : _ <= _.
Example of_corollary_2_noisy :=
  corollary_2_noisy s _ _ _ _ 1 origin T (coin_oracle_obeys (cosines _) 1) Rlt_0_1 : _ <= _.
Example of_lemma_1 := lemma_1 s U (cosines _) p [] origin 1 Rlt_0_1 : _ ∧ _.
Example of_theorem_3 := theorem_3 s U 1 N (cosines _) origin η 1 T η_positive Rlt_0_1 short : _ <= _.
Example of_corollary_3 := corollary_3 s U (cosines _) origin T : _ <= _.
Example of_lemma_2 := lemma_2 s U (cosines _) [] origin 1 Rlt_0_1 : _ ∧ _.
Example of_theorem_4 := theorem_4 s U 1 N (cosines _) origin η 1 w T η_positive Rlt_0_1 short w_positive : _ <= _.
Example of_corollary_4 := corollary_4 s U (cosines _) origin w T w_positive : _ <= _.
Example of_theorem_5 := theorem_5 s U 1 N (cosines _) origin η 1 T η_positive Rlt_0_1 : _ <= _.
Example of_corollary_5 := corollary_5 s U (cosines _) origin T : _ <= _.
Example of_lemma_3 := lemma_3 s (cosines _) origin η 1 p [] η_positive Rlt_0_1 ltac:(now repeat constructor) : _ ∧ _.
Example of_lemma_3_mean := lemma_3_mean s U 1 N (cosines _) origin η 1 T Rle_0_1 η_positive Rlt_0_1 low_gain : _ <= _.
Example of_theorem_6 := theorem_6 s U 1 N (cosines _) origin η 1 T Rle_0_1 η_positive Rlt_0_1 low_gain : _ <= _.
Example of_corollary_6 := corollary_6 s U (cosines _) origin T : _ <= _.

Example of_theorem_1_exact := theorem_1_exact s steepest 1 _ (Rle_refl 1) (Nat.le_add_r w T) : ∃ f, _.
Example of_corollary_1_exact := corollary_1_exact s steepest _ (Nat.le_add_r w T) : ∃ f, _.
Example of_staircase := staircase s steepest : ∃ f, _.
Example of_moving_pit := moving_pit s bool fair_coin (λ heads, if heads then steepest else λ _, origin) T : ∃ f, _.

Example of_sharp_ogd := sharp_ogd s (cosines _) origin η T η_positive stable : _ <= _.
Example of_double_loop := double_loop s (cosines _) (λ _, origin) 1 T settled : _ <= _.
Example of_residual_by_slope :=
  residual_by_slope s U (cosines _) origin η 1 T η_positive Rlt_0_1 low_gain low_feedback : _ <= _.
Example of_residual_retuned := residual_retuned s U (cosines _) origin T long_window : _ <= _.
Example of_one_point_retuned := one_point_retuned s U (cosines _) origin T : _ <= _.
Example of_noisy_skip := noisy_skip s U 1 N (cosines _) origin T eq_refl eq_refl Rlt_0_1 : _ <= _.
Example of_noisy_loop := noisy_loop s U 1 N (cosines _) origin w T eq_refl eq_refl Rlt_0_1 w_positive : _ <= _.
Example of_noisy_one_point := noisy_one_point s U 1 N (cosines _) origin T eq_refl eq_refl Rlt_0_1 : _ <= _.
Example of_noisy_residual := noisy_residual s U 1 N (cosines _) origin T eq_refl eq_refl Rlt_0_1 : _ <= _.

End AnyDimensionAndWindow.

(** The sine chains need many dimensions: here d = 16, w = 4, T = 8 and n = 8. *)
Section ManyDimensions.
Let s := setting_of 16 4 ltac:(lia) ltac:(lia).
#[local] Existing Instance s.

Let steep_enough : 9 * M * L1 / 14 <= L0 ^ 2.
Proof. simpl. lra. Qed.
Let long_enough (span : nat) : (span <= 8)%nat → sqrt (span * M * L1 / 7) / 1 <= 8%nat.
Proof.
  intros short%le_INR. pose proof (pos_INR span). simpl in *.
  enough (sqrt (span * 1 * 1 / 7) <= sqrt (8 ^ 2)) by (rewrite sqrt_pow2 in *; lra). apply sqrt_le_1_alt. lra.
Qed.
Let fits : (w <= 8)%nat.
Proof. simpl. lia. Qed.
Let fixed := fixed_chain s 1 origin 8%nat 8%nat steep_enough fits ltac:(simpl; lia).
Let restarted := restarted_chain s 1 origin 8%nat 8%nat steep_enough fits (le_n 16).

Example of_theorem_1_noisy :=
  theorem_1_noisy s 1 origin 1 8%nat Rle_0_1 (Rle_refl 1) fits (le_n 16) : forces_regret _ _ _ _.
Example of_corollary_1_noisy := corollary_1_noisy s 1 origin 8%nat Rlt_0_1 fits (le_n 16) : forces_regret _ _ _ _.
Example of_fixed_chain_exact := proj1 fixed (le_n 8) : forces_regret _ _ _ _.
Example of_fixed_chain_noisy := proj2 fixed Rlt_0_1 (long_enough 8 (le_n 8)) : forces_regret _ _ _ _.
Example of_restarted_chain_exact := proj1 restarted fits : forces_regret _ _ _ _.
Example of_restarted_chain_noisy := proj2 restarted Rlt_0_1 (long_enough w fits) : forces_regret _ _ _ _.

End ManyDimensions.
