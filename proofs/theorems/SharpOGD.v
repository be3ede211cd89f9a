(** The upper bound for OGD's exact constant. A step lowers the loss by an amount that counts the gradient at
    both of its ends, and the second of these is nearly the next round's. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Window.

Section Sharp.
Context {setting : Setting}.

(** (S) of docs/beyond.md, due to Taylor, Hendrickx and Glineur. The upper parabola at x lies above the lower
    parabola at x + v, even at the point x + a where they come closest. *)
Lemma interpolation H x v : assumption_1 H →
  let p := ∇ H x in let q := ∇ H (x ⊕ v) in
  ‖p ⊖ q‖² - 2 * L1 * ⟨p ⊕ q, v⟩ - L1 ^ 2 * ‖v‖² <= 4 * L1 * (H x - H (x ⊕ v)).
Proof.
  intros obeys p q. set (a := / 2 ⊙ v ⊖ / (2 * L1) ⊙ (p ⊖ q)).
  pose proof (taylor H obeys x a) as upper. pose proof (taylor H obeys (x ⊕ v) (a ⊖ v)) as lower.
  replace (x ⊕ v ⊕ (a ⊖ v)) with (x ⊕ a) in lower by coordinatewise. fold p q in upper, lower. rewrite abs_between in *.
  apply (le_by_gap (4 * L1 * (H x + ⟨p, a⟩ + L1 / 2 * ‖a‖² - (H (x ⊕ v) + ⟨q, a ⊖ v⟩ - L1 / 2 * ‖a ⊖ v‖²)))).
  - unfold a. expand. field. positive.
  - positive.
Qed.

Variable η : R.
Hypotheses (η_positive : 0 < η) (short : L1 * η < 2).
Let h := L1 * η.
Let c := 4 * h - h ^ 2 * Rmax 1 h.

Lemma c_positive : 0 < c.
Proof. assert (0 < h < 2) by (unfold h; split; [positive | assumption]). unfold c. apply Rmax_case; nra. Qed.

Lemma sharp_step H x : assumption_1 H →
  let y := x ⊖ η ⊙ ∇ H x in (c - h) * ‖∇ H x‖² + h * ‖∇ H y‖² <= 4 * L1 * (H x - H y).
Proof.
  intros obeys y. pose proof (interpolation H x (- η ⊙ ∇ H x) obeys) as S. cbv zeta in S.
  replace (x ⊕ - η ⊙ ∇ H x) with y in S by (unfold y; coordinatewise). eapply Rle_trans; [| exact S].
  unfold c. apply Rmax_case_strong; intro.
  - apply (le_by_gap ((1 - h) * ‖∇ H x ⊖ ∇ H y‖²)); [unfold h; expand; ring | positive].
  - pose proof (square_le_of_norm _ _ (smooth H obeys x y)) as near. rewrite Rpow_mult_distr, norm_squared in near.
    replace (x ⊖ y) with (η ⊙ ∇ H x) in near by (unfold y; coordinatewise).
    apply (le_by_gap ((h - 1) * (L1 ^ 2 * ‖η ⊙ ∇ H x‖² - ‖∇ H x ⊖ ∇ H y‖²))); [unfold h; expand; ring | positive].
Qed.

(** The bound is s², where s is the positive root of the quadratic of docs/beyond.md. *)
Lemma positive_root : ∃ s, 0 < s ∧ sharp_ogd_bound η = s ^ 2 ∧
  c * s ^ 2 - 2 * h * (2 * L0 / w) * s = 4 * L1 * (2 * M / w).
Proof.
  pose proof c_positive. unfold sharp_ogd_bound, ogd_constant. fold h c. cbv zeta.
  set (lag := 8 / c * L1 * η * L0 / (4 * w)). assert (0 < lag) by (unfold lag; positive).
  set (root := sqrt _). exists (lag + root). repeat split; [unfold root; positive |].
  transitivity (c * (root ^ 2 - lag ^ 2)); [unfold lag, h | unfold root; rewrite pow2_sqrt
    by positive]; field; positive.
Qed.

(** The squared gradient exceeds the last round's second one by at most 2 (2 L0/w) |p|. Bound |p| by a tangent at s. *)
Lemma lag_at_most p q m s : 0 < s → ‖p ⊖ q‖ <= m → ‖p‖² - ‖q‖² <= m / s * (‖p‖² + s ^ 2).
Proof.
  intros Hs near. assert (0 <= m) by (eapply Rle_trans; [apply sqrt_pos | exact near]).
  assert (‖p‖² - ‖q‖² <= 2 * (‖p‖ * m)).
  { generalize (dot_at_most p _ _ _ (Rle_refl _) near) (square_nonnegative (p ⊖ q)). rewrite abs_between. expand. lra. }
  enough (2 * (‖p‖ * m) <= m / s * (‖p‖ ^ 2 + s ^ 2)) by (rewrite norm_squared in *; lra).
  apply (le_by_gap (m / s * (‖p‖ - s) ^ 2)); [field |]; positive.
Qed.

Lemma sharp_regret (f : Adversary unit) x1 draws :
  regret f (ogd (exact_gradient f) x1 η) draws <= length draws * sharp_ogd_bound η.
Proof.
  destruct positive_root as (s & Hs & -> & root). set (x := ogd (exact_gradient f) x1 η).
  assert (Hh : 0 < h) by (unfold h; positive). set (e := 2 * L0 / w / s). set (weight := c - h * e).
  assert (balance : weight * s ^ 2 = 4 * L1 * (2 * M / w) + h * e * s ^ 2)
    by (rewrite <- root; unfold weight, e; field; positive).
  assert (0 < weight * s ^ 2) by (rewrite balance; unfold e; positive). assert (0 < weight) by nra.
  set (reserve draws := h * ‖∇ (F_before f draws) (x draws)‖² + 4 * L1 * potential f draws (x draws)).
  enough (weight * regret f x draws + reserve draws <= length draws * (weight * s ^ 2)).
  { assert (0 <= reserve draws) by (unfold reserve; positive). nra. }
  unfold regret, reserve. induction draws as [| ω past IH]; cbn [total length].
  - rewrite potential_start. simpl. rewrite dot_origin_l. lra.
  - pose proof (sharp_step _ (x past) (F_obeys f past)) as step. cbv zeta in step.
    change (x past ⊖ η ⊙ _) with (x (ω :: past)) in step.
    pose proof (descent_by_potential f ω past (x past) (x (ω :: past))) as paid.
    pose proof (lag_at_most _ _ _ s Hs (gradient_drift f past (x past))) as lag.
    apply (Rmult_le_compat_l (4 * L1)) in paid; [| positive]. apply (Rmult_le_compat_l h) in lag; [| positive].
    fold e in lag. rewrite S_INR. cbn [F_before]. unfold weight in *. lra.
Qed.

End Sharp.

Theorem sharp_ogd : Statements.sharp_ogd.
Proof. intros setting f x1 η T Hη short. rewrite <- (repeat_length tt T) at 2. now apply sharp_regret. Qed.
