(** How large the residual estimate (5) is on one path, in terms of the estimate before it.

    Here [draws] ends with the round in question, so [tl draws] is its past. Round 1 needs no separate case:
    F_0 is 0, and we imagine a probe without noise before it. *)

From LocalRegret Require Export Window Symmetry.

Section Paths.
Context {setting : Setting}.

Definition newest (draws : list probe) : probe :=
  hd {| heading := axis 0 d_positive; probe_noise := 0; baseline_noise := 0 |} draws.

(** How far the direction and the noise are from those of the round before. *)
Definition turn (draws : list probe) : R := ‖heading (newest draws) ⊖ heading (newest (tl draws))‖.
Definition noise_change (draws : list probe) : R := probe_noise (newest draws) - probe_noise (newest (tl draws)).

Lemma turn_at_most draws : turn draws <= 2.
Proof. eapply Rle_trans; [apply triangle_subtract | rewrite !norm_direction; lra]. Qed.

Variables (f : Adversary probe) (x1 : vector) (η δ : R).
Hypothesis η_positive : 0 < η.
Hypothesis δ_positive : 0 < δ.

Let x := residual_ogd f x1 η δ.
Definition estimate_size (draws : list probe) : R := ‖last_estimate (residual f x1 η δ draws)‖.

(** The value of the newest probe, before its noise is added. *)
Let clean_value (draws : list probe) : R := F_before f draws (x (tl draws) ⊕ δ ⊙ heading (newest draws)).

Lemma last_value_split draws : last_value (residual f x1 η δ draws) = clean_value draws + probe_noise (newest draws).
Proof. destruct draws; [symmetry; apply Rplus_0_r | reflexivity]. Qed.

Lemma step_length draws : ‖x draws ⊖ x (tl draws)‖ = η * estimate_size draws.
Proof.
  replace (x draws ⊖ x (tl draws)) with (- η ⊙ last_estimate (residual f x1 η δ draws)).
  - now rewrite norm_scale, Rabs_Ropp, Rabs_pos_eq by lra.
  - destruct draws; unfold x, residual_ogd; cbn [residual point last_estimate tl]; coordinatewise.
Qed.

Lemma estimate_size_start : estimate_size [] = 0.
Proof. apply norm_origin. Qed.

Lemma estimate_by_values p past gap : Rabs (clean_value (p :: past) - clean_value past) <= gap →
  estimate_size (p :: past) <= d / δ * (gap + Rabs (noise_change (p :: past))).
Proof.
  intros close. unfold estimate_size. cbn [residual last_estimate]. unfold estimate.
  rewrite norm_scale, norm_direction, Rmult_1_r, Rabs_mult, (Rabs_pos_eq (d / δ)), last_value_split by positive.
  apply Rmult_le_compat_l; [positive |].
  change (observed _ _ _ _) with (clean_value (p :: past) + probe_noise p).
  generalize close (Rle_refl (Rabs (noise_change (p :: past)))). rewrite 3 abs_between.
  change (noise_change (p :: past)) with (probe_noise p - probe_noise (newest past)). lra.
Qed.

(** Two successive probes differ in the loss, the point, the direction and the noise. *)
Lemma estimate_by_lipschitz p past :
  estimate_size (p :: past) <= residual_gain η δ * estimate_size past + 2 * d * M / (w * δ)
                               + d * L0 * turn (p :: past) + d / δ * Rabs (noise_change (p :: past)).
Proof.
  eapply Rle_trans.
  - apply (estimate_by_values p past (2 * M / w + L0 * (η * estimate_size past) + L0 * (δ * turn (p :: past)))).
    set (u := heading p). set (v := heading (newest past)).
    pose proof (lipschitz _ (F_before_obeys f past) (x past ⊕ δ ⊙ u) (x past ⊕ δ ⊙ v)) as turned.
    replace (x past ⊕ δ ⊙ u ⊖ (x past ⊕ δ ⊙ v)) with (δ ⊙ (u ⊖ v)) in turned by coordinatewise.
    rewrite norm_scale, (Rabs_pos_eq δ) in turned by lra.
    pose proof (lipschitz _ (F_before_obeys f past) (x past ⊕ δ ⊙ v) (x (tl past) ⊕ δ ⊙ v)) as moved.
    replace (x past ⊕ δ ⊙ v ⊖ (x (tl past) ⊕ δ ⊙ v)) with (x past ⊖ x (tl past)) in moved by coordinatewise.
    rewrite step_length in moved. generalize turned moved (value_drift f past (x past ⊕ δ ⊙ u)).
    rewrite !abs_between. unfold clean_value, turn. cbn [F_before tl newest hd]. fold u v. lra.
  - right. unfold residual_gain. field. positive.
Qed.

(** The slope of F_t at x_t, in the direction of its probe. *)
Definition probed_slope (draws : list probe) : R := ⟨∇ (F_before f draws) (x (tl draws)), heading (newest draws)⟩.

Lemma probe_about_centre draws :
  Rabs (clean_value draws - F_before f draws (x (tl draws))) <= δ * Rabs (probed_slope draws) + L1 * δ ^ 2 / 2.
Proof.
  generalize (taylor _ (F_before_obeys f draws) (x (tl draws)) (δ ⊙ heading (newest draws))). expand.
  fold (clean_value draws) (probed_slope draws). generalize (Rle_refl (Rabs (probed_slope draws))).
  rewrite 3 abs_between. nra.
Qed.

(** Expanding each of the two probes about its own centre charges the slope there, instead of L0. *)
Lemma estimate_by_slopes p past :
  estimate_size (p :: past) <= residual_gain η δ * estimate_size past + d * (L1 * δ + 2 * M / (w * δ))
                               + d * Rabs (probed_slope (p :: past)) + d * Rabs (probed_slope past)
                               + d / δ * Rabs (noise_change (p :: past)).
Proof.
  eapply Rle_trans.
  - apply (estimate_by_values p past (2 * M / w + L0 * (η * estimate_size past) + L1 * δ ^ 2
                                      + δ * Rabs (probed_slope (p :: past)) + δ * Rabs (probed_slope past))).
    generalize (lipschitz _ (F_before_obeys f past) (x past) (x (tl past))) (value_drift f past (x past)).
    generalize (probe_about_centre (p :: past)) (probe_about_centre past).
    rewrite step_length, !abs_between. cbn [F_before tl]. lra.
  - right. unfold residual_gain. field. positive.
Qed.

End Paths.
