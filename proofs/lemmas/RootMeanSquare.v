(** Bounds on a root mean square. They add up, by Minkowski's inequality, and pass from one round to the next. *)

From LocalRegret Require Export Laws.

Section Minkowski.
Context {Ω : Type} (E : Mean Ω).

Definition rms_at_most (X : Ω → R) (a : R) : Prop := 0 <= a ∧ mean_at_most E (λ ω, X ω ^ 2) (a ^ 2).

Lemma rms_itself X : integrable E (λ ω, X ω ^ 2) → rms_at_most X (sqrt (E (λ ω, X ω ^ 2))).
Proof.
  intros finite. repeat split; [positive | assumption |].
  rewrite pow2_sqrt; [lra |]. apply mean_nonnegative; [assumption | intro; positive].
Qed.

Lemma rms_below Y b X a : rms_at_most Y b → (∀ ω, Rabs (X ω) <= Y ω) → b <= a → rms_at_most X a.
Proof.
  intros (Hb & finite & small) below Ha. split; [lra |].
  apply (mean_at_most_by E _ _ _ _ (has_its_mean E _ finite)).
  - intro ω. split; [positive | apply square_le_of_abs, below].
  - apply (Rle_trans _ _ _ small), square_le. lra.
Qed.

Lemma rms_const c : 0 <= c → rms_at_most (λ _, c) c.
Proof. intros. repeat split; [assumption | apply integrable_const | now rewrite mean_const; right]. Qed.

Lemma rms_abs X a : rms_at_most X a → rms_at_most (λ ω, Rabs (X ω)) a.
Proof.
  intros (Ha & finite & small). split; [assumption |].
  apply (mean_at_most_by E _ _ _ _ (has_its_mean E _ finite)); [| assumption].
  intro ω. rewrite pow2_abs. split; [positive | lra].
Qed.

Lemma rms_scale c X a : 0 <= c → rms_at_most X a → rms_at_most (λ ω, c * X ω) (c * a).
Proof.
  intros Hc (Ha & finite & small). split; [positive |].
  eapply (mean_at_most_by E (λ ω, c ^ 2 * X ω ^ 2)); [linearity | intro; split; [positive | lra] |].
  rewrite Rpow_mult_distr. apply Rmult_le_compat_l; [positive | assumption].
Qed.

Lemma minkowski X Y a b : rms_at_most X a → rms_at_most Y b → rms_at_most (λ ω, X ω + Y ω) (a + b).
Proof.
  intros [Ha HX] [Hb HY]. split; [positive |].
  pose proof (mean_cauchy_schwarz E X Y a b Ha Hb HX HY) as mixed. apply abs_between in mixed.
  destruct HX as [finite_X small_X], HY as [finite_Y small_Y]. pose proof (integrable_product E X Y finite_X finite_Y).
  eapply (mean_at_most_by E (λ ω, X ω ^ 2 + 2 * (X ω * Y ω) + Y ω ^ 2)); [linearity | | lra].
  intro. split; [positive | lra].
Qed.

End Minkowski.

Section Rounds.
Context {Ω : Type} (E : Mean Ω).

Lemma rms_at_start X a : 0 <= a → X [] = 0 → rms_at_most (independent E 0) X a.
Proof. intros Ha zero. split; [assumption |]. apply certain_at_most, square_le. lra. Qed.

(** Bound the mean square given the past, and then the mean of that bound. *)
Lemma rms_given_past t m X a : 0 <= a →
  (∀ past, mean_at_most E (λ ω, X (ω :: past) ^ 2) (m past)) → mean_at_most (independent E t) m (a ^ 2) →
  rms_at_most (independent E (S t)) X a.
Proof.
  intros Ha given overall. split; [assumption |]. apply bind_at_most with m; [intro; positive | | assumption].
  intro past. apply bind_at_most with (λ ω, X (ω :: past) ^ 2); [intro; positive | | apply given].
  intro. now apply certain_at_most; right.
Qed.

Lemma rms_of_past t X a :
  rms_at_most (independent E t) X a → rms_at_most (independent E (S t)) (λ draws, X (tl draws)) a.
Proof.
  intros [Ha small]. apply rms_given_past with (λ past, X past ^ 2); [assumption | | assumption].
  intro past. cbn [tl]. split; [apply integrable_const | now rewrite mean_const; right].
Qed.

(** The tower property, for a function that is never negative. *)
Lemma mean_given_past t X : (∀ draws, 0 <= X draws) → integrable (independent E (S t)) X →
  has_mean (independent E t) (λ past, E (λ ω, X (ω :: past))) (expectation E (S t) X).
Proof.
  intros nonnegative [_ finite]. split; [| now rewrite expectation_is_mean].
  apply (integrable_ext _ _ _ finite). intro past. simpl. apply mean_ext. intro. symmetry. now apply Rabs_pos_eq.
Qed.

End Rounds.

(** Bounds the root mean square of a sum of terms that are never negative, from hypotheses on its parts. *)
Ltac by_minkowski :=
  cbv beta;
  first [ eassumption | apply rms_const; positive
        | lazymatch goal with
          | |- rms_at_most _ (λ ω, @?X ω + @?Y ω) _ => apply (minkowski _ X Y); by_minkowski
          | |- rms_at_most _ (λ ω, ?c * @?X ω) _ => apply (rms_scale _ c X); [positive | by_minkowski]
          | |- rms_at_most _ (λ ω, Rabs (@?X ω)) _ => apply (rms_abs _ X); by_minkowski
          end ].
