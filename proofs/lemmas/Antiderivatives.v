(** Antiderivatives on the real line: a Lipschitz function has one, and they can be compared and centred. *)

From LocalRegret Require Export Arithmetic.

Definition is_antiderivative (G g : R → R) : Prop := ∀ x, derivable_pt_lim G x (g x).
Definition is_lipschitz (L : R) (g : R → R) : Prop := ∀ x y, Rabs (g x - g y) <= L * Rabs (x - y).

(** * Existence *)

Lemma lipschitz_continuous L g : 0 < L → is_lipschitz L g → continuity g.
Proof.
  intros HL steep x ε Hε. exists (ε / L). split; [positive |]. intros y [_ near].
  apply (Rle_lt_trans _ _ _ (steep y x)). replace ε with (L * (ε / L)) by (field; positive).
  now apply Rmult_lt_compat_l.
Qed.

Lemma continuous_integrable g a b : continuity g → Riemann_integrable g a b.
Proof.
  intros Hg. destruct (Rle_dec a b); [| apply RiemannInt_P1]; apply continuity_implies_RiemannInt; auto; lra.
Qed.

(** The standard library differentiates the integral on a bounded interval. We use the one around each point. *)
Lemma antiderivative_exists g : continuity g → { G | is_antiderivative G g }.
Proof.
  intros Hg. set (integral a b := RiemannInt (continuous_integrable g a b Hg)).
  exists (integral 0). intro x. assert (ordered : x - 1 <= x + 1) by lra.
  set (local := primitive ordered (FTC_P1 ordered (λ y _, Hg y))).
  apply (derivable_pt_lim_locally_ext (λ y, integral 0 (x - 1) + local y) _ x (x - 1) (x + 1)); [lra | |].
  - intros y Hy. unfold local, primitive. destruct (Rle_dec (x - 1) y); [| lra]. destruct (Rle_dec y (x + 1)); [| lra].
    apply RiemannInt_P26.
  - rewrite <- (Rplus_0_l (g x)).
    apply derivable_pt_lim_plus; [apply derivable_pt_lim_const | apply RiemannInt_P28; lra].
Qed.

(** * Rules *)

Lemma antiderivative_ext G g H h :
  is_antiderivative G g → (∀ x, G x = H x) → (∀ x, g x = h x) → is_antiderivative H h.
Proof. now intros HG <-%functional_extensionality <-%functional_extensionality. Qed.

Lemma antiderivative_affine a b : is_antiderivative (λ x, a * x + b) (λ _, a).
Proof.
  intros x ε Hε. exists (mkposreal ε Hε). intros h Hh _.
  replace (_ - a) with 0 by now field. now rewrite Rabs_R0.
Qed.

Lemma antiderivative_const c : is_antiderivative (λ _, c) (λ _, 0).
Proof. intro. apply derivable_pt_lim_const. Qed.

Lemma antiderivative_add G g H h :
  is_antiderivative G g → is_antiderivative H h → is_antiderivative (λ x, G x + H x) (λ x, g x + h x).
Proof. intros HG HH x. now apply derivable_pt_lim_plus. Qed.

Lemma antiderivative_scale c G g : is_antiderivative G g → is_antiderivative (λ x, c * G x) (λ x, c * g x).
Proof. intros HG x. now apply derivable_pt_lim_scal. Qed.

Lemma antiderivative_sum n (G g : nat → R → R) :
  (∀ i, is_antiderivative (G i) (g i)) → is_antiderivative (λ x, sum n (λ i, G i x)) (λ x, sum n (λ i, g i x)).
Proof. intros HG. induction n; simpl; [apply antiderivative_const | now apply antiderivative_add]. Qed.

Lemma antiderivative_substitute a b G g :
  is_antiderivative G g → is_antiderivative (λ x, G (a * x + b)) (λ x, g (a * x + b) * a).
Proof. intros HG x. apply (derivable_pt_lim_comp (λ x, a * x + b) G); [apply antiderivative_affine | apply HG]. Qed.

Lemma antiderivative_abs : is_antiderivative (λ x, x * Rabs x / 2) Rabs.
Proof. apply (antiderivative_ext _ _ _ _ (antiderivative_scale (/ 2) _ _ signed_square_slope)); intro; lra. Qed.

(** * Comparison, by the mean value theorem *)

Lemma rise_le G g H h a b : is_antiderivative G g → is_antiderivative H h →
  a <= b → (∀ x, a <= x <= b → g x <= h x) → G b - G a <= H b - H a.
Proof.
  intros HG HH [ordered | ->] below; [| lra].
  destruct (MVT_cor2 (λ x, G x - H x) (λ x, g x - h x) a b ordered) as (x & rise & Hx).
  - intros x _. now apply derivable_pt_lim_minus.
  - specialize (below x ltac:(lra)). nra.
Qed.

Lemma rise_eq G g H h a b : is_antiderivative G g → is_antiderivative H h →
  (∀ x, a <= x <= b ∨ b <= x <= a → g x = h x) → G b - G a = H b - H a.
Proof.
  intros HG HH same. destruct (Rle_or_lt a b) as [ordered | ordered%Rlt_le].
  - apply Rle_antisym; eapply rise_le; eauto; intros; rewrite same by auto; lra.
  - enough (G a - G b = H a - H b) by lra. apply Rle_antisym; eapply rise_le; eauto; intros; rewrite same by auto; lra.
Qed.

Lemma antiderivative_lipschitz L G g : is_antiderivative G g → (∀ x, Rabs (g x) <= L) → is_lipschitz L G.
Proof.
  intros HG small x y. destruct (MVT_abs G g y x) as (z & -> & _); [auto |].
  apply Rmult_le_compat_r; [positive | apply small].
Qed.

(** A function whose range is at most 2B fits in [-B, B], once its supremum is moved to B. *)
Lemma centring (G : R → R) B : (∀ x y, G x - G y <= 2 * B) → { c | ∀ x, Rabs (G x + c) <= B }.
Proof.
  intros range. assert (above : ∀ y, is_upper_bound (λ v, ∃ x, v = G x) (G y + 2 * B)).
  { intros y v [x ->]. specialize (range x y). lra. }
  destruct (completeness (λ v, ∃ x, v = G x)) as (top & upper & least);
    [eexists; apply (above 0) | now exists (G 0), 0 |].
  exists (B - top). intro x. apply abs_between.
  pose proof (least _ (above x)). assert (G x <= top) by (apply upper; now exists x). lra.
Qed.
