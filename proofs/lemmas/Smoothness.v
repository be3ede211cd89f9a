(** What Assumption 1 says about one loss. *)

From LocalRegret Require Export Vectors.

(** A gradient gives the slope at every point of a line, and not only at its start. *)
Lemma slope_along {setting : Setting} (H : loss) : (∀ x v, derivable_pt_lim (λ s, H (x ⊕ s ⊙ v)) 0 ⟨∇ H x, v⟩) →
  ∀ x v s, derivable_pt_lim (λ s, H (x ⊕ s ⊙ v)) s ⟨∇ H (x ⊕ s ⊙ v), v⟩.
Proof.
  intros slope x v s ε Hε. destruct (slope (x ⊕ s ⊙ v) v ε Hε) as [r Hr]. exists r. intros h Hh Hhr.
  replace (x ⊕ (s + h) ⊙ v) with (x ⊕ s ⊙ v ⊕ (0 + h) ⊙ v) by coordinatewise.
  replace (H (x ⊕ s ⊙ v)) with (H (x ⊕ s ⊙ v ⊕ 0 ⊙ v)) by (f_equal; coordinatewise). auto.
Qed.

Section Smoothness.
Context {setting : Setting} (H : loss) (obeys : assumption_1 H).

(** The mean value theorem, for the loss along a segment less a parabola. *)
Lemma mean_value x v c : ∃ s, 0 < s < 1 ∧ H (x ⊕ v) - H x - c = ⟨∇ H (x ⊕ s ⊙ v), v⟩ - 2 * c * s.
Proof.
  destruct (MVT_cor2 (λ s, H (x ⊕ s ⊙ v) - c * s²) (λ s, ⟨∇ H (x ⊕ s ⊙ v), v⟩ - c * (2 * s)) 0 1) as (s & E & Hs).
  - lra.
  - intros s _. apply derivable_pt_lim_minus;
      [apply slope_along, obeys | apply derivable_pt_lim_scal, derivable_pt_lim_Rsqr].
  - exists s. split; [assumption |]. unfold Rsqr in E.
    replace (x ⊕ 1 ⊙ v) with (x ⊕ v) in E by coordinatewise. replace (x ⊕ 0 ⊙ v) with x in E by coordinatewise. lra.
Qed.

(** Along the segment, the slope differs from the first one by at most L1 s |v|². *)
Lemma taylor x v : Rabs (H (x ⊕ v) - H x - ⟨∇ H x, v⟩) <= L1 / 2 * ‖v‖².
Proof.
  set (error := H (x ⊕ v) - H x - ⟨∇ H x, v⟩).
  destruct (mean_value x v error) as (s & Hs & E).
  pose proof (smooth H obeys (x ⊕ s ⊙ v) x) as near.
  replace (x ⊕ s ⊙ v ⊖ x) with (s ⊙ v) in near by coordinatewise. rewrite norm_scale, Rabs_pos_eq in near by lra.
  generalize (dot_at_most _ v _ _ near (Rle_refl _)). rewrite dot_subtract_l, !abs_between.
  replace (L1 * (s * ‖v‖) * ‖v‖) with (s * L1 * ‖v‖ ^ 2) by ring. rewrite norm_squared.
  replace (⟨∇ H (x ⊕ s ⊙ v), v⟩ - ⟨∇ H x, v⟩) with (2 * error * s) by (unfold error in *; lra). nra.
Qed.

(** A step by -ηg. *)
Lemma descent x η g : H (x ⊖ η ⊙ g) <= H x - η * ⟨∇ H x, g⟩ + L1 * η ^ 2 / 2 * ‖g‖².
Proof.
  replace (x ⊖ η ⊙ g) with (x ⊕ - η ⊙ g) by coordinatewise.
  generalize (taylor x (- η ⊙ g)). rewrite abs_between. expand. lra.
Qed.

(** The slope in the direction of the gradient is a limit of quotients that are at most L0. *)
Lemma gradient_at_most x : ‖∇ H x‖ <= L0.
Proof.
  apply norm_le_of_dot; [positive |]. apply le_epsilon. intros ε Hε.
  destruct (has_gradient H obeys x (∇ H x) ε Hε) as [[r Hr] close]. simpl in close.
  specialize (close (r / 2) ltac:(lra) ltac:(rewrite Rabs_pos_eq; lra)). apply Rlt_le, abs_between in close.
  pose proof (lipschitz H obeys (x ⊕ (0 + r / 2) ⊙ ∇ H x) (x ⊕ 0 ⊙ ∇ H x)) as steep.
  replace (x ⊕ (0 + r / 2) ⊙ ∇ H x ⊖ (x ⊕ 0 ⊙ ∇ H x)) with (r / 2 ⊙ ∇ H x) in steep by coordinatewise.
  rewrite norm_scale, (Rabs_pos_eq (r / 2)), abs_between in steep by lra.
  destruct steep as [_ steep]. apply (divide_le _ _ (r / 2)) in steep; [| lra].
  replace (L0 * (r / 2 * ‖∇ H x‖) / (r / 2)) with (L0 * ‖∇ H x‖) in steep by (field; lra). lra.
Qed.

End Smoothness.
