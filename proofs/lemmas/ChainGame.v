(** The game behind both sine-chain bounds. Every m rounds, the chain moves to n fresh coordinates, and the oracle
    gates the entry that would reveal the next of them. Theorem 1 has m = T, and Corollary 1 has m = w. *)

From LocalRegret Require Export ChainLoss Gate Regret.

(** In round k of its block, the fresh chain has at least the weight min(k, w)/w in F_t. *)
Definition fresh_weight `{Setting} (m t : nat) : R := Nat.min (S (t mod m)) w / w.
Definition squared_weights `{Setting} (m T : nat) : R := sum T (λ t, fresh_weight m t ^ 2).

Section ChainGame.
Context {setting : Setting} (x1 : vector) (n m T : nat) (c : R).
Context (m_positive : (1 <= m)%nat) (room : (n * S ((T - 1) / m) <= d)%nat).
Context (c_positive : 0 < c) (low : 14 * n * c ^ 2 <= chain_scale).

(** * The losses *)

(** The chain that is played after t rounds. The last one stays for ever, since there is room for no more. *)
Definition block (t : nat) : nat := (Nat.min t (T - 1) / m)%nat.

Lemma block_monotone s t : (s <= t → block s <= block t)%nat.
Proof. intros. apply Nat.div_le_mono; lia. Qed.

Lemma block_has_started t : (block t * m <= t)%nat.
Proof. unfold block. generalize (Nat.div_mod (Nat.min t (T - 1)) m). lia. Qed.

Lemma block_before_horizon t : (t < T)%nat → block t = (t / m)%nat.
Proof. intros. unfold block. f_equal. lia. Qed.

Lemma block_fits t : (block t * n + n <= d)%nat.
Proof. assert (block t <= (T - 1) / m)%nat by (apply Nat.div_le_mono; lia). nia. Qed.

Definition chains : Adversary bool := {|
  loss_after past := chain_loss x1 n c (block (length past) * n);
  admissible past := chain_loss_obeys x1 n c _ (block_fits _) c_positive low |}.

Lemma chains_oblivious : oblivious chains.
Proof. intros past past' same. cbn [chains loss_after]. now rewrite same. Qed.

(** * The weight of chain b in the window, after t rounds *)

Definition plays_chain (b t lag : nat) : R := if ((lag <=? t) && (block (t - lag) =? b))%bool then 1 else 0.
Definition weight (b t : nat) : R := sum w (plays_chain b t) / w.

Let point_in (b : nat) : vector → vector := chain_point x1 c (b * n).

Lemma gradient_in_chain b past x i : (i < n)%nat →
  ∇ (F chains past) x (b * n + i)%nat = weight b (length past) * c * chain_slope n (point_in b x) i.
Proof.
  intros Hi. unfold F, weight. cbn [gradient].
  rewrite (sum_ext w _ (λ lag, c * chain_slope n (point_in b x) i * plays_chain b (length past) lag)).
  { rewrite sum_scale. lra. }
  intros lag _. unfold lagged, plays_chain. destruct (lag <=? length past); [| symmetry; apply Rmult_0_r].
  cbn [chains loss_after chain_loss gradient andb]. rewrite skipn_length.
  destruct (Nat.eqb_spec (block (length past - lag)) b) as [-> | other].
  - rewrite placed_inside by assumption. symmetry. apply Rmult_1_r.
  - rewrite placed_outside by nia. ring.
Qed.

Lemma plays_chain_between b t lag : 0 <= plays_chain b t lag <= 1.
Proof. unfold plays_chain. destruct (_ && _)%bool; lra. Qed.

Lemma weight_at_most_1 b t : Rabs (weight b t) <= 1.
Proof. apply average_at_most. intro lag. apply abs_between. generalize (plays_chain_between b t lag). lra. Qed.

Lemma weight_before_block b t : (block t < b)%nat → weight b t = 0.
Proof.
  intros early. unfold weight. rewrite (sum_ext w _ (λ _, 0)), sum_const; [lra |].
  intros lag _. unfold plays_chain. pose proof (block_monotone (t - lag) t).
  now rewrite (proj2 (Nat.eqb_neq _ _)), Bool.andb_false_r by lia.
Qed.

