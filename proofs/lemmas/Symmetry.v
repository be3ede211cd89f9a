(** What follows from the symmetry of the sphere: its first two moments, and the bias of an estimate.

    The usual proof of the bias needs the divergence theorem. Here one reflection does instead. *)

From LocalRegret Require Export Smoothness Means.

Lemma bounded_dot `{Setting} {A} a (u : A → direction) : is_bounded (λ s, ⟨a, u s⟩).
Proof. exists (‖a‖). intro. apply dot_direction. Qed.

Lemma bounded_loss `{Setting} {A} f (x : A → vector) : assumption_1 f → is_bounded (λ s, f (x s)).
Proof. intros obeys. exists M. intro. apply obeys. Qed.

#[export] Hint Extern 1 (is_bounded _) =>
  lazymatch goal with
  | |- is_bounded (λ s, ⟨?a, coordinates (@?u s)⟩) => apply (bounded_dot a u)
  | |- is_bounded (λ s, value ?H (@?x s)) => apply (bounded_loss H x); assumption
  end : is_bounded.

Section Symmetry.
Context {setting : Setting}.

(** * Functions of a direction that are bounded and Lipschitz *)

Definition tame (φ : vector → R) : Prop :=
  is_bounded (λ u : direction, φ u) ∧ ∃ L, ∀ u v : direction, Rabs (φ u - φ v) <= L * ‖u ⊖ v‖.

Lemma tame_dot a : tame (λ u, ⟨a, u⟩).
Proof. split; [auto with is_bounded |]. exists (‖a‖). intros. rewrite <- dot_subtract_r. apply cauchy_schwarz. Qed.

Lemma tame_loss H x δ : assumption_1 H → tame (λ u, H (x ⊕ δ ⊙ u)).
Proof.
  intros obeys. split; [auto with is_bounded |]. exists (L0 * Rabs δ). intros u v.
  rewrite Rmult_assoc, <- norm_scale. replace (δ ⊙ (u ⊖ v)) with (x ⊕ δ ⊙ u ⊖ (x ⊕ δ ⊙ v)) by coordinatewise.
  apply obeys.
Qed.

Lemma tame_multiply φ ψ : tame φ → tame ψ → tame (λ u, φ u * ψ u).
Proof.
  intros [Bφ [K HK]] [Bψ [L HL]]. split; [now apply bounded_multiply |]. destruct Bφ as [a Ha], Bψ as [b Hb].
  exists (K * b + a * L). intros u v.
  eapply Rle_trans; [apply (product_lipschitz _ _ _ _ _ _ _ _ (Ha v) (Hb u) (HK u v) (HL u v)) | lra].
Qed.

(** * Reflections *)

Lemma dot_reflect (a : direction) b x : ⟨b, reflect a x⟩ = ⟨b, x⟩ - 2 * ⟨a, x⟩ * ⟨b, a⟩.
Proof. unfold reflect. now rewrite dot_subtract_r, dot_scale_r. Qed.

Lemma reflect_square a x : ‖reflect a x‖² = ‖x‖².
Proof. unfold reflect. expand. ring. Qed.

Definition reflected (a u : direction) : direction :=
  {| coordinates := reflect a u; unit_length := eq_trans (reflect_square a u) (unit_length u) |}.

Definition axis (j : nat) (Hj : (j < d)%nat) : direction := {| coordinates := basis j; unit_length :=
  basis_unit j Hj |}.

(** Every vector is a multiple of a direction, as far as inner products can tell. *)
Lemma polar a : ∃ n : direction, ∀ x, ⟨a, x⟩ = ‖a‖ * ⟨n, x⟩.
Proof.
  destruct (Req_dec (‖a‖) 0) as [zero | nonzero].
  - exists (axis 0 d_positive). intro x. generalize (cauchy_schwarz a x). rewrite zero, abs_between. lra.
  - assert (unit : ‖/ ‖a‖ ⊙ a‖² = 1).
    { rewrite dot_scale_l, dot_scale_r. rewrite <- (norm_squared a) at 3. now field. }
    exists {| unit_length := unit |}. intro x. simpl. rewrite dot_scale_l. now field.
Qed.

Variable U : Sphere.

Lemma symmetric a φ : tame φ → has_mean U (λ u, φ (reflect a u)) (U (λ u, φ u)).
Proof.
  intros [[B HB] [L HL]]. split; [| now apply sphere_symmetric with L].
  apply integrable_bounded. exists B. intro u. apply (HB (reflected a u)).
Qed.

