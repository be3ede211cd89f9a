(** Zorn's lemma, for sets ordered by inclusion.

    The proof is the classical tower argument of Zermelo, Bourbaki and Witt: start from one set, enlarge it again and
    again, and take unions. All the sets that arise are comparable, and their union cannot be enlarged. *)

From Coq Require Import Utf8 Setoid FunctionalExtensionality ClassicalEpsilon.

Section Zorn.
Context {T : Type}.
Implicit Types (A B : T → Prop) (family : (T → Prop) → Prop).

Definition subset A B : Prop := ∀ x, A x → B x.
Local Infix "⊆" := subset (at level 70).
Definition union family : T → Prop := λ x, ∃ A, family A ∧ A x.
Definition nested family : Prop := ∀ A B, family A → family B → A ⊆ B ∨ B ⊆ A.

(** Sets with the same members have equal normal forms. This saves the axiom of propositional extensionality. *)
Definition normal_form A : T → Prop := λ x, if excluded_middle_informative (A x) then True else False.

Lemma in_normal_form A x : normal_form A x ↔ A x.
Proof. unfold normal_form. destruct excluded_middle_informative; tauto. Qed.

Lemma same_normal_form A B : A ⊆ B → B ⊆ A → normal_form A = normal_form B.
Proof.
  intros AB BA. apply functional_extensionality. intro x. specialize (AB x). specialize (BA x).
  unfold normal_form. do 2 destruct excluded_middle_informative; tauto.
Qed.

Variables (good : (T → Prop) → Prop) (start : T → Prop).
Hypothesis good_start : good start.
Hypothesis good_union : ∀ family, (∃ A, family A) → nested family → (∀ A, family A → good A) → good (union family).

(** * Enlarging a set *)

(** B is a good superset of A, and it is larger than A if any good set is. *)
Definition enlarges A B : Prop := good B ∧ A ⊆ B ∧ (B ⊆ A → ∀ C, good C → A ⊆ C → C ⊆ A).
Definition enlarged A : T → Prop := epsilon (inhabits start) (enlarges (normal_form A)).

Lemma enlarged_enlarges A : good A → enlarges A (enlarged A).
Proof.
  intros good_A. assert (same : ∀ B, enlarges (normal_form A) B ↔ enlarges A B).
  { intro B. unfold enlarges, subset. now setoid_rewrite in_normal_form. }
  apply same. unfold enlarged. apply epsilon_spec. setoid_rewrite same.
  destruct (classic (∃ B, good B ∧ A ⊆ B ∧ ¬ B ⊆ A)) as [[B larger] | maximal].
  - exists B. unfold enlarges. tauto.
  - exists A. repeat split; [assumption | now intro |]. intros _ C good_C AC. apply NNPP. intro. eauto 6.
Qed.

(** * The tower *)

Inductive tower : (T → Prop) → Prop :=
  | tower_start : tower start
  | tower_enlarged A : tower A → good A → tower (enlarged A)
  | tower_union family : (∃ A, family A) → (∀ A, family A → tower A) → tower (union family).

Lemma tower_above_start A : tower A → start ⊆ A.
Proof.
  induction 1 as [| A _ IH good_A | family [A member] _ IH]; intros x Hx.
  - assumption.
  - now apply (enlarged_enlarges A good_A), IH.
  - exists A. split; [| apply IH]; assumption.
Qed.

(** B does not lie strictly between A and its enlargement. *)
Definition clears A B : Prop := B ⊆ A ∨ enlarged A ⊆ B.

Lemma clears_enlarged A B : good B → clears A B → clears B A → clears A (enlarged B).
Proof.
  intros good_B [BA | above] [AB | below].
  - right. unfold enlarged. now rewrite (same_normal_form A B AB BA).
  - now left.
  - right. intros x Hx. now apply (enlarged_enlarges B good_B), above.
  - now left.
Qed.

Lemma clears_union A family : (∀ B, family B → clears A B) → clears A (union family).
Proof.
  intros all_clear. destruct (classic (∃ B, family B ∧ enlarged A ⊆ B)) as [(B & member & above) | none].
  - right. intros x Hx. exists B. auto.
  - left. intros x (B & member & Hx). destruct (all_clear B member) as [below | above]; [auto | exfalso; eauto].
Qed.

(** This is a double induction. The inner one shows that if A clears every set, then every set clears A. *)
Lemma tower_clears A : tower A → ∀ B, tower B → clears B A.
Proof.
  induction 1 as [| A tower_A IH good_A | family _ _ IH]; intros B tower_B.
  - left. now apply tower_above_start.
  - apply clears_enlarged; [assumption | now apply IH |].
    induction tower_B as [| B tower_B IHB good_B | family _ _ IHB].
    + left. now apply tower_above_start.
    + apply clears_enlarged; auto.
    + now apply clears_union.
  - apply clears_union. auto.
Qed.

Lemma tower_good A : tower A → good A.
Proof.
  induction 1 as [| A _ _ good_A | family nonempty in_tower IH].
  - assumption.
  - now apply enlarged_enlarges.
  - apply good_union; [assumption | | assumption]. intros A B has_A has_B.
    destruct (tower_clears A (in_tower A has_A) B (in_tower B has_B)) as [below | above]; [now left | right].
    intros x Hx. now apply above, (enlarged_enlarges B (IH B has_B)).
Qed.

(** The union of the whole tower is in the tower, and so is its enlargement. *)
Lemma zorn : ∃ A, good A ∧ ∀ B, good B → A ⊆ B → B ⊆ A.
Proof.
  assert (top : tower (union tower)) by (apply tower_union; eauto using tower_start).
  pose proof (tower_good _ top) as good_top. exists (union tower). split; [assumption |].
  apply (enlarged_enlarges _ good_top). intros x Hx. exists (enlarged (union tower)). auto using tower_enlarged.
Qed.

End Zorn.
