(** A probe is three independent draws: a direction, and the noise on each of two values. *)

From LocalRegret Require Export Symmetry Laws.

(** To pass a product through [bind], follow the mean of its size too. *)
Definition factors {Ω} (E : Mean Ω) (X : Ω → R) (m size : R) : Prop :=
  has_mean E X m ∧ E (λ ω, Rabs (X ω)) = size.

Lemma bind_factors {A B} (E : Mean A) (next : A → Mean B) W X a c b size : has_mean E X a →
  (∀ s, factors (next s) W (c * X s * b) (Rabs (c * X s) * size)) →
  factors (bind E next) W (c * (a * b)) (Rabs c * (E (λ s, Rabs (X s)) * size)).
Proof.
  intros HX H. pose proof (integrable_abs E X (proj1 HX)).
  assert (has_mean E (λ s, next s W) (c * (a * b))) as [_ ?].
  { eapply (has_mean_as E (λ s, c * b * X s)); [linearity | | ring]. intro s. destruct (H s) as [[_ ->] _]. ring. }
  assert (has_mean E (λ s, next s (λ ω, Rabs (W ω))) (Rabs c * (E (λ s, Rabs (X s)) * size))) as [].
  { eapply (has_mean_as E (λ s, Rabs c * size * Rabs (X s))); [linearity | | ring].
    intro s. destruct (H s) as [_ ->]. rewrite Rabs_mult. ring. }
  repeat split; auto. apply H.
Qed.

Section Probes.
Context {setting : Setting} (U : Sphere) {σ : R} (N : Noise σ).

(** [probes U N] as a mean. The two are equal by computation. *)
Definition probe_law : Mean probe :=
  bind U (λ u, bind N (λ ξ, bind N (λ ξ', certain {| heading := u; probe_noise := ξ; baseline_noise := ξ' |}))).

Lemma independent_parts X Y Z a b c : has_mean U X a → has_mean N Y b → has_mean N Z c →
  has_mean probe_law (λ p, X (heading p) * Y (probe_noise p) * Z (baseline_noise p)) (a * b * c).
Proof.
  intros HX HY HZ. replace (a * b * c) with (1 * (a * (b * (c * 1)))) by ring.
  eapply proj1, (bind_factors U _ _ X a 1 _ _ HX). intro u.
  eapply (bind_factors N _ _ Y b _ _ _ HY). intro ξ.
  apply (bind_factors N _ _ Z c _ 1 1 HZ). intro ξ'.
  repeat split; simpl; rewrite ?Rmult_1_l; ring.
Qed.

Lemma noise_has_mean : has_mean N (λ ξ, ξ) 0.
Proof. split; [apply integrable_of_square, noise_integrable | apply noise_centred]. Qed.

Lemma heading_has_mean X a : has_mean U X a → has_mean probe_law (λ p, X (heading p)) a.
Proof.
  intros HX. apply (has_mean_as _ _ _ _ _ (independent_parts X _ _ a 1 1 HX (has_mean_const N 1) (has_mean_const N 1)));
    intros; ring.
Qed.

(** The noise on a difference of values. The weight k is 1 if the baseline is a fresh value, and otherwise 0. *)
Definition net_noise (k : R) (p : probe) : R := probe_noise p - k * baseline_noise p.

Lemma net_noise_uncorrelated k X : is_bounded X → has_mean probe_law (λ p, X (heading p) * net_noise k p) 0.
Proof.
  intros HX%(integrable_bounded U)%has_its_mean.
  pose proof (independent_parts _ _ _ _ _ _ HX noise_has_mean (has_mean_const N 1)) as first.
  pose proof (independent_parts _ _ _ _ _ _ HX (has_mean_const N k) noise_has_mean) as second.
  apply (has_mean_as _ _ _ _ _ (has_mean_subtract _ _ _ _ _ first second)); intros; unfold net_noise; ring.
Qed.

Lemma net_noise_square k : has_mean probe_law (λ p, net_noise k p ^ 2) ((1 + k ^ 2) * N (λ ξ, ξ ^ 2)).
Proof.
  pose proof (has_its_mean N _ (noise_integrable σ N)) as square.
  pose proof (independent_parts _ _ _ _ _ _ (has_mean_const U 1) square (has_mean_const N 1)) as first.
  pose proof (independent_parts _ _ _ _ _ _ (has_mean_const U (k ^ 2)) (has_mean_const N 1) square) as second.
  pose proof (independent_parts _ _ _ _ _ _ (has_mean_const U (- 2 * k)) noise_has_mean noise_has_mean) as mixed.
  apply (has_mean_as _ _ _ _ _ (has_mean_add _ _ _ _ _ (has_mean_add _ _ _ _ _ first second) mixed));
    intros; unfold net_noise; ring.
Qed.

End Probes.
