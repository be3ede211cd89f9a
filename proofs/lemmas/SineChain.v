(** The sine chain h of docs/bounds.md, on the coordinates 0 to n - 1, and its three properties.

    The first link has the same form as the others here, with 1 for the sine before it. That lowers h by 1. *)

From LocalRegret Require Export Sines.

(** [preceding first a i] is a (i - 1), and [but_last n a] is a without its term n - 1. *)
Definition preceding (first : R) (a : nat → R) (i : nat) : R := match i with O => first | S j => a j end.
Definition but_last (n : nat) (a : nat → R) (i : nat) : R := if S i <? n then a i else 0.

Lemma sum_preceding n a : sum n (preceding 0 a) = sum (pred n) a.
Proof. destruct n; [reflexivity | rewrite sum_first; apply Rplus_0_l]. Qed.

Lemma sum_but_last n a : sum n (but_last n a) = sum (pred n) a.
Proof.
  destruct n; [reflexivity |]. cbn [sum pred]. unfold but_last. rewrite Nat.ltb_irrefl, Rplus_0_r.
  apply sum_ext. intros i Hi. destruct (Nat.ltb_spec (S i) (S n)); [reflexivity | lia].
Qed.

Definition sine_before (y : vector) : nat → R := preceding 1 (λ j, sin (y j)).
Definition link (y : vector) (i : nat) : R :=
  sine_before y i * Rabs (sine_before y i) + sine_before y i ^ 2 * sin (y i).
Definition chain (n : nat) (y : vector) : R := - sum n (link y).

(** Coordinate i appears in its own link, and in the next one if there is one. These are their slopes in it. *)
Definition own_slope (y : vector) (i : nat) : R := cos (y i) * sine_before y i ^ 2.
Definition next_slope (y : vector) (i : nat) : R :=
  2 * (cos (y i) * Rabs (sin (y i))) + 2 * (cos (y i) * sin (y i) * sin (y (S i))).
Definition chain_slope (n : nat) (y : vector) (i : nat) : R := - (own_slope y i + but_last n (next_slope y) i).

(** * The gradient *)

Lemma sine_along y v i : derivable_pt_lim (λ s, sin ((y ⊕ s ⊙ v) i)) 0 (cos (y i) * v i).
Proof.
  replace (cos (y i) * v i) with (cos (y i + 0 * v i) * (0 + 1 * v i)) by (rewrite Rmult_0_l, Rplus_0_r; ring).
  apply (derivable_pt_lim_comp (λ s, y i + s * v i) sin); [| apply derivable_pt_lim_sin].
  apply derivable_pt_lim_plus; [apply derivable_pt_lim_const | apply derivable_pt_lim_scal_right, derivable_pt_lim_id].
Qed.

Lemma link_rule (a b : R → R) a' b' slope : derivable_pt_lim a 0 a' → derivable_pt_lim b 0 b' →
  slope = 2 * Rabs (a 0) * a' + (2 * a 0 * a' * b 0 + a 0 ^ 2 * b') →
  derivable_pt_lim (λ s, a s * Rabs (a s) + a s ^ 2 * b s) 0 slope.
Proof.
  intros Ha Hb ->. apply derivable_pt_lim_plus.
  - apply (derivable_pt_lim_comp a (λ s, s * Rabs s)); [assumption | apply signed_square_slope].
  - apply (derivable_pt_lim_mult (λ s, a s ^ 2) b); [| assumption].
    apply (derivable_pt_lim_comp a (λ s, s ^ 2)); [assumption |].
    replace (2 * a 0) with (2%nat * a 0 ^ 1) by (simpl; ring). apply (derivable_pt_lim_pow _ 2).
Qed.

Lemma link_along y v i :
  derivable_pt_lim (λ s, link (y ⊕ s ⊙ v) i) 0 (own_slope y i * v i + preceding 0 (λ j, next_slope y j * v j) i).
Proof.
  assert (start : y ⊕ 0 ⊙ v = y) by (apply functional_extensionality; intro; unfold add, scale; ring).
  unfold link, own_slope, next_slope. destruct i; cbn [sine_before preceding].
  - eapply link_rule; [apply derivable_pt_lim_const | apply sine_along | ring].
  - eapply link_rule; [apply sine_along .. | rewrite start; ring].
Qed.

