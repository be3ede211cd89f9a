(** The regret that sine chains force, with exact and with noisy gradients.

    The chains are as high as Assumption 1 allows, so [chain_scale] takes the place of the docs' M L1. *)

From LocalRegret Require Export ChainGame.

Section ChainBounds.
Context {setting : Setting}.

Lemma forces_less σ x1 T a b : forces_regret σ x1 T b → a <= b → forces_regret σ x1 T a.
Proof.
  intros (E & f & G & fixed & forgets & obeys & costly) less. exists E, f, G.
  do 3 (split; [assumption |]). intros x in_span%costly. lra.
Qed.

Lemma chain_scale_positive : 0 < chain_scale.
Proof. unfold chain_scale. positive. Qed.

Lemma chain_scale_at_full_height : 9 * M * L1 / 14 <= L0 ^ 2 → chain_scale = M * L1.
Proof. intros. apply Rmin_left. lra. Qed.

(** * Tuning the chain and the gate *)

(** The regret from chains of n coordinates in blocks of m rounds, if the learner finishes none of them. *)
Definition chain_regret (n m T : nat) : R := 2 * chain_scale / (189 * n) * squared_weights m T.

Section Tuning.
Context (σ : R) (x1 : vector) (n m T : nat) (m_positive : (1 <= m)%nat) (room : (n * S ((T - 1) / m) <= d)%nat).

(** The square of the docs' c, for the highest chain that Assumption 1 allows. *)
Let c2 : R := chain_scale / (14 * n).

Lemma highest_chains_force p chance q : 0 < n → 0 < p → (1 - p) * c2 <= p * σ ^ 2 → seldom_opens p chance m n q →
  forces_regret σ x1 T (q * chain_regret n m T).
Proof.
  intros n_positive p_positive quiet seldom. pose proof chain_scale_positive.
  assert (0 < c2) by (unfold c2; positive). assert (square : sqrt c2 ^ 2 = c2) by (apply pow2_sqrt; positive).
  eapply forces_less; [apply (chains_force x1 n m T (sqrt c2)) with p chance; try eassumption |]; rewrite ?square.
  - positive.
  - right. unfold c2. field. positive.
  - assumption.
  - right. unfold chain_regret, c2. field. positive.
Qed.

(** A gate that is always open gives exact gradients, which meet Assumption 2 for every σ. *)
Lemma exact_chains : (m <= n)%nat → forces_regret σ x1 T (chain_regret n m T).
Proof.
  intros long. rewrite <- (Rmult_1_l (chain_regret _ _ _)).
  apply (highest_chains_force 1 ltac:(lra)); [positive | lra | nra | now apply seldom_opens_surely].
Qed.

(** With noise, the gate opens with probability min(1, c²/σ²), and so at most n/2 times a block in the mean. *)
Lemma noisy_chains : 0 < σ → sqrt (m * chain_scale / 7) / σ <= n → forces_regret σ x1 T (1 / 2 * chain_regret n m T).
Proof.
  intros σ_positive long. pose proof chain_scale_positive.
  assert (enough_coordinates : 0 < sqrt (m * chain_scale / 7) / σ) by positive. assert (0 < n) by lra.
  set (p := Rmin 1 (c2 / σ ^ 2)). assert (0 < c2) by (unfold c2; positive). assert (0 < p) by (unfold p; positive).
  assert (chance : 0 <= p <= 1) by (split; [lra | apply Rmin_l]).
  apply (highest_chains_force p chance); [assumption .. | | apply seldom_opens_by_markov; [assumption |]].
  - unfold p. apply Rmin_case; [nra |]. apply (le_by_gap (c2 ^ 2 / σ ^ 2)); [field |]; positive.
  - apply Rle_trans with (c2 / σ ^ 2 * m); [apply Rmult_le_compat_r; [positive | apply Rmin_r] |].
    generalize (square_le _ _ (conj (Rlt_le _ _ enough_coordinates) long)). unfold Rdiv at 1.
    rewrite Rpow_mult_distr, pow2_sqrt by positive. intro squared.
    apply (le_by_gap ((n ^ 2 - m * chain_scale / 7 * (/ σ) ^ 2) / (2 * n))); [unfold c2; field |]; positive.
Qed.

End Tuning.

(** * The weights of the fresh chain *)

(** One chain fills the window from round w on. *)
Lemma weights_of_one_chain T : (w <= T)%nat → T - w + 1 <= squared_weights T T.
Proof.
  intros long. pose proof w_positive. unfold squared_weights.
  replace (sum T) with (sum (w - 1 + S (T - w))) by (f_equal; lia).
  replace (T - w + 1) with (0 + S (T - w) * 1) by (rewrite S_INR, minus_INR by assumption; ring).
  rewrite sum_split. apply Rplus_le_compat; [apply sum_nonnegative; intros; positive | apply sum_at_least].
  intros i Hi. unfold fresh_weight. rewrite Nat.mod_small, Nat.min_r by lia. right. field. positive.
Qed.

Lemma sum_of_squares (k : nat) : k ^ 3 / 3 <= sum k (λ i, S i ^ 2).
Proof. induction k; [simpl; lra |]. cbn [sum]. rewrite S_INR. pose proof (pos_INR k). lra. Qed.

Lemma weights_of_full_blocks (b : nat) : w / 3 * b <= squared_weights w (b * w).
Proof.
  pose proof w_positive. unfold squared_weights. induction b as [| b IH]; [simpl; lra |].
  rewrite Nat.mul_succ_l, sum_split, S_INR, (sum_ext w _ (λ i, / w ^ 2 * S i ^ 2)), sum_scale.
  - enough (w / 3 <= / w ^ 2 * sum w (λ i, S i ^ 2)) by lra.
    eapply Rle_trans; [| apply Rmult_le_compat_l; [positive | apply sum_of_squares]]. right. field. positive.
  - intros i Hi. unfold fresh_weight. rewrite Nat.add_comm, Nat.mod_add, Nat.mod_small, Nat.min_l by lia.
    field. positive.
Qed.

Lemma weights_of_restarts T : w / 3 * (T / w)%nat <= squared_weights w T.
Proof.
  pose proof w_positive. eapply Rle_trans; [apply weights_of_full_blocks |]. unfold squared_weights.
  replace (sum T) with (sum (T / w * w + T mod w)) by (f_equal; generalize (Nat.div_mod T w); lia).
  rewrite sum_split, <- (Rplus_0_r (sum (T / w * w) _)) at 1.
  apply Rplus_le_compat_l, sum_nonnegative. intros. positive.
Qed.

(** * Restarted chains in dimension 2T *)

Lemma restarts_fit n T : (n <= w <= T)%nat → (2 * T <= d)%nat → (n * S ((T - 1) / w) <= d)%nat.
Proof. pose proof w_positive. generalize (Nat.div_mod (T - 1) w). nia. Qed.

(** At least half of the rounds lie in full blocks. *)
Lemma restarted_regret_at_least (n T : nat) : 0 < n → (w <= T)%nat → chain_scale * T / (567 * n) <= chain_regret n w T.
Proof.
  intros n_positive long. pose proof w_positive. pose proof chain_scale_positive. pose proof (weights_of_restarts T).
  assert (half : (T <= 2 * (w * (T / w)))%nat).
  { generalize (Nat.div_mod T w) (Nat.mod_upper_bound T w) (Nat.div_str_pos T w). nia. }
  apply le_INR in half. rewrite !mult_INR in half. simpl (INR 2) in half.
  apply (le_by_gap (2 * chain_scale / (189 * n) * (squared_weights w T - T / 6)));
    [unfold chain_regret; field |]; positive.
Qed.

Lemma exact_restarts σ x1 T : (w <= T)%nat → (2 * T <= d)%nat → forces_regret σ x1 T (chain_scale * T / (567 * w)).
Proof.
  intros long room. apply forces_less with (chain_regret w w T).
  - apply exact_chains; auto using w_positive, restarts_fit.
  - apply restarted_regret_at_least; [positive | assumption].
Qed.

End ChainBounds.
