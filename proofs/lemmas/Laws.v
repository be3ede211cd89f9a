(** Means that the proofs build: a certain outcome, a coin, a uniform index, and one draw after another. *)

From LocalRegret Require Export Means.

Definition certain {Ω} (ω : Ω) : Mean Ω.
Proof. refine {| mean X := X ω; integrable _ := True |}; auto. Defined.

(** True with probability p. *)
Definition coin (p : R) : 0 <= p <= 1 → Mean bool.
Proof.
  intro. refine {| mean X := p * X true + (1 - p) * X false; integrable _ := True |}; auto; try (intros; ring).
  intros X Y _ _ XY. generalize (XY true) (XY false). nra.
Defined.

Definition fair_coin : Mean bool := coin (1 / 2) ltac:(lra).

Definition uniform_below (n : nat) : (1 <= n)%nat → Mean nat.
Proof.
  intro. refine {| mean X := sum n X / n; integrable _ := True |}; auto; intros.
  - rewrite sum_const. field. positive.
  - rewrite sum_add. lra.
  - rewrite sum_scale. lra.
  - apply divide_le; [positive | now apply sum_le].
Defined.

(** Draw a from E, and then the outcome from [next a]. *)
Definition bind {A B} (E : Mean A) (next : A → Mean B) : Mean B.
Proof.
  refine {| mean X := E (λ a, next a X);
            integrable X := (∀ a, integrable (next a) X) ∧ integrable E (λ a, next a (λ b, Rabs (X b))) |}.
  all: assert (outer : ∀ X, (∀ a, integrable (next a) X) → integrable E (λ a, next a (λ b, Rabs (X b))) →
                            integrable E (λ a, next a X))
    by (intros X HX H; apply (integrable_below E _ _ H); intro; apply mean_abs_le; auto using integrable_abs, Rle_refl).
  - intro c. split; [intro; apply integrable_const |].
    apply (integrable_ext E _ _ (integrable_const E (Rabs c))). intro. apply mean_const.
  - intros X Y [HX X'] [HY Y']. split; [auto using integrable_add |].
    apply (integrable_below E _ _ (integrable_add E _ _ X' Y')). intro a.
    rewrite <- mean_add by auto using integrable_abs. apply mean_abs_le; [auto using integrable_add, integrable_abs |].
    intro. rewrite Rabs_Rabsolu. apply Rabs_triang.
  - intros X Y [HY Y'] XY. split; [eauto using integrable_dominated |].
    apply (integrable_below E _ _ Y'). intro a. apply mean_abs_le; [auto using integrable_abs |].
    intro. now rewrite Rabs_Rabsolu.
  - intro c. rewrite <- (mean_const E c) at 1. apply mean_ext. intro. apply mean_const.
  - intros X Y [] []. rewrite <- mean_add by auto. apply mean_ext. intro. now apply mean_add.
  - intros c X []. rewrite <- mean_scale by auto. apply mean_ext. intro. now apply mean_scale.
  - intros X Y [] [] XY. apply mean_le; auto. intro. now apply mean_le.
Defined.

(** The tower property, for bounds on a function that is never negative. *)
Lemma bind_at_most {A B} (E : Mean A) (next : A → Mean B) X m b : (∀ x, 0 <= X x) →
  (∀ a, mean_at_most (next a) X (m a)) → mean_at_most E m b → mean_at_most (bind E next) X b.
Proof.
  intros HX H [Hm Hb].
  destruct (mean_at_most_by E m (E m) (λ a, next a X) b) as [Hi Hle]; [now split | | assumption |].
  { intro a. destruct (H a). auto using mean_nonnegative. }
  repeat split; [apply H | | exact Hle].
  apply (integrable_ext E _ _ Hi). intro. apply mean_ext. intro. now apply Rabs_pos_eq.
Qed.

Lemma certain_at_most {Ω} (ω : Ω) X b : X ω <= b → mean_at_most (certain ω) X b.
Proof. now split. Qed.

(** n independent draws. *)
Fixpoint independent {Ω} (E : Mean Ω) (n : nat) : Mean (list Ω) :=
  match n with
  | O => certain []
  | S k => bind (independent E k) (λ past, bind E (λ ω, certain (ω :: past)))
  end.

Lemma expectation_is_mean {Ω} (E : Mean Ω) n X : expectation E n X = independent E n X.
Proof. revert X. induction n; intro X; simpl; auto. Qed.

(** Only lists of length n count in an expectation over n draws. *)
Lemma expectation_ext {Ω} (E : (Ω → R) → R) n X Y :
  (∀ draws, length draws = n → X draws = Y draws) → expectation E n X = expectation E n Y.
Proof.
  revert X Y. induction n; intros X Y H; simpl; [auto |].
  apply IHn. intros. apply mean_ext. intro. apply H. simpl. auto.
Qed.

Lemma independent_le {Ω} (E : Mean Ω) n X Y a b : has_mean (independent E n) X a → has_mean (independent E n) Y b →
  (∀ draws, length draws = n → X draws <= Y draws) → a <= b.
Proof.
  intros [HX <-] [HY <-] XY. rewrite <- (expectation_is_mean E n X).
  rewrite (expectation_ext E n X (λ h, Rmin (X h) (Y h))), expectation_is_mean by (intros; now rewrite Rmin_left
    by auto).
  apply mean_le; [| assumption | intro; apply Rmin_r].
  apply (integrable_below _ _ _ (integrable_add _ _ _ (integrable_abs _ _ HX) (integrable_abs _ _ HY))).
  intro h. generalize (Rabs_pos (X h)) (Rabs_pos (Y h)). apply Rmin_case; lra.
Qed.

Lemma expectation_certain n X : expectation (certain tt) n X = X (rounds n).
Proof. revert X. induction n; intro X; simpl; [| rewrite IHn]; reflexivity. Qed.

(** The paper's exact values are noise of size 0. *)
Definition no_noise : Noise 0.
Proof. refine {| noise := certain 0 |}; simpl; auto; lra. Defined.