Lemma weight_in_block t : (t < T)%nat → fresh_weight m t <= weight (block t) t.
Proof.
  intros Ht. apply divide_le; [positive |]. set (k := Nat.min (S (t mod m)) w).
  replace w with (k + (w - k))%nat by lia. rewrite sum_split, <- (Rplus_0_r k), <- (Rmult_1_r k).
  apply Rplus_le_compat; [apply sum_at_least | apply sum_nonnegative; intros; apply plays_chain_between].
  intros lag recent. unfold plays_chain. pose proof (Nat.div_mod t m). pose proof (Nat.mod_upper_bound t m).
  rewrite (proj2 (Nat.leb_le _ _)), (proj2 (Nat.eqb_eq _ _)); [apply Rle_refl | | lia].
  rewrite !block_before_horizon by lia. symmetry. apply Nat.div_unique with (t mod m - lag)%nat; lia.
Qed.

(** * The oracle *)

(** The entry of the gradient that would reveal a new coordinate of the fresh chain. *)
Definition revealing (past : list bool) (x : vector) : vector :=
  let b := block (length past) in
  let i := progress n (point_in b x) in
  if i <? n then ∇ (F chains past) x (b * n + i)%nat ⊙ basis (b * n + i) else origin.

Lemma revealing_at_most past x : ‖revealing past x‖² <= c ^ 2.
Proof.
  unfold revealing. pose proof (block_fits (length past)). set (b := block (length past)) in *.
  destruct (Nat.ltb_spec (progress n (point_in b x)) n) as [unfinished | _]; expand; [| positive].
  rewrite basis_unit by lia. set (g := ∇ _ _ _). enough (g ^ 2 <= (1 * c * 1) ^ 2) by lra.
  apply square_le_of_abs. unfold g. rewrite gradient_in_chain by assumption.
  apply abs_product_le; [apply abs_product_le; [apply weight_at_most_1 |] | now apply chain_slope_at_progress].
  rewrite Rabs_pos_eq; lra.
Qed.

Lemma revealing_entry past x b i : (i < n)%nat →
  revealing past x (b * n + i)%nat =
  if ((block (length past) =? b) && (progress n (point_in b x) =? i))%bool
  then ∇ (F chains past) x (b * n + i)%nat else 0.
Proof.
  intros Hi. unfold revealing. generalize (∇ (F chains past) x). intro g.
  destruct (Nat.eqb_spec (block (length past)) b) as [-> | other]; cbn [andb].
  - destruct (Nat.eqb_spec (progress n (point_in b x)) i) as [-> | other].
    + rewrite (proj2 (Nat.ltb_lt _ _) Hi). unfold scale, basis. rewrite Nat.eqb_refl. ring.
    + destruct (_ <? n); [| reflexivity]. unfold scale, basis. rewrite (proj2 (Nat.eqb_neq _ _)) by lia. ring.
  - set (j := progress n _). destruct (Nat.ltb_spec j n); [| reflexivity].
    unfold scale, basis. rewrite (proj2 (Nat.eqb_neq _ _)) by nia. ring.
Qed.

Context (p : R) (chance : 0 <= p <= 1).
Let G : oracle bool := gated p chains revealing.