(** The reflection in a changes the sign of ⟨a, u⟩. *)
Lemma sphere_centred a : has_mean U (λ u, ⟨a, u⟩) 0.
Proof.
  destruct (polar a) as [n Hn]. split; [apply integrable_bounded; auto with is_bounded |].
  destruct (symmetric n _ (tame_dot a)) as [_ same].
  rewrite (mean_ext U _ (λ u, -1 * ⟨a, u⟩)), mean_scale in same;
    [lra | apply integrable_bounded; auto with is_bounded |].
  intro u. rewrite dot_reflect, (Hn u), (Hn n), unit_length. ring.
Qed.

(** The reflection in a - b exchanges two directions, so every direction has the same second moment. *)
Lemma same_second_moment (a b : direction) : U (λ u, ⟨a, u⟩ * ⟨a, u⟩) = U (λ u, ⟨b, u⟩ * ⟨b, u⟩).
Proof.
  destruct (polar (a ⊖ b)) as [n Hn]. set (l := ‖a ⊖ b‖) in *.
  assert (across : ∀ x, ⟨b, x⟩ = ⟨a, x⟩ - l * ⟨n, x⟩) by (intro x; rewrite <- Hn, dot_subtract_l; ring).
  destruct (Req_dec l 0) as [zero | nonzero]; [apply mean_ext; intro; rewrite across, zero; ring |].
  assert (half : ⟨a, n⟩ = l / 2).
  { apply Rmult_eq_reg_l with l; [| assumption]. rewrite dot_comm, <- Hn.
    replace (l * (l / 2)) with (l ^ 2 / 2) by lra. unfold l. rewrite norm_squared. expand. lra. }
  destruct (symmetric n _ (tame_multiply _ _ (tame_dot a) (tame_dot a))) as [_ <-].
  apply mean_ext. intro u. rewrite dot_reflect, across, half. field.
Qed.

(** The second moments along the d axes sum to 1. *)
Lemma direction_second_moment (a : direction) : U (λ u, ⟨a, u⟩ * ⟨a, u⟩) = 1 / d.
Proof.
  set (m := U _).
  assert (all_axes : has_mean U (λ u, sum d (λ j, ⟨basis j, u⟩ * ⟨basis j, u⟩)) (sum d (λ _, m))).
  { apply has_mean_sum. intros j Hj. unfold m. rewrite (same_second_moment a (axis j Hj)).
    apply has_its_mean, integrable_bounded. auto with is_bounded. }
  destruct all_axes as [_ total]. rewrite sum_const, (mean_ext U _ (λ _, 1)), mean_const in total.
  - rewrite total. field. positive.
  - intro u. rewrite <- (unit_length u). apply sum_ext. intros. now rewrite dot_basis.
Qed.

Lemma sphere_isotropic a b : has_mean U (λ u, ⟨a, u⟩ * ⟨b, u⟩) (⟨a, b⟩ / d).
Proof.
  assert (squares : ∀ c, has_mean U (λ u, ⟨c, u⟩ * ⟨c, u⟩) (‖c‖² / d)).
  { intro c. destruct (polar c) as [n Hn]. eapply (has_mean_as U (λ u, ‖c‖ ^ 2 * (⟨n, u⟩ * ⟨n, u⟩))); [linearity | |].
    - intro u. rewrite (Hn u). ring.
    - rewrite direction_second_moment, norm_squared. lra. }
  pose proof (squares (a ⊕ b)). pose proof (squares (a ⊖ b)).
  eapply (has_mean_as U (λ u, / 4 * (⟨a ⊕ b, u⟩ * ⟨a ⊕ b, u⟩ - ⟨a ⊖ b, u⟩ * ⟨a ⊖ b, u⟩))); [linearity | |];
    intros; expand; lra.
Qed.

(** * The bias *)

(** The chord from a direction to its mirror image is parallel to n, and stays in the ball of radius δ. *)
Lemma chord H x δ (n u : direction) : assumption_1 H → 0 < δ →
  Rabs ((H (x ⊕ δ ⊙ u) - H (x ⊕ δ ⊙ reflect n u)) * ⟨n, u⟩ - 2 * δ * ⟨n, ∇ H x⟩ * (⟨n, u⟩ * ⟨n, u⟩))
  <= 2 * δ * (L1 * δ) * (⟨n, u⟩ * ⟨n, u⟩).
