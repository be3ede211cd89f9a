(** Working with means, and building new ones.

    [has_mean] and [mean_at_most] carry integrability along, so that it is rarely shown by hand. *)

From LocalRegret Require Export Arithmetic.

Arguments integrable_const {Ω}.
Arguments integrable_add {Ω}.
Arguments integrable_dominated {Ω}.
Arguments mean_const {Ω}.
Arguments mean_add {Ω}.
Arguments mean_scale {Ω}.
Arguments mean_le {Ω}.

Definition is_bounded {Ω} (X : Ω → R) : Prop := ∃ B, ∀ ω, Rabs (X ω) <= B.

Lemma mean_ext {Ω} (E : (Ω → R) → R) X Y : (∀ ω, X ω = Y ω) → E X = E Y.
Proof. intros. f_equal. now apply functional_extensionality. Qed.

Section Laws.
Context {Ω : Type} (E : Mean Ω).

Lemma integrable_below X Y : integrable E Y → (∀ ω, Rabs (X ω) <= Y ω) → integrable E X.
Proof. intros HY H. apply (integrable_dominated E X Y HY). intro. eapply Rle_trans; [apply H | apply Rle_abs]. Qed.

Lemma integrable_ext X Y : integrable E Y → (∀ ω, X ω = Y ω) → integrable E X.
Proof. intros HY H. apply (integrable_dominated E X Y HY). intro. rewrite H. lra. Qed.

Lemma integrable_bounded X : is_bounded X → integrable E X.
Proof. intros [B H]. apply (integrable_below X (λ _, B)); [apply integrable_const | exact H]. Qed.

Lemma integrable_abs X : integrable E X → integrable E (λ ω, Rabs (X ω)).
Proof. intros H. apply (integrable_dominated E _ X H). intro. rewrite Rabs_Rabsolu. lra. Qed.

Lemma integrable_scale c X : integrable E X → integrable E (λ ω, c * X ω).
Proof.
  intros H. assert (multiples : ∀ n : nat, integrable E (λ ω, n * Rabs (X ω))).
  { induction n.
    - apply (integrable_ext _ _ (integrable_const E 0)). intro. simpl. ring.
    - apply (integrable_ext _ _ (integrable_add E _ _ IHn (integrable_abs X H))). intro. rewrite S_INR. ring. }
  destruct (nat_above (Rabs c)) as [n Hn]. apply (integrable_below _ _ (multiples n)).
  intro. rewrite Rabs_mult. apply Rmult_le_compat_r; [positive | lra].
Qed.

Lemma integrable_product X Y :
  integrable E (λ ω, X ω ^ 2) → integrable E (λ ω, Y ω ^ 2) → integrable E (λ ω, X ω * Y ω).
Proof. intros HX HY. apply (integrable_below _ _ (integrable_add E _ _ HX HY)). intro. apply abs_between. nra. Qed.

Lemma integrable_of_square X : integrable E (λ ω, X ω ^ 2) → integrable E X.
Proof.
  intros H. apply (integrable_ext _ _ (integrable_product X (λ _, 1) H (integrable_const E (1 ^ 2)))). intro. ring.
Qed.

Lemma mean_nonnegative X : integrable E X → (∀ ω, 0 <= X ω) → 0 <= E X.
Proof. intros. rewrite <- (mean_const E 0). apply mean_le; auto using integrable_const. Qed.

Lemma mean_abs_le X Y : integrable E Y → (∀ ω, Rabs (X ω) <= Y ω) → Rabs (E X) <= E Y.
Proof.
  intros HY H. pose proof (integrable_below X Y HY H). apply abs_between.
  replace (- E Y) with (E (λ ω, -1 * Y ω)) by (rewrite mean_scale; [ring | assumption]).
  split; apply mean_le; auto using integrable_scale; intro ω; specialize (H ω); apply abs_between in H; lra.
Qed.

Lemma mean_abs_at_most X B : (∀ ω, Rabs (X ω) <= B) → Rabs (E X) <= B.
Proof. intros. rewrite <- (mean_const E B). apply mean_abs_le; auto using integrable_const. Qed.

(** * Exact means *)

Definition has_mean (X : Ω → R) (m : R) : Prop := integrable E X ∧ E X = m.

Lemma has_its_mean X : integrable E X → has_mean X (E X).
Proof. now split. Qed.

Lemma has_mean_const c : has_mean (λ _, c) c.
Proof. split; [apply integrable_const | apply mean_const]. Qed.

Lemma has_mean_add X Y a b : has_mean X a → has_mean Y b → has_mean (λ ω, X ω + Y ω) (a + b).
Proof. intros [? <-] [? <-]. split; [now apply integrable_add | now apply mean_add]. Qed.

Lemma has_mean_scale c X a : has_mean X a → has_mean (λ ω, c * X ω) (c * a).
Proof. intros [? <-]. split; [now apply integrable_scale | now apply mean_scale]. Qed.

Lemma has_mean_as Y b X a : has_mean Y b → (∀ ω, X ω = Y ω) → a = b → has_mean X a.
Proof. now intros H ->%functional_extensionality ->. Qed.

Lemma has_mean_subtract X Y a b : has_mean X a → has_mean Y b → has_mean (λ ω, X ω - Y ω) (a - b).
Proof.
  intros HX HY. apply (has_mean_as _ _ _ _ (has_mean_add _ _ _ _ HX (has_mean_scale (-1) _ _ HY))); intros; ring.