Lemma oracle_memoryless : memoryless G.
Proof.
  intros past past' x y ω same_round same_point.
  assert (points : ∀ t i, (i < n)%nat → point_in (block t) x i = point_in (block t) y i).
  { intros t i Hi. pose proof (block_fits t). unfold point_in, chain_point. now rewrite same_point by lia. }
  assert (gradients : ∇ (F chains past) x = ∇ (F chains past') y).
  { apply functional_extensionality. intro k. unfold F, lagged. cbn [gradient]. f_equal. apply sum_ext. intros lag _.
    rewrite <- same_round. destruct (lag <=? length past); [| reflexivity].
    cbn [chains loss_after chain_loss gradient]. rewrite !skipn_length, <- same_round. unfold placed.
    destruct (_ && _)%bool eqn:inside; [| reflexivity].
    apply andb_prop in inside as [?%Nat.leb_le ?%Nat.ltb_lt]. f_equal. apply chain_slope_ext; [apply points | lia]. }
  unfold G, gated, revealing. now rewrite gradients, <- same_round, (progress_ext n _ _ (points (length past))).
Qed.

(** Until the next chain starts, an answer is 0 in chain b beyond as many coordinates as the gate has opened. *)
Lemma answer_is_zero b past x ω i : (block (length past) <= b)%nat →
  (progress n (point_in b x) <= opened (b * m) past)%nat → (opened (b * m) (ω :: past) <= i < n)%nat →
  G past x ω (b * n + i)%nat = 0.
Proof.
  intros current behind Hi. unfold G, gated, add, scale. rewrite revealing_entry, gradient_in_chain by lia.
  destruct (Nat.eqb_spec (block (length past)) b) as [fresh | early]; cbn [andb].
  - pose proof (block_has_started (length past)) as started. rewrite fresh in started.
    cbn [opened] in Hi. rewrite (proj2 (Nat.leb_le _ _) started) in Hi.
    destruct (Nat.eqb_spec (progress n (point_in b x)) i).
    + destruct ω; cbn [andb] in Hi; [lia | ring].
    + rewrite chain_slope_beyond_progress by (destruct ω; cbn [andb] in Hi; lia). ring.
  - rewrite weight_before_block by lia. ring.
Qed.

(** * A learner in the span *)

Section Learner.
Context (x : list bool → vector) (in_span : linear_span G x1 x).

Let combination (a : nat → R) (k : nat) : list bool → R := total (λ ω past, a (length past) * G past (x past) ω k).

Lemma progress_by_span b k draws :
  (∀ a i, (k <= i < n)%nat → combination a (b * n + i) draws = 0) → (progress n (point_in b (x draws)) <= k)%nat.
Proof.
  intros zero. apply progress_at_most. intros i Hi. destruct (in_span draws) as [a spanned].
  unfold point_in, chain_point. rewrite spanned. fold (combination a (b * n + i)). rewrite zero by assumption. ring.
Qed.

(** The induction is on all combinations of the answers at once, since each point may use other coefficients. *)
Lemma progress_by_gate b draws : (block (length draws) <= b)%nat →
  (progress n (point_in b (x draws)) <= opened (b * m) draws)%nat.
Proof.
  intros current. apply progress_by_span. induction draws as [| ω past IH]; intros a i Hi; [reflexivity |].
  assert (earlier : (block (length past) <= b)%nat) by (rewrite <- current; apply block_monotone; simpl; lia).
  specialize (IH earlier). unfold combination. cbn [total]. fold (combination a (b * n + i)).
  rewrite answer_is_zero, IH; [ring | | auto using progress_by_span ..].
  cbn [opened] in Hi. destruct (_ && ω)%bool; lia.
Qed.

Lemma round_cost past : let t := length past in (t < T)%nat → (opened (block t * m) past < n)%nat →
  4 / 27 * c ^ 2 * fresh_weight m t ^ 2 <= ‖∇ (F chains past) (x past)‖².
Proof.
  intros t Ht few. pose proof (progress_by_gate (block t) past (le_n _)). pose proof (block_fits t).
  destruct (chain_steep n (point_in (block t) (x past))) as (i & Hi & steep); [lia |].
  rewrite <- norm_squared.
  eapply Rle_trans; [| apply square_le_of_abs, (coordinate_at_most _ (block t * n + i)); lia].
  rewrite gradient_in_chain by assumption. fold t.
  apply Rle_trans with (chain_slope n (point_in (block t) (x past)) i ^ 2 * c ^ 2 * weight (block t) t ^ 2); [| lra].
  apply Rmult_le_compat; [positive | positive | apply Rmult_le_compat_r; [positive | assumption] |].
  apply square_le. split; [unfold fresh_weight; positive | now apply weight_in_block].
Qed.

Lemma chains_cost q : seldom_opens p chance m n q →
  q * (4 / 27 * c ^ 2) * squared_weights m T <= expected_regret (coin p chance) chains x T.
Proof.
  intros seldom. unfold squared_weights. rewrite expected_regret_as_sum, <- sum_scale. apply sum_le. intros t Ht.
  rewrite Rmult_assoc. apply (seldom (block t * m)%nat); [| positive | intro; positive |].
  - rewrite block_before_horizon by assumption. generalize (Nat.div_mod t m) (Nat.mod_upper_bound t m). lia.
  - intros past <-. now apply round_cost.
Qed.

End Learner.

Lemma chains_force σ q : 0 < p → (1 - p) * c ^ 2 <= p * σ ^ 2 → seldom_opens p chance m n q →
  forces_regret σ x1 T (q * (4 / 27 * c ^ 2) * squared_weights m T).
Proof.
  intros p_positive quiet seldom. exists (coin p chance), chains, G.
  split; [apply chains_oblivious | split; [apply oracle_memoryless | split]].
  - apply gated_obeys with c; auto using revealing_at_most.
  - intros x in_span. now apply chains_cost.
Qed.

End ChainGame.
