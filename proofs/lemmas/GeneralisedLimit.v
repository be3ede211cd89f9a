(** A mean on the natural numbers that gives each convergent sequence its limit.

    This is the classical generalised limit, a case of the Hahn-Banach theorem. Zorn's lemma extends the order
    "from some index on" until any two sequences are comparable. A bounded sequence then cuts the constants in two,
    and its limit is the number at the cut. *)

From Coq Require Import ClassicalEpsilon.
From LocalRegret Require Export Means.
From LocalRegret Require Import Zorn.

(** * Cones of sequences *)

(** A cone holds the sequences that count as nonnegative. *)
Record cone (C : (nat → R) → Prop) : Prop := {
  cone_eventually : ∀ N X, (∀ n, (N <= n)%nat → 0 <= X n) → C X;
  cone_combine : ∀ a b X Y Z, C X → C Y → 0 <= a → 0 <= b → (∀ n, a * X n + b * Y n <= Z n) → C Z;
  cone_proper : ¬ C (λ _, -1) }.

Lemma cone_scale C a X Z : cone C → C X → 0 <= a → (∀ n, a * X n <= Z n) → C Z.
Proof.
  intros is_cone HX Ha below. apply (cone_combine C is_cone a 0 X X); auto; [lra |]. intro n. generalize (below n). lra.
Qed.

Lemma eventual_cone : cone (λ X, ∃ N, ∀ n, (N <= n)%nat → 0 <= X n).
Proof.
  split.
  - eauto.
  - intros a b X Y Z [N HX] [N' HY] Ha Hb below. exists (N + N')%nat. intros n late.
    assert (0 <= X n ∧ 0 <= Y n) as [] by (split; [apply HX | apply HY]; lia).
    eapply Rle_trans; [| apply below]. positive.
  - intros [N negative]. specialize (negative N (le_n N)). lra.
Qed.

Lemma union_of_cones family : (∃ C, family C) → nested family → (∀ C, family C → cone C) → cone (union family).
Proof.
  intros [C0 has_C0] comparable cones. split.
  - intros N X HX. exists C0. split; [assumption |]. now apply (cone_eventually C0 (cones C0 has_C0) N).
  - intros a b X Y Z (C & has_C & HX) (D & has_D & HY) Ha Hb below.
    destruct (comparable C D has_C has_D) as [inside | inside]; [exists D | exists C].
    all: split; [assumption |]; apply cone_combine with a b X Y; auto.
  - intros (C & has_C & negative). now apply (cone_proper C (cones C has_C)).
Qed.

(** A sequence can be added to a cone, unless its opposite is there already. *)
Lemma extended_cone C V : cone C → ¬ C (λ n, - V n) → cone (λ X, ∃ k, 0 <= k ∧ C (λ n, X n - k * V n)).
Proof.
  intros is_cone absent. split.
  - intros N X HX. exists 0. split; [lra |]. apply (cone_eventually C is_cone N). intros n late%HX. lra.
  - intros a b X Y Z (k & Hk & HX) (l & Hl & HY) Ha Hb below. exists (a * k + b * l). split; [positive |].
    apply (cone_combine C is_cone a b _ _ _ HX HY Ha Hb). intro n. generalize (below n). lra.
  - intros (k & [Hk | <-] & negative).
    + apply absent, (cone_scale C (/ k) _ _ is_cone negative); [positive | intro n].
      apply (le_by_gap (/ k)); [field |]; positive.
    + apply (cone_proper C is_cone), (cone_scale C 1 _ _ is_cone negative); intros; lra.
Qed.

(** A maximal cone holds each sequence or its opposite. *)
Lemma total_cone_exists : ∃ C, cone C ∧ ∀ X, C X ∨ C (λ n, - X n).
Proof.
  destruct (zorn cone _ eventual_cone union_of_cones) as (C & is_cone & maximal). exists C. split; [assumption |].
  intro V. destruct (classic (C (λ n, - V n))) as [present | absent]; [now right | left].
  apply (maximal _ (extended_cone C V is_cone absent)).
  - intros X HX. exists 0. split; [lra |]. apply (cone_scale C 1 _ _ is_cone HX); intros; lra.
  - exists 1. split; [lra |]. apply (cone_eventually C is_cone 0). intros. lra.
Qed.

(** * Limits along a total cone *)

Section Limit.
Variable C : (nat → R) → Prop.
Hypothesis is_cone : cone C.
Hypothesis is_total : ∀ X, C X ∨ C (λ n, - X n).

Lemma cone_constant c : C (λ _, c) → 0 <= c.
Proof.
  intros Hc. apply Rnot_lt_le. intros negative. apply (cone_proper C is_cone).
  apply (cone_scale C (/ - c) _ _ is_cone Hc); [apply Rlt_le, Rinv_0_lt_compat; lra |]. right. field. lra.
Qed.

Lemma cone_add X Y Z : C X → C Y → (∀ n, X n + Y n <= Z n) → C Z.
Proof.
  intros HX HY below. apply (cone_combine C is_cone 1 1 X Y); auto; try lra. intro n. generalize (below n). lra.