Qed.

Lemma has_mean_sum n (X : nat → Ω → R) a :
  (∀ i, (i < n)%nat → has_mean (X i) (a i)) → has_mean (λ ω, sum n (λ i, X i ω)) (sum n a).
Proof. induction n; intros; simpl; [apply has_mean_const | apply has_mean_add; auto]. Qed.

Lemma has_mean_le X Y a b : has_mean X a → has_mean Y b → (∀ ω, X ω <= Y ω) → a <= b.
Proof. intros [? <-] [? <-]. now apply mean_le. Qed.

(** * Bounds on means *)

Definition mean_at_most (X : Ω → R) (m : R) : Prop := integrable E X ∧ E X <= m.

(** To bound a mean, compare it with a function whose mean is known. *)
Lemma mean_at_most_by Y b X a :
  has_mean Y b → (∀ ω, 0 <= X ω <= Y ω) → b <= a → mean_at_most X a.
Proof.
  intros [HY <-] H Ha. assert (integrable E X).
  { apply (integrable_below X Y HY). intro ω. apply abs_between. specialize (H ω). lra. }
  split; [assumption |]. eapply Rle_trans; [apply (mean_le E X Y); auto; apply H | assumption].
Qed.

Lemma mean_cauchy_schwarz X Y a b : 0 <= a → 0 <= b →
  mean_at_most (λ ω, X ω ^ 2) (a ^ 2) → mean_at_most (λ ω, Y ω ^ 2) (b ^ 2) →
  Rabs (E (λ ω, X ω * Y ω)) <= a * b.
Proof.
  intros Ha Hb [HX Xa] [HY Yb]. pose proof (integrable_product X Y HX HY) as HXY.
  apply abs_le_of_square; [positive |]. rewrite Rpow_mult_distr. apply discriminant; [positive | intro s].
  enough (0 <= s ^ 2 * E (λ ω, X ω ^ 2) + 2 * s * E (λ ω, X ω * Y ω) + E (λ ω, Y ω ^ 2)) by nra.
  apply (has_mean_le (λ _, 0) (λ ω, s ^ 2 * X ω ^ 2 + 2 * s * (X ω * Y ω) + Y ω ^ 2)).
  - apply has_mean_const.
  - auto using has_mean_add, has_mean_scale, has_its_mean.
  - intro ω. pose proof (pow2_ge_0 (s * X ω + Y ω)). lra.
Qed.

End Laws.

(** Finds the mean of a linear combination, from hypotheses on its parts. Bounded parts keep their own mean. *)
Create HintDb is_bounded.
Ltac linearity :=
  cbv beta;
  first [ eassumption | apply has_mean_const
        | lazymatch goal with
          | |- has_mean _ (λ ω, @?X ω + @?Y ω) _ => apply (has_mean_add _ X Y); linearity
          | |- has_mean _ (λ ω, @?X ω - @?Y ω) _ => apply (has_mean_subtract _ X Y); linearity
          | |- has_mean _ (λ ω, ?c * @?X ω) _ => apply (has_mean_scale _ c X); linearity
          end
        | apply has_its_mean; first [ assumption | apply integrable_bounded; solve [ auto 9 with is_bounded ] ] ].

(** * Bounded functions *)

Section Bounded.
Context {Ω : Type}.
Implicit Types X Y : Ω → R.

Lemma bounded_const c : is_bounded (λ _ : Ω, c).
Proof. exists (Rabs c). intro. lra. Qed.

Lemma bounded_add X Y : is_bounded X → is_bounded Y → is_bounded (λ ω, X ω + Y ω).
Proof. intros [a Ha] [b Hb]. exists (a + b). intro ω. generalize (Ha ω) (Hb ω). rewrite !abs_between. lra. Qed.

Lemma bounded_subtract X Y : is_bounded X → is_bounded Y → is_bounded (λ ω, X ω - Y ω).
Proof. intros [a Ha] [b Hb]. exists (a + b). intro ω. generalize (Ha ω) (Hb ω). rewrite !abs_between. lra. Qed.

Lemma bounded_multiply X Y : is_bounded X → is_bounded Y → is_bounded (λ ω, X ω * Y ω).
Proof. intros [a Ha] [b Hb]. exists (a * b). intro. now apply abs_product_le. Qed.

Lemma bounded_square X : is_bounded X → is_bounded (λ ω, X ω ^ 2).
Proof. intros. simpl. auto using bounded_multiply, bounded_const. Qed.

Lemma bounded_mean {A} (E : Mean A) (X : Ω → A → R) :
  is_bounded (λ p, X (fst p) (snd p)) → is_bounded (λ ω, E (X ω)).
Proof. intros [B H]. exists B. intro ω. apply mean_abs_at_most. intro a. apply (H (ω, a)). Qed.

End Bounded.

#[export] Hint Extern 1 (is_bounded _) => first
  [ apply bounded_const
  | lazymatch goal with
    | |- is_bounded (λ ω, @?X ω + @?Y ω) => apply (bounded_add X Y)
    | |- is_bounded (λ ω, @?X ω - @?Y ω) => apply (bounded_subtract X Y)
    | |- is_bounded (λ ω, @?X ω * @?Y ω) => apply (bounded_multiply X Y)
    | |- is_bounded (λ ω, @?X ω ^ 2) => apply (bounded_square X)
    end ] : is_bounded.
