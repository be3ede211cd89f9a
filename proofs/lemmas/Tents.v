(** A tent has sides of slope L1. The staircase and the moving pit build their slopes from tents. *)

From LocalRegret Require Export Antiderivatives.

Section Tents.
Context {setting : Setting} (h : R) (height : 0 <= h).

(** The tent of height h and centre c. *)
Definition tent (c x : R) : R := Rmax 0 (h - L1 * Rabs (x - c)).

Lemma tent_between c x : 0 <= tent c x <= h.
Proof. assert (0 <= L1 * Rabs (x - c)) by positive. split; [apply Rmax_l | apply Rmax_lub; lra]. Qed.

Lemma tent_top c : tent c c = h.
Proof. unfold tent. rewrite (Rminus_diag_eq c), Rabs_R0, Rmax_right; lra. Qed.

Lemma tent_outside c x : h <= L1 * Rabs (x - c) → tent c x = 0.
Proof. intros. apply Rmax_left. lra. Qed.

Lemma tent_steepness c x y : tent c x <= tent c y + L1 * Rabs (x - y).
Proof.
  assert (detour : L1 * Rabs (y - c) <= L1 * (Rabs (x - c) + Rabs (x - y))).
  { apply Rmult_le_compat_l; [positive | split_Rabs; lra]. }
  assert (0 <= L1 * Rabs (x - y)) by positive.
  unfold tent, Rmax. destruct Rle_dec, Rle_dec; lra.
Qed.

(** A function that at each point is the highest of some tents is no steeper than they are. *)
Lemma highest_tent_lipschitz g : (∀ x, ∃ c, g x = tent c x ∧ ∀ y, tent c y <= g y) → is_lipschitz L1 g.
Proof.
  intros highest. assert (one_side : ∀ x y, g x <= g y + L1 * Rabs (x - y)).
  { intros x y. destruct (highest x) as (c & -> & below). generalize (tent_steepness c x y) (below y). lra. }
  intros x y. apply abs_between. generalize (one_side x y) (one_side y x). rewrite (Rabs_minus_sym y x). lra.
Qed.

(** * The area under a tent

    With v = L1 (x - c), the tent is (|v + h| + |v - h|)/2 - |v|. Its area is counted from its centre. *)

Definition scaled_area (v : R) : R := ((v + h) * Rabs (v + h) + (v - h) * Rabs (v - h)) / 4 - v * Rabs v / 2.
Definition tent_area (c x : R) : R := scaled_area (L1 * (x - c)) / L1.

Lemma tent_antiderivative c : is_antiderivative (tent_area c) (tent c).
Proof.
  pose proof (λ b, antiderivative_substitute L1 (b - L1 * c) _ _ antiderivative_abs) as shifted.
  pose proof (λ k b, antiderivative_scale (k / L1) _ _ (shifted b)) as part.
  assert (shift : ∀ x b, L1 * x + (b - L1 * c) = L1 * (x - c) + b) by (intros; ring).
  eapply antiderivative_ext.
  - apply antiderivative_add; [apply antiderivative_add |];
      [apply (part (1 / 2) h) | apply (part (1 / 2) (- h)) | apply (part (-1) 0)].
  - intro x. cbv beta. rewrite !shift, Rplus_0_r. unfold tent_area, scaled_area, Rminus. field. positive.
  - intro x. cbv beta. rewrite !shift. unfold tent.
    replace (L1 * Rabs (x - c)) with (Rabs (L1 * (x - c))) by (rewrite Rabs_mult, (Rabs_pos_eq L1); [lra | positive]).
    generalize (L1 * (x - c)). intro v.
    transitivity ((Rabs (v + h) + Rabs (v + - h)) / 2 - Rabs (v + 0)); [field; positive |].
    unfold Rmax. destruct Rle_dec; split_Rabs; lra.
Qed.

Lemma scaled_area_odd v : scaled_area (- v) = - scaled_area v.
Proof. unfold scaled_area. split_Rabs; try lra; nra. Qed.

Lemma scaled_area_inside v : 0 <= v <= h → scaled_area v = (h ^ 2 - (h - v) ^ 2) / 2.
Proof. intros. unfold scaled_area. rewrite (Rabs_left1 (v - h)), !Rabs_pos_eq; lra. Qed.

Lemma scaled_area_outside v : h <= v → scaled_area v = h ^ 2 / 2.
Proof. intros. unfold scaled_area. rewrite !Rabs_pos_eq; lra. Qed.

Lemma scaled_area_at_most v : Rabs (scaled_area v) <= h ^ 2 / 2.
Proof.
  assert (right_half : ∀ u, 0 <= u → Rabs (scaled_area u) <= h ^ 2 / 2).
  { intros u Hu. apply abs_between.
    destruct (Rle_or_lt u h); [rewrite scaled_area_inside | rewrite scaled_area_outside]; try lra.
    - generalize (pow2_ge_0 (h - u)). nra.
    - nra. }
  destruct (Rle_or_lt 0 v); [auto |]. rewrite <- Rabs_Ropp, <- scaled_area_odd. apply right_half. lra.
Qed.

(** The whole tent has the area h²/L1. *)
Lemma tent_area_range c x y : tent_area c x - tent_area c y <= h ^ 2 / L1.
Proof.
  unfold tent_area. rewrite <- Rdiv_minus_distr. apply divide_le; [positive |].
  generalize (scaled_area_at_most (L1 * (x - c))) (scaled_area_at_most (L1 * (y - c))). rewrite !abs_between. lra.
Qed.

End Tents.