Qed.

(** X tends to m if, in the order of the cone, it lies between m - ε and m + ε for every ε. *)
Definition tends (X : nat → R) (m : R) : Prop := ∀ ε, 0 < ε → C (λ n, X n - m + ε) ∧ C (λ n, m + ε - X n).

Lemma tends_of_convergent X m : Un_cv X m → tends X m.
Proof.
  intros converges ε Hε. destruct (converges ε Hε) as [N close].
  split; apply (cone_eventually C is_cone N); intros n late%close%Rabs_def2; lra.
Qed.

Lemma tends_const c : tends (λ _, c) c.
Proof. intros ε Hε. split; apply (cone_eventually C is_cone 0); intros; lra. Qed.

Lemma tends_add X Y a b : tends X a → tends Y b → tends (λ n, X n + Y n) (a + b).
Proof.
  intros HX HY ε Hε. destruct (HX (ε / 2)) as [X_above X_below], (HY (ε / 2)) as [Y_above Y_below]; try lra.
  split; [apply (cone_add _ _ _ X_above Y_above) | apply (cone_add _ _ _ X_below Y_below)]; intro; lra.
Qed.

Lemma tends_scale c X a : tends X a → tends (λ n, c * X n) (c * a).
Proof.
  intros HX ε Hε. set (δ := ε / (Rabs c + 1)). assert (Hδ : 0 < δ) by (unfold δ; positive).
  assert (share : Rabs c * δ + δ = ε) by (unfold δ; field; positive). destruct (HX δ Hδ) as [above below].
  unfold Rabs in share. destruct Rcase_abs; split.
  - apply (cone_scale C (- c) _ _ is_cone below); intros; lra.
  - apply (cone_scale C (- c) _ _ is_cone above); intros; lra.
  - apply (cone_scale C c _ _ is_cone above); intros; lra.
  - apply (cone_scale C c _ _ is_cone below); intros; lra.
Qed.

Lemma tends_le X Y a b : tends X a → tends Y b → (∀ n, X n <= Y n) → a <= b.
Proof.
  intros HX HY XY. apply Rnot_lt_le. intros reversed.
  destruct (HX ((a - b) / 4)) as [above _], (HY ((a - b) / 4)) as [_ below]; try lra.
  enough (0 <= (b - a) / 2) by lra. apply cone_constant, (cone_add _ _ _ above below). intro n. generalize (XY n). lra.
Qed.

(** The limit is the least upper bound of the constants that are below X in the order of the cone. *)
Lemma bounded_tends X : is_bounded X → ∃ m, tends X m.
Proof.
  intros [B HB]. assert (range : ∀ n, - B <= X n <= B) by (intro; apply abs_between, HB).
  destruct (completeness (λ c, C (λ n, X n - c))) as (m & upper & least).
  - exists B. intros c Hc. enough (0 <= B - c) by lra.
    apply cone_constant, (cone_scale C 1 _ _ is_cone Hc); [lra |]. intro n. generalize (range n). lra.
  - exists (- B). apply (cone_eventually C is_cone 0). intros n _. generalize (range n). lra.
  - exists m. intros ε Hε. split.
    + apply NNPP. intros absent. enough (m <= m - ε) by lra. apply least. intros c Hc. apply Rnot_lt_le. intro.
      apply absent, (cone_scale C 1 _ _ is_cone Hc); intros; lra.
    + destruct (is_total (λ n, X n - (m + ε))) as [too_high%upper | below]; [lra |].
      apply (cone_scale C 1 _ _ is_cone below); intros; lra.
Qed.

Definition limit (X : nat → R) : R := epsilon (inhabits 0) (tends X).

Lemma tends_to_limit X : is_bounded X → tends X (limit X).
Proof. intros. unfold limit. now apply epsilon_spec, bounded_tends. Qed.

Lemma limit_unique X m : tends X m → limit X = m.
Proof.
  intros Hm. assert (tends X (limit X)) by (unfold limit; apply epsilon_spec; eauto).
  apply Rle_antisym; apply (tends_le X X); auto using Rle_refl.
Qed.

Definition limit_mean : Mean nat.
Proof.
  refine {| mean := limit; integrable := is_bounded |}.
  - apply bounded_const.
  - apply bounded_add.
  - intros X Y [B HB] XY. exists B. eauto using Rle_trans.
  - intro c. apply limit_unique, tends_const.
  - intros X Y HX HY. apply limit_unique, tends_add; now apply tends_to_limit.
  - intros c X HX. now apply limit_unique, tends_scale, tends_to_limit.
  - intros X Y HX HY. apply tends_le; now apply tends_to_limit.
Defined.

End Limit.

Lemma generalised_limit : ∃ E : Mean nat, ∀ X m, Un_cv X m → E X = m.
Proof.
  destruct total_cone_exists as (C & is_cone & is_total). exists (limit_mean C is_cone is_total).
  intros X m converges. now apply limit_unique, tends_of_convergent.
Qed.
