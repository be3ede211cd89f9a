(** Theorem 5: the regret of one-point OGD. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Estimates Regret.

(** A value is at most M in size, and its noise adds its variance. *)
Lemma one_point_second_moment {setting : Setting} (U : Sphere) σ (N : Noise σ) H x δ : assumption_1 H → 0 < δ →
  probe_law U N (λ p, ‖estimate δ H x 0 p‖²) <= (d / δ) ^ 2 * (M ^ 2 + σ ^ 2).
Proof.
  intros obeys Hδ.
  destruct (estimate_square U N H x δ 0 0 (estimate δ H x 0) obeys) as [_ ->]; [intro; f_equal; ring |].
  rewrite (Rmult_plus_distr_l _ (M ^ 2)). apply Rplus_le_compat.
  - eapply Rle_trans; [apply Rle_abs | apply mean_abs_at_most]. intro u. rewrite Rabs_pos_eq by positive.
    replace (d * quotient H x δ 0 u) with (d / δ * H (x ⊕ δ ⊙ u)) by (unfold quotient; lra).
    rewrite Rpow_mult_distr. apply Rmult_le_compat_l; [positive | apply square_le_of_abs, obeys].
  - apply Rmult_le_compat_l; [positive |]. pose proof (noise_variance σ N). lra.
Qed.

Theorem theorem_5 : Statements.theorem_5.
Proof.
  intros setting U σ N f x1 η δ T Hη Hδ. set (x := one_point_ogd f x1 η δ).
  replace (theorem_5_bound η δ σ) with (2 / η * (2 * M / w) + ((L1 * δ) ^ 2 + L1 * η * ((d / δ) ^ 2 * (M ^ 2 + σ ^ 2))))
    by (unfold theorem_5_bound; field; positive).
  apply (regret_by_descent (probe_law U N)); [positive | intro past]. eapply Rle_trans.
  - apply (biased_step U N (F f past) (x past) δ 0 0 (estimate δ (F f past) (x past) 0)) with (η := η);
      auto using F_obeys.
    intro. f_equal. ring.
  - rewrite Rplus_assoc. do 2 apply Rplus_le_compat_l. apply Rmult_le_compat_l; [positive |].
    apply one_point_second_moment; auto using F_obeys.
Qed.