Lemma sum_along n (a : R → nat → R) a' :
  (∀ i, derivable_pt_lim (λ s, a s i) 0 (a' i)) → derivable_pt_lim (λ s, sum n (a s)) 0 (sum n a').
Proof. intros. induction n; simpl; [apply derivable_pt_lim_const | now apply derivable_pt_lim_plus]. Qed.

Lemma chain_along n y v : derivable_pt_lim (λ s, chain n (y ⊕ s ⊙ v)) 0 (sum n (λ i, chain_slope n y i * v i)).
Proof.
  replace (sum n _) with (- sum n (λ i, own_slope y i * v i + preceding 0 (λ j, next_slope y j * v j) i)).
  - apply derivable_pt_lim_opp, sum_along, link_along.
  - rewrite sum_add, sum_preceding, <- sum_but_last, <- sum_add, <- (Rmult_1_l (sum _ _)), Ropp_mult_distr_l.
    rewrite <- sum_scale. apply sum_ext. intros i _. unfold chain_slope, but_last. destruct (S i <? n); ring.
Qed.

(** * Constants *)

Lemma sine_before_at_most_1 y i : Rabs (sine_before y i) <= 1.
Proof. destruct i; [apply abs_between; simpl; lra | apply abs_sin_at_most_1]. Qed.

Lemma chain_at_most n y : Rabs (chain n y) <= n * 2.
Proof.
  unfold chain. rewrite Rabs_Ropp. apply sum_abs_at_most. intros i _.
  pose proof (sine_before_at_most_1 y i) as small. replace 2 with (1 * 1 + 1 * 1) by ring.
  eapply Rle_trans; [apply Rabs_triang |].
  apply Rplus_le_compat; apply abs_product_le; rewrite ?Rabs_Rabsolu;
    auto using abs_square_at_most_1, abs_sin_at_most_1.
Qed.

Lemma own_slope_at_most y i : Rabs (own_slope y i) <= 1.
Proof.
  rewrite <- (Rmult_1_l 1). apply abs_product_le; [apply abs_cos_at_most_1 |].
  apply abs_square_at_most_1, sine_before_at_most_1.
Qed.

Lemma next_slope_at_most y i : Rabs (next_slope y i) <= 2.
Proof.
  pose proof (circle_product _ _ (on_circle (y i))) as half.
  generalize (abs_product_le _ _ _ _ half (abs_sin_at_most_1 (y (S i)))).
  rewrite Rabs_mult, <- (Rabs_Rabsolu (sin _)), <- Rabs_mult in half.
  revert half. unfold next_slope. rewrite !abs_between. lra.
Qed.

Lemma chain_slope_at_most n y i : Rabs (chain_slope n y i) <= 3.
Proof.
  generalize (own_slope_at_most y i) (next_slope_at_most y i). rewrite !abs_between.
  unfold chain_slope, but_last. destruct (S i <? n); lra.
Qed.

Section Smooth.
Context (n : nat) (y z : vector).
Let Δ (i : nat) : R := Rabs (y i - z i).

Lemma own_slope_lipschitz i : Rabs (own_slope y i - own_slope z i) <= Δ i * 1 + 1 * preceding 0 Δ i.
Proof.
  apply product_lipschitz.
  - apply abs_cos_at_most_1.
  - apply abs_square_at_most_1, sine_before_at_most_1.
  - apply cos_lipschitz.
  - destruct i; [apply abs_between; simpl; lra | apply sin_square_lipschitz].
Qed.

Lemma next_slope_lipschitz i : Rabs (next_slope y i - next_slope z i) <= 4 * Δ i + Δ (S i).
Proof.
  generalize (cos_abs_sin_lipschitz (y i) (z i)).
  generalize (product_lipschitz _ _ _ _ _ _ _ _ (circle_product _ _ (on_circle (z i))) (abs_sin_at_most_1 (y (S i)))
                (cos_sin_lipschitz (y i) (z i)) (sin_lipschitz (y (S i)) (z (S i)))).
  fold (Δ i) (Δ (S i)). unfold next_slope. rewrite !abs_between. lra.
Qed.

(** This stands for the Hessian, which has entries up to 5 on its diagonal and up to 1 beside it. *)
Lemma chain_slope_lipschitz i :
  Rabs (chain_slope n y i - chain_slope n z i) <= preceding 0 Δ i + 5 * Δ i + but_last n (λ j, Δ (S j)) i.
Proof.
  assert (0 <= Δ i) by apply Rabs_pos.
  generalize (own_slope_lipschitz i) (next_slope_lipschitz i). rewrite !abs_between.
  unfold chain_slope, but_last. destruct (S i <? n); lra.
Qed.

Lemma chain_smooth : sum n (λ i, (chain_slope n y i - chain_slope n z i) ^ 2) <= 49 * sum n (λ i, (y i - z i) ^ 2).
Proof.
  set (D i := Δ i ^ 2). rewrite (sum_ext n (λ i, (y i - z i) ^ 2) D) by (intros; symmetry; apply pow2_abs).
  apply Rle_trans with (sum n (λ i, 7 * (preceding 0 D i + 5 * D i + but_last n (λ j, D (S j)) i))).
  - apply sum_le. intros i _. eapply Rle_trans; [apply square_le_of_abs, chain_slope_lipschitz |].
    set (a := preceding 0 Δ i). set (b := but_last n (λ j, Δ (S j)) i).
    replace (preceding 0 D i) with (a ^ 2) by (unfold a, D; destruct i; simpl; ring).
    replace (but_last n (λ j, D (S j)) i) with (b ^ 2) by (unfold b, D, but_last; destruct (S i <? n); ring).
    apply (le_by_gap (5 * (a - Δ i) ^ 2 + 5 * (b - Δ i) ^ 2 + (a - b) ^ 2)); [unfold D; ring | positive].
  - rewrite sum_scale, !sum_add, sum_scale, sum_preceding, sum_but_last. destruct n as [| k]; [simpl; lra |].
    generalize (sum_first k D) (pow2_ge_0 (Δ O) : 0 <= D O) (pow2_ge_0 (Δ k) : 0 <= D k). cbn [sum pred]. lra.
Qed.

End Smooth.

(** * One coordinate at a time *)

(** [progress n y] is the first coordinate from which on y is 0 in the chain. *)
Fixpoint progress (n : nat) (y : vector) : nat :=
  match n with O => O | S k => if Req_EM_T (y k) 0 then progress k y else n end.

Lemma progress_ext n y z : (∀ i, (i < n)%nat → y i = z i) → progress n y = progress n z.
Proof. induction n as [| k IH]; intros same; cbn [progress]; [| rewrite same, IH]; auto. Qed.

Lemma chain_slope_ext n y z i : (∀ j, (j < n)%nat → y j = z j) → (i < n)%nat → chain_slope n y i = chain_slope n z i.
Proof.
  intros same Hi. unfold chain_slope, own_slope, but_last, next_slope. rewrite (same i Hi).
  replace (sine_before y i) with (sine_before z i) by (destruct i; simpl; [| rewrite same by lia]; reflexivity).
  destruct (Nat.ltb_spec (S i) n); [rewrite same by assumption |]; reflexivity.
Qed.

Lemma zero_from_progress n y i : (progress n y <= i < n)%nat → y i = 0.
Proof.
  induction n as [| k IH]; cbn [progress]; [lia |]. destruct Req_EM_T; [intro | lia].
  destruct (Nat.eq_dec i k) as [-> |]; [assumption | apply IH; lia].
Qed.

Lemma progress_at_most n y k : (∀ i, (k <= i < n)%nat → y i = 0) → (progress n y <= k)%nat.
Proof.
  induction n as [| j IH]; cbn [progress]; intros zero; [lia |]. destruct Req_EM_T as [_ | moved].
  - apply IH. intros. apply zero. lia.
  - destruct (le_lt_dec k j); [| assumption]. destruct moved. apply zero. lia.
Qed.

Lemma chain_slope_at_zero n y i : y i = 0 → chain_slope n y i = - own_slope y i.
Proof.
  intros zero. unfold chain_slope, but_last, next_slope. rewrite zero, sin_0, Rabs_R0. destruct (S i <? n); ring.
Qed.

Lemma chain_slope_at_progress n y : (progress n y < n)%nat → Rabs (chain_slope n y (progress n y)) <= 1.
Proof.
  intros. rewrite chain_slope_at_zero, Rabs_Ropp by (apply (zero_from_progress n); lia). apply own_slope_at_most.
Qed.

Lemma chain_slope_beyond_progress n y i : (progress n y < i < n)%nat → chain_slope n y i = 0.
Proof.
  intros. rewrite chain_slope_at_zero by (apply (zero_from_progress n); lia). destruct i as [| j]; [lia |].
  unfold own_slope. cbn [sine_before preceding]. rewrite (zero_from_progress n y j), sin_0 by lia. ring.
Qed.

(** * A large gradient *)

Lemma first_small_sine y k : sine_before y k ^ 2 <= 2 / 3 →
  ∃ i, (i < k)%nat ∧ 2 / 3 < sine_before y i ^ 2 ∧ sin (y i) ^ 2 <= 2 / 3.
Proof.
  induction k as [| j IH]; intros small; [simpl in small; lra |].
  destruct (Rle_lt_dec (sine_before y j ^ 2) (2 / 3)) as [(i & Hi & first)%IH | large]; [exists i | exists j]; auto.
Qed.

Lemma chain_steep n y : (progress n y < n)%nat → ∃ i, (i < n)%nat ∧ 4 / 27 <= chain_slope n y i ^ 2.
Proof.
  intros unfinished. destruct (first_small_sine y n) as (i & Hi & large & small).
  { destruct n as [| k]; [lia |]. cbn [sine_before preceding].
    rewrite (zero_from_progress (S k) y), sin_0 by lia. lra. }
  exists i. split; [assumption |].
  set (rest := if S i <? n then 2 * (Rabs (sin (y i)) + sin (y i) * sin (y (S i))) else 0).
  assert (0 <= rest).
  { generalize (abs_product_le _ _ _ _ (Rle_refl (Rabs (sin (y i)))) (abs_sin_at_most_1 (y (S i)))).
    rewrite abs_between. unfold rest. destruct (S i <? n); lra. }
  replace (chain_slope n y i ^ 2) with (cos (y i) ^ 2 * (sine_before y i ^ 2 + rest) ^ 2)
    by (unfold chain_slope, own_slope, but_last, next_slope, rest; destruct (S i <? n); ring).
  replace (4 / 27) with (1 / 3 * (2 / 3) ^ 2) by lra. pose proof (on_circle (y i)).
  apply Rmult_le_compat; [lra .. | apply square_le; lra].
Qed.
