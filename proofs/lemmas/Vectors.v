(** R^d is an inner-product space. *)

From LocalRegret Require Export Arithmetic.

(** Proves that two vectors are equal, coordinate by coordinate. *)
Ltac coordinatewise := apply functional_extensionality; intro; unfold add, subtract, scale, origin; try ring.

Definition basis (j : nat) : vector := λ i, if i =? j then 1 else 0.

Section Vectors.
Context {setting : Setting}.

Lemma dot_comm x y : ⟨x, y⟩ = ⟨y, x⟩.
Proof. apply sum_ext. intros. ring. Qed.

Lemma dot_add_l x y z : ⟨x ⊕ y, z⟩ = ⟨x, z⟩ + ⟨y, z⟩.
Proof. unfold dot, add. rewrite <- sum_add. apply sum_ext. intros. ring. Qed.

Lemma dot_subtract_l x y z : ⟨x ⊖ y, z⟩ = ⟨x, z⟩ - ⟨y, z⟩.
Proof. unfold dot, subtract. rewrite <- sum_subtract. apply sum_ext. intros. ring. Qed.

Lemma dot_scale_l k x z : ⟨k ⊙ x, z⟩ = k * ⟨x, z⟩.
Proof. unfold dot, scale. rewrite <- sum_scale. apply sum_ext. intros. ring. Qed.

Lemma dot_origin_l z : ⟨origin, z⟩ = 0.
Proof. unfold dot, origin. rewrite sum_scale. ring. Qed.

Lemma dot_add_r x y z : ⟨z, x ⊕ y⟩ = ⟨z, x⟩ + ⟨z, y⟩.
Proof. rewrite !(dot_comm z). apply dot_add_l. Qed.

Lemma dot_subtract_r x y z : ⟨z, x ⊖ y⟩ = ⟨z, x⟩ - ⟨z, y⟩.
Proof. rewrite !(dot_comm z). apply dot_subtract_l. Qed.

Lemma dot_scale_r k x z : ⟨z, k ⊙ x⟩ = k * ⟨z, x⟩.
Proof. rewrite !(dot_comm z). apply dot_scale_l. Qed.

Lemma dot_origin_r z : ⟨z, origin⟩ = 0.
Proof. rewrite dot_comm. apply dot_origin_l. Qed.

Lemma dot_basis j x : (j < d)%nat → ⟨basis j, x⟩ = x j.
Proof.
  intros. unfold dot, basis. rewrite (sum_single _ _ j), Nat.eqb_refl; [ring | assumption |].
  intros i _ ->%Nat.eqb_neq. ring.
Qed.

Lemma basis_unit j : (j < d)%nat → ‖basis j‖² = 1.
Proof. intros. rewrite dot_basis by assumption. unfold basis. now rewrite Nat.eqb_refl. Qed.

Lemma square_nonnegative x : 0 <= ‖x‖².
Proof. apply sum_nonnegative. intros. nra. Qed.

End Vectors.

#[export] Hint Resolve square_nonnegative : nonnegative.

(** Multiplies out inner products, and writes ⟨x, y⟩ and ⟨y, x⟩ in one way. *)
Ltac expand :=
  repeat first [ rewrite dot_add_l | rewrite dot_subtract_l | rewrite dot_scale_l | rewrite dot_origin_l
               | rewrite dot_add_r | rewrite dot_subtract_r | rewrite dot_scale_r | rewrite dot_origin_r
               | rewrite unit_length ];
  repeat match goal with
         | |- context [⟨?x, ?y⟩] =>
             tryif constr_eq x y then fail else
             lazymatch goal with |- context [⟨y, x⟩] => rewrite (dot_comm y x) end
         end.

Section Lengths.
Context {setting : Setting}.

Lemma norm_squared x : ‖x‖ ^ 2 = ‖x‖².
Proof. apply pow2_sqrt. positive. Qed.

Lemma norm_le_of_square x b : 0 <= b → ‖x‖² <= b ^ 2 → ‖x‖ <= b.
Proof. rewrite <- (norm_squared x) at 1. nra. Qed.

Lemma square_le_of_norm x b : ‖x‖ <= b → ‖x‖² <= b ^ 2.
Proof. intros. rewrite <- norm_squared. apply square_le. split; [positive | assumption]. Qed.

Lemma cauchy_schwarz x y : Rabs ⟨x, y⟩ <= ‖x‖ * ‖y‖.
Proof.
  apply abs_le_of_square; [positive |]. rewrite Rpow_mult_distr, !norm_squared.
  apply discriminant; [positive | intro s].
  generalize (square_nonnegative (s ⊙ x ⊕ y)). expand. lra.
Qed.

Lemma dot_at_most x y a b : ‖x‖ <= a → ‖y‖ <= b → Rabs ⟨x, y⟩ <= a * b.
Proof. intros. eapply Rle_trans; [apply cauchy_schwarz | apply Rmult_le_compat; auto; positive]. Qed.

(** A length is the largest inner product with a unit vector. *)
Lemma norm_le_of_dot x b : 0 <= b → ‖x‖² <= b * ‖x‖ → ‖x‖ <= b.
Proof. rewrite <- (norm_squared x) at 1. nra. Qed.

Lemma triangle x y : ‖x ⊕ y‖ <= ‖x‖ + ‖y‖.
Proof.
  apply norm_le_of_square; [positive |].
  generalize (proj1 (abs_between _ _) (cauchy_schwarz x y)) (norm_squared x) (norm_squared y). expand. lra.
Qed.

Lemma norm_scale k x : ‖k ⊙ x‖ = Rabs k * ‖x‖.
Proof. expand. rewrite <- Rmult_assoc, sqrt_mult, <- sqrt_Rsqr_abs by positive. reflexivity. Qed.

Lemma norm_origin : ‖origin‖ = 0.
Proof. expand. apply sqrt_0. Qed.

Lemma norm_direction (u : direction) : ‖u‖ = 1.
Proof. expand. apply sqrt_1. Qed.

Lemma distance_zero x : ‖x ⊖ x‖ = 0.
Proof. rewrite <- norm_origin. f_equal. expand. ring. Qed.

Lemma triangle_subtract x y : ‖x ⊖ y‖ <= ‖x‖ + ‖y‖.
Proof.
  replace (x ⊖ y) with (x ⊕ -1 ⊙ y) by coordinatewise.
  replace (‖y‖) with (‖-1 ⊙ y‖) by (f_equal; expand; ring). apply triangle.
Qed.

Lemma triangle_via y x : ‖x‖ <= ‖x ⊖ y‖ + ‖y‖.
Proof. replace (‖x‖) with (‖x ⊖ y ⊕ y‖) by (f_equal; expand; ring). apply triangle. Qed.

Lemma dot_direction a (u : direction) : Rabs ⟨a, u⟩ <= ‖a‖.
Proof. generalize (cauchy_schwarz a u). rewrite norm_direction. lra. Qed.

Lemma coordinate_at_most x j : (j < d)%nat → Rabs (x j) <= ‖x‖.
Proof. intros. generalize (cauchy_schwarz (basis j) x). rewrite basis_unit, sqrt_1, dot_basis by assumption. lra. Qed.

Lemma dot_sum n (x : nat → vector) v : ⟨λ k, sum n (λ i, x i k), v⟩ = sum n (λ i, ⟨x i, v⟩).
Proof. induction n; simpl; [apply dot_origin_l | rewrite <- IHn; apply dot_add_l]. Qed.

End Lengths.
