(** The sine chain as a loss that meets Assumption 1. It lies on n coordinates from an offset on, it is shifted to
    the start x1, and it is scaled so that its gradient is c ∇h. Its height is then 14 n c²/L1. *)

From LocalRegret Require Export SineChain Smoothness.

(** The vector that has a 0, ..., a (n - 1) from the offset on, and 0 elsewhere. *)
Definition placed (offset n : nat) (a : nat → R) : vector :=
  λ k, if ((offset <=? k) && (k <? offset + n))%bool then a (k - offset)%nat else 0.

Lemma placed_inside offset n a i : (i < n)%nat → placed offset n a (offset + i)%nat = a i.
Proof.
  intros. unfold placed. rewrite (proj2 (Nat.leb_le _ _)), (proj2 (Nat.ltb_lt _ _)) by lia. simpl. f_equal. lia.
Qed.

Lemma placed_outside offset n a k : (k < offset ∨ offset + n <= k)%nat → placed offset n a k = 0.
Proof. intros. unfold placed. destruct (Nat.leb_spec offset k), (Nat.ltb_spec k (offset + n)); auto. lia. Qed.

Section ChainLoss.
Context {setting : Setting}.

Lemma lipschitz_by_gradient (H : loss) L : (∀ x v, derivable_pt_lim (λ s, H (x ⊕ s ⊙ v)) 0 ⟨∇ H x, v⟩) →
  (∀ x, ‖∇ H x‖ <= L) → ∀ x y, Rabs (H x - H y) <= L * ‖x ⊖ y‖.
Proof.
  intros slope small x y. set (v := x ⊖ y).
  destruct (MVT_cor2 (λ s, H (y ⊕ s ⊙ v)) (λ s, ⟨∇ H (y ⊕ s ⊙ v), v⟩) 0 1) as (s & E & _); [lra | |].
  - intros s _. now apply slope_along.
  - replace (y ⊕ 1 ⊙ v) with x in E by (unfold v; coordinatewise). replace (y ⊕ 0 ⊙ v) with y in E by coordinatewise.
    rewrite E, Rminus_0_r, Rmult_1_r. apply dot_at_most; [apply small | lra].
Qed.

Context (x1 : vector) (n : nat) (c : R) (offset : nat).

(** The point at which h is read. The docs' λ is 7c/L1. *)
Definition chain_point (x : vector) : vector := λ i, L1 / (7 * c) * (x (offset + i)%nat - x1 (offset + i)%nat).

Definition chain_loss : loss := {|
  value x := 7 * c ^ 2 / L1 * chain n (chain_point x);
  gradient x := placed offset n (λ i, c * chain_slope n (chain_point x) i) |}.

Context (fits : (offset + n <= d)%nat).

Lemma sum_around a :
  sum d a = sum offset a + sum n (λ i, a (offset + i)%nat) + sum (d - (offset + n)) (λ i, a (offset + n + i)%nat).
Proof. rewrite <- !sum_split. f_equal. lia. Qed.

Lemma dot_placed a v : ⟨placed offset n a, v⟩ = sum n (λ i, a i * v (offset + i)%nat).
Proof.
  unfold dot. rewrite sum_around, (sum_ext offset _ (λ _, 0)), (sum_ext (d - _) _ (λ _, 0)), !sum_const
    by (intros; rewrite placed_outside by lia; ring).
  rewrite !Rmult_0_r, Rplus_0_l, Rplus_0_r. apply sum_ext. intros. now rewrite placed_inside.
Qed.

Lemma part_of_length v : sum n (λ i, v (offset + i)%nat * v (offset + i)%nat) <= ‖v‖².
Proof.
  assert (squares : ∀ k (a : nat → R), 0 <= sum k (λ i, a i * a i)).
  { intros. apply sum_nonnegative. intros. positive. }
  unfold dot. rewrite sum_around.
  generalize (squares offset v) (squares (d - (offset + n))%nat (λ i, v (offset + n + i)%nat)). lra.
Qed.

Context (c_positive : 0 < c) (low : 14 * n * c ^ 2 <= chain_scale).

Lemma chain_loss_along x v : derivable_pt_lim (λ s, chain_loss (x ⊕ s ⊙ v)) 0 ⟨∇ chain_loss x, v⟩.
Proof.
  set (u i := L1 / (7 * c) * v (offset + i)%nat). cbn [chain_loss value gradient].
  replace ⟨_, v⟩ with (7 * c ^ 2 / L1 * sum n (λ i, chain_slope n (chain_point x) i * u i)).
  - apply derivable_pt_lim_scal, (derivable_pt_lim_ext (λ s, chain n (chain_point x ⊕ s ⊙ u))); [| apply chain_along].
    intro s. f_equal. unfold chain_point, u. coordinatewise.
  - rewrite dot_placed, <- sum_scale. apply sum_ext. intros. unfold u. field. positive.
Qed.

Lemma chain_loss_bounded x : Rabs (chain_loss x) <= M.
Proof.
  apply Rle_trans with (7 * c ^ 2 / L1 * (n * 2)).
  - apply abs_product_le; [rewrite Rabs_pos_eq by positive; lra | apply chain_at_most].
  - assert (chain_scale <= M * L1) by apply Rmin_l.
    apply (le_by_gap ((M * L1 - 14 * n * c ^ 2) / L1)); [field |]; positive.
Qed.

Lemma chain_loss_gradient_at_most x : ‖∇ chain_loss x‖ <= L0.
Proof.
  apply norm_le_of_square; [positive |]. cbn [chain_loss gradient]. rewrite dot_placed.
  apply Rle_trans with (n * (c ^ 2 * 3 ^ 2)).
  - apply sum_at_most. intros i Hi. rewrite placed_inside by assumption.
    apply Rle_trans with (c ^ 2 * chain_slope n (chain_point x) i ^ 2); [lra |].
    apply Rmult_le_compat_l; [positive | apply square_le_of_abs, chain_slope_at_most].
  - assert (chain_scale <= 14 * L0 ^ 2 / 9) by apply Rmin_r. lra.
Qed.

Lemma chain_loss_smooth x y : ‖∇ chain_loss x ⊖ ∇ chain_loss y‖ <= L1 * ‖x ⊖ y‖.
Proof.
  apply norm_le_of_square; [positive |]. rewrite Rpow_mult_distr, norm_squared.
  replace (‖∇ chain_loss x ⊖ ∇ chain_loss y‖²)
    with (c ^ 2 * sum n (λ i, (chain_slope n (chain_point x) i - chain_slope n (chain_point y) i) ^ 2)).
  - eapply Rle_trans; [apply Rmult_le_compat_l; [positive | apply chain_smooth] |].
    eapply Rle_trans; [right | apply Rmult_le_compat_l; [positive | apply part_of_length]].
    rewrite <- !sum_scale. apply sum_ext. intros. unfold chain_point, subtract. field. positive.
  - cbn [chain_loss gradient]. rewrite dot_subtract_l, !dot_placed, <- sum_subtract, <- sum_scale.
    apply sum_ext. intros. unfold subtract. rewrite !placed_inside by assumption. ring.
Qed.

Lemma chain_loss_obeys : assumption_1 chain_loss.
Proof.
  split.
  - apply chain_loss_along.
  - apply chain_loss_bounded.
  - apply lipschitz_by_gradient; [apply chain_loss_along | apply chain_loss_gradient_at_most].
  - apply chain_loss_smooth.
Qed.

End ChainLoss.
