(** Facts about real numbers and finite sums, and a tactic for signs. *)

From Coq Require Export Lra Lia Psatz FunctionalExtensionality.
From LocalRegret Require Export Bounds.

Lemma d_at_least_1 `{Setting} : 1 <= d.
Proof. apply (le_INR 1), d_positive. Qed.

Lemma w_at_least_1 `{Setting} : 1 <= w.
Proof. apply (le_INR 1), w_positive. Qed.

Lemma root_w_at_least_1 `{Setting} : 1 <= sqrt w.
Proof. rewrite <- sqrt_1. apply sqrt_le_1_alt, w_at_least_1. Qed.

Lemma power_positive x a : 0 < x ^^ a.
Proof. apply exp_pos. Qed.

(** Proves 0 < e, 0 <= e or e ≠ 0 from the shape of e, and conjunctions of these such as [field] leaves. *)
Create HintDb nonnegative.
Ltac positive :=
  lazymatch goal with
  | |- _ ∧ _ => split; positive
  | |- _ ≠ 0 => apply Rgt_not_eq; positive
  | |- ?e > 0 => change (0 < e); positive
  | |- 0 < ?e => first [ assumption | lazymatch e with
      | _ * _ => apply Rmult_lt_0_compat; positive
      | _ / _ => apply Rdiv_lt_0_compat; positive
      | / _ => apply Rinv_0_lt_compat; positive
      | _ + _ => first [ apply Rplus_lt_le_0_compat; positive | apply Rplus_le_lt_0_compat; positive ]
      | _ ^ _ => apply pow_lt; positive
      | _ ^^ _ => apply power_positive
      | sqrt _ => apply sqrt_lt_R0; positive
      | Rmin _ _ => apply Rmin_glb_lt; positive
      | INR _ => apply lt_0_INR; first [ apply d_positive | apply w_positive | lia ]
      | _ => first [ apply M_positive | apply L0_positive | apply L1_positive ]
      end | lra ]
  | |- 0 <= ?e => first [ assumption | lazymatch e with
      | _ ^ 2 => apply pow2_ge_0
      | ?a * ?a => apply Rle_0_sqr
      | _ * _ => apply Rmult_le_pos; positive
      | _ / _ => apply Rle_mult_inv_pos; positive
      | _ + _ => apply Rplus_le_le_0_compat; positive
      | sqrt _ => apply sqrt_pos
      | Rabs _ => apply Rabs_pos
      | Rmin _ _ => apply Rmin_glb; positive
      | INR _ => apply pos_INR
      | _ => solve [ auto with nonnegative nocore ]
      end | apply Rlt_le; positive | lra ]
  end.

(** Names sqrt x [root], and writes x as its square, so that [field] can finish. *)
Ltac with_root x :=
  let root := fresh "root" in
  let square := fresh "square" in
  assert (0 < sqrt x) by positive; assert (square : x = sqrt x ^ 2) by (symmetry; apply pow2_sqrt; positive);
  set (root := sqrt x) in *; clearbody root; rewrite square.

Lemma nat_above x : ∃ n : nat, x < n.
Proof.
  destruct (archimed (Rabs x)) as [H _]. exists (Z.to_nat (up (Rabs x))). pose proof (Rle_abs x).
  rewrite INR_IZR_INZ, Z2Nat.id; [lra |]. apply le_IZR. pose proof (Rabs_pos x). lra.
Qed.

Lemma abs_between x b : Rabs x <= b ↔ - b <= x <= b.
Proof. unfold Rabs. destruct Rcase_abs; lra. Qed.

Lemma square_le a b : 0 <= a <= b → a ^ 2 <= b ^ 2.
Proof. nra. Qed.

Lemma abs_le_of_square a b : 0 <= b → a ^ 2 <= b ^ 2 → Rabs a <= b.
Proof. intros. apply abs_between. nra. Qed.

Lemma square_le_of_abs a b : Rabs a <= b → a ^ 2 <= b ^ 2.
Proof. rewrite abs_between. nra. Qed.

Lemma abs_product_le a b A B : Rabs a <= A → Rabs b <= B → Rabs (a * b) <= A * B.
Proof. intros. rewrite Rabs_mult. apply Rmult_le_compat; auto; positive. Qed.

Lemma product_lipschitz a b a' b' A B α β :
  Rabs a' <= A → Rabs b <= B → Rabs (a - a') <= α → Rabs (b - b') <= β → Rabs (a * b - a' * b') <= α * B + A * β.
Proof.
  intros. replace (a * b - a' * b') with ((a - a') * b + a' * (b - b')) by ring.
  eapply Rle_trans; [apply Rabs_triang | apply Rplus_le_compat; now apply abs_product_le].
Qed.

(** The signed square s|s| is within h² of its tangent, at a distance h. *)
Lemma signed_square_slope s : derivable_pt_lim (λ s, s * Rabs s) s (2 * Rabs s).
Proof.
  intros ε Hε. exists (mkposreal ε Hε). cbn [pos]. intros h Hh close.
  apply Rle_lt_trans with (2 := close), Rmult_le_reg_r with (Rabs h); [now apply Rabs_pos_lt |].
  rewrite <- !Rabs_mult, (Rabs_pos_eq (h * h)) by positive.
  replace (_ * h) with ((s + h) * Rabs (s + h) - s * Rabs s - 2 * Rabs s * h) at 1 by now field.
  apply abs_between. unfold Rabs. destruct (Rcase_abs (s + h)), (Rcase_abs s); split; nra.
Qed.

Lemma divide_le a b c : 0 < c → a <= b → a / c <= b / c.
Proof. intros. apply Rmult_le_compat_r; [positive | assumption]. Qed.

(** The usual way to prove an inequality between fractions: name the difference, and show its sign. *)
Lemma le_by_gap gap a b : b - a = gap → 0 <= gap → a <= b.
Proof. lra. Qed.

(** A parabola that is never negative has no two roots. This is the core of the Cauchy-Schwarz inequality. *)
Lemma discriminant a b c : 0 <= a → (∀ s, 0 <= a * s ^ 2 + 2 * b * s + c) → b ^ 2 <= a * c.
Proof.
  intros [Ha | <-] Hs.
  - specialize (Hs (- b / a)).
    apply (le_by_gap (a * (a * (- b / a) ^ 2 + 2 * b * (- b / a) + c))); [field |]; positive.
  - destruct (Req_dec b 0) as [-> | Hb]; [lra |].
    specialize (Hs (- (c + 1) / (2 * b))).
    replace (2 * b * (- (c + 1) / (2 * b))) with (- (c + 1)) in Hs by now field. lra.
Qed.

(** * Finite sums *)

Lemma sum_ext n a b : (∀ i, (i < n)%nat → a i = b i) → sum n a = sum n b.
Proof. induction n; intros E; simpl; [| rewrite IHn, E]; auto. Qed.

Lemma sum_le n a b : (∀ i, (i < n)%nat → a i <= b i) → sum n a <= sum n b.
Proof. induction n; intros E; simpl; [lra | apply Rplus_le_compat; auto]. Qed.

Lemma sum_const n c : sum n (λ _, c) = n * c.
Proof. induction n; [simpl | rewrite S_INR; simpl]; lra. Qed.

Lemma sum_add n a b : sum n (λ i, a i + b i) = sum n a + sum n b.
Proof. induction n; simpl; lra. Qed.

Lemma sum_subtract n a b : sum n (λ i, a i - b i) = sum n a - sum n b.
Proof. induction n; simpl; lra. Qed.

Lemma sum_scale n c a : sum n (λ i, c * a i) = c * sum n a.
Proof. induction n; simpl; [| rewrite IHn]; ring. Qed.

Lemma sum_at_most n a c : (∀ i, (i < n)%nat → a i <= c) → sum n a <= n * c.
Proof. rewrite <- sum_const. apply sum_le. Qed.

Lemma sum_at_least n a c : (∀ i, (i < n)%nat → c <= a i) → n * c <= sum n a.
Proof. rewrite <- sum_const. apply sum_le. Qed.

Lemma sum_nonnegative n a : (∀ i, (i < n)%nat → 0 <= a i) → 0 <= sum n a.
Proof. intros E%sum_at_least. lra. Qed.

Lemma sum_abs_at_most n a c : (∀ i, (i < n)%nat → Rabs (a i) <= c) → Rabs (sum n a) <= n * c.
Proof.
  intros E. apply abs_between. rewrite Ropp_mult_distr_r.
  split; [apply sum_at_least | apply sum_at_most]; intros i Hi%E%abs_between; lra.
Qed.

Lemma sum_first n a : sum (S n) a = a O + sum n (λ i, a (S i)).
Proof. induction n; simpl in *; lra. Qed.

Lemma sum_split n m a : sum (n + m) a = sum n a + sum m (λ i, a (n + i)%nat).
Proof. induction m; [rewrite Nat.add_0_r | rewrite Nat.add_succ_r]; simpl; lra. Qed.

Lemma sum_single n a j : (j < n)%nat → (∀ i, (i < n)%nat → i ≠ j → a i = 0) → sum n a = a j.
Proof.
  induction n; intros Hj E; [lia | simpl]. destruct (Nat.eq_dec j n) as [-> | Hn].
  - rewrite (sum_ext n a (λ _, 0)), sum_const by (intros; apply E; lia). lra.
  - rewrite IHn, (E n); auto; [lra | lia].
Qed.