Proof.
  intros obeys Hδ. set (c := ⟨n, u⟩).
  destruct (mean_value H obeys (x ⊕ δ ⊙ u) (- 2 * δ * c ⊙ n) 0) as (s & Hs & along).
  replace (x ⊕ δ ⊙ u ⊕ - 2 * δ * c ⊙ n) with (x ⊕ δ ⊙ reflect n u) in along by (unfold reflect; fold c; coordinatewise).
  set (y := x ⊕ δ ⊙ u ⊕ _) in along. rewrite dot_scale_r, dot_comm in along.
  assert (inside : ‖y ⊖ x‖ <= δ).
  { replace (y ⊖ x) with (δ ⊙ (u ⊖ 2 * s * c ⊙ n)) by (unfold y; coordinatewise).
    apply norm_le_of_square; [lra |]. expand. rewrite ?(dot_comm u n). fold c.
    apply (le_by_gap (4 * s * (1 - s) * (δ * c) ^ 2)); [ring | positive]. }
  assert (near : Rabs ⟨n, ∇ H y ⊖ ∇ H x⟩ <= 1 * (L1 * δ)).
  { apply dot_at_most; [now rewrite norm_direction; right |]. eapply Rle_trans; [apply obeys |].
    apply Rmult_le_compat_l; [positive | assumption]. }
  rewrite dot_subtract_r, abs_between in near. apply abs_between.
  replace (H (x ⊕ δ ⊙ u) - H (x ⊕ δ ⊙ reflect n u)) with (2 * δ * c * ⟨n, ∇ H y⟩) by lra.
  assert (0 <= δ * (c * c)) by positive. nra.
Qed.

(** The inner product of a with the bias of (d/δ) H(x + δu) u. *)
Definition bias (H : loss) (x : vector) (δ : R) (a : vector) : R :=
  U (λ u, d / δ * H (x ⊕ δ ⊙ u) * ⟨a, u⟩) - ⟨a, ∇ H x⟩.

Lemma bias_at_most H x δ a : assumption_1 H → 0 < δ → Rabs (bias H x δ a) <= L1 * δ * ‖a‖.
Proof.
  intros obeys Hδ. destruct (polar a) as [n Hn].
  pose proof (symmetric n _ (tame_multiply _ _ (tame_loss H x δ obeys) (tame_dot n))) as mirrored.
  cbv beta in mirrored. set (m := U _) in mirrored.
  assert (direct : has_mean U (λ u, H (x ⊕ δ ⊙ u) * ⟨n, u⟩) m) by (unfold m; linearity).
  pose proof (sphere_isotropic n n) as squares. rewrite unit_length in squares.
  (* Average the function with its mirror image. What is left is the change of H along the chord. *)
  set (error u := (H (x ⊕ δ ⊙ u) - H (x ⊕ δ ⊙ reflect n u)) * ⟨n, u⟩ - 2 * δ * ⟨n, ∇ H x⟩ * (⟨n, u⟩ * ⟨n, u⟩)).
  assert (has_mean U (λ u, error u) (m + m - 2 * δ * ⟨n, ∇ H x⟩ * (1 / d))) as [_ mean_error].
  { pose proof (has_mean_scale U (2 * δ * ⟨n, ∇ H x⟩) _ _ squares) as linear_part.
    apply (has_mean_as U _ _ _ _ (has_mean_subtract U _ _ _ _ (has_mean_add U _ _ _ _ direct mirrored) linear_part));
      [| reflexivity].
    intro u. unfold error. rewrite dot_reflect, unit_length. ring. }
  destruct (has_mean_scale U (2 * δ * (L1 * δ)) _ _ squares) as [finite mean_limit].
  pose proof (mean_abs_le U (λ u, error u) _ finite (λ u, chord H x δ n u obeys Hδ)) as small.
  rewrite mean_error, mean_limit in small.
  replace (bias H x δ a) with (‖a‖ * d / (2 * δ) * (m + m - 2 * δ * ⟨n, ∇ H x⟩ * (1 / d))).
  - replace (L1 * δ * ‖a‖) with (‖a‖ * d / (2 * δ) * (2 * δ * (L1 * δ) * (1 / d))) by (field; positive).
    rewrite Rabs_mult, Rabs_pos_eq by positive. apply Rmult_le_compat_l; [positive | assumption].
  - unfold bias. rewrite (mean_ext U _ (λ u, ‖a‖ * d / δ * (H (x ⊕ δ ⊙ u) * ⟨n, u⟩))) by (intro u; rewrite (Hn u); lra).
    rewrite mean_scale, (Hn (∇ H x)) by apply direct. fold m. field. positive.
Qed.

End Symmetry.
