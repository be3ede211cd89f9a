(** The functions of one variable that the sine chain is made of: their sizes, slopes and Lipschitz constants. *)

From LocalRegret Require Export Arithmetic.

Lemma on_circle x : cos x ^ 2 + sin x ^ 2 = 1.
Proof. generalize (sin2_cos2 x). unfold Rsqr. lra. Qed.

Lemma abs_sin_at_most_1 x : Rabs (sin x) <= 1.
Proof. apply abs_between, SIN_bound. Qed.

Lemma abs_cos_at_most_1 x : Rabs (cos x) <= 1.
Proof. apply abs_between, COS_bound. Qed.

Lemma abs_square_at_most_1 s : Rabs s <= 1 → Rabs (s ^ 2) <= 1.
Proof. intros small%square_le_of_abs. rewrite Rabs_pos_eq by positive. lra. Qed.

Lemma circle_product c s : c ^ 2 + s ^ 2 = 1 → Rabs (c * s) <= 1 / 2.
Proof. intros. apply abs_between. generalize (pow2_ge_0 (c + s)) (pow2_ge_0 (c - s)). lra. Qed.

(** * Lipschitz constants

    All of them follow from the fact that a chord of the unit circle is shorter than its arc. *)

Lemma sine_below_angle x : Rabs (sin x) <= Rabs x.
Proof.
  destruct (MVT_abs sin cos 0 x) as (y & E & _); [intros; apply derivable_pt_lim_sin |].
  rewrite sin_0, !Rminus_0_r in E. generalize (abs_cos_at_most_1 y) (Rabs_pos x). nra.
Qed.

Lemma chord_below_arc x y : (cos x - cos y) ^ 2 + (sin x - sin y) ^ 2 <= (x - y) ^ 2.
Proof.
  generalize (square_le_of_abs _ _ (sine_below_angle ((x - y) / 2))) (cos_2a_sin ((x - y) / 2)).
  replace (2 * ((x - y) / 2)) with (x - y) by lra. rewrite pow2_abs, cos_minus.
  generalize (on_circle x) (on_circle y). lra.
Qed.

(** The Cauchy-Schwarz inequality in the plane. *)
Lemma plane_projection p q a b r : p ^ 2 + q ^ 2 <= 1 → a ^ 2 + b ^ 2 <= r ^ 2 → Rabs (p * a + q * b) <= Rabs r.
Proof.
  intros short near. apply abs_le_of_square; [positive |]. rewrite pow2_abs.
  assert ((p ^ 2 + q ^ 2) * (a ^ 2 + b ^ 2) <= 1 * r ^ 2) by (apply Rmult_le_compat; auto; positive).
  generalize (pow2_ge_0 (p * b - q * a)). lra.
Qed.

Lemma cos_lipschitz x y : Rabs (cos x - cos y) <= Rabs (x - y).
Proof.
  apply abs_le_of_square; [positive |]. rewrite pow2_abs.
  generalize (chord_below_arc x y) (pow2_ge_0 (sin x - sin y)). lra.
Qed.

Lemma sin_lipschitz x y : Rabs (sin x - sin y) <= Rabs (x - y).
Proof.
  apply abs_le_of_square; [positive |]. rewrite pow2_abs.
  generalize (chord_below_arc x y) (pow2_ge_0 (cos x - cos y)). lra.
Qed.

Lemma sin_square_lipschitz x y : Rabs (sin x ^ 2 - sin y ^ 2) <= Rabs (x - y).
Proof.
  pose proof (on_circle x). pose proof (on_circle y).
  replace (sin x ^ 2 - sin y ^ 2)
    with (- (cos x + cos y) / 2 * (cos x - cos y) + (sin x + sin y) / 2 * (sin x - sin y)) by lra.
  apply plane_projection; [| apply chord_below_arc].
  generalize (pow2_ge_0 (cos x - cos y)) (pow2_ge_0 (sin x - sin y)). lra.
Qed.

Lemma circle_product_lipschitz c s c' s' r : c ^ 2 + s ^ 2 = 1 → c' ^ 2 + s' ^ 2 = 1 →
  (c - c') ^ 2 + (s - s') ^ 2 <= r ^ 2 → Rabs (c * s - c' * s') <= Rabs r.
Proof.
  intros. replace (c * s - c' * s') with ((s + s') / 2 * (c - c') + (c + c') / 2 * (s - s')) by lra.
  apply plane_projection; [| assumption]. generalize (pow2_ge_0 (c - c')) (pow2_ge_0 (s - s')). lra.
Qed.

Lemma cos_sin_lipschitz x y : Rabs (cos x * sin x - cos y * sin y) <= Rabs (x - y).
Proof. apply circle_product_lipschitz; auto using on_circle, chord_below_arc. Qed.

(** Folding the circle onto its upper half lengthens no chord. *)
Lemma cos_abs_sin_lipschitz x y : Rabs (cos x * Rabs (sin x) - cos y * Rabs (sin y)) <= Rabs (x - y).
Proof.
  apply circle_product_lipschitz; [rewrite pow2_abs; apply on_circle .. |].
  generalize (square_le_of_abs _ _ (Rabs_triang_inv2 (sin x) (sin y))) (chord_below_arc x y). rewrite pow2_abs. lra.
Qed.
