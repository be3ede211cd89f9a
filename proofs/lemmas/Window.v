(** F_t, its drift, and the potential that stands for telescoping. All follow from Assumption 1 on each loss. *)

From LocalRegret Require Export Smoothness Means.

Section Window.
Context {setting : Setting} {Ω : Type} (f : Adversary Ω).

Lemma lagged_obeys past i : assumption_1 (lagged f past i).
Proof.
  unfold lagged. destruct (i <=? length past); [apply admissible |]. split; simpl; intros.
  - rewrite dot_origin_l. apply derivable_pt_lim_const.
  - rewrite Rabs_R0. positive.
  - rewrite Rminus_0_r, Rabs_R0. positive.
  - replace (origin ⊖ origin) with origin by coordinatewise. rewrite norm_origin. positive.
Qed.

Lemma dot_gradient_F past x v : ⟨∇ (F f past) x, v⟩ = sum w (λ i, ⟨∇ (lagged f past i) x, v⟩) / w.
Proof.
  rewrite <- dot_sum. unfold Rdiv. rewrite Rmult_comm, <- dot_scale_l. f_equal. simpl. coordinatewise. lra.
Qed.

Lemma average_at_most a c : (∀ i, Rabs (a i) <= c) → Rabs (sum w a / w) <= c.
Proof.
  intros H. unfold Rdiv. rewrite Rabs_mult, (Rabs_pos_eq (/ w)) by positive.
  replace c with (w * c / w) by (field; positive). apply divide_le; [positive | now apply sum_abs_at_most].
Qed.

Lemma average_subtract a b : sum w a / w - sum w b / w = sum w (λ i, a i - b i) / w.
Proof. rewrite sum_subtract. lra. Qed.

Lemma F_obeys past : assumption_1 (F f past).
Proof.
  split.
  - intros x v. rewrite dot_gradient_F. simpl. apply derivable_pt_lim_div_scal.
    induction w; simpl; [apply derivable_pt_lim_const | apply derivable_pt_lim_plus; auto; apply lagged_obeys].
  - intro x. apply average_at_most. intro. apply lagged_obeys.
  - intros x y. simpl. rewrite average_subtract. apply average_at_most. intro. apply lagged_obeys.
  - intros x y. apply norm_le_of_dot; [positive |]. rewrite dot_subtract_l at 1.
    rewrite !dot_gradient_F, average_subtract. eapply Rle_trans; [apply Rle_abs | apply average_at_most].
    intro. rewrite <- dot_subtract_l. apply dot_at_most; [apply lagged_obeys | lra].
Qed.

(** F_(t-1), which is 0 in round 1. *)
Definition F_before (past : list Ω) : loss :=
  match past with [] => {| value _ := 0; gradient _ := origin |} | _ :: earlier => F f earlier end.

Lemma F_before_obeys past : assumption_1 (F_before past).
Proof. destruct past; [apply (lagged_obeys [] 1) | apply F_obeys]. Qed.

Lemma F_before_value past x : F_before past x = sum w (λ i, lagged f past (S i) x) / w.
Proof. destruct past; [simpl; rewrite sum_const; lra | reflexivity]. Qed.

Lemma F_before_gradient past x v : ⟨∇ (F_before past) x, v⟩ = sum w (λ i, ⟨∇ (lagged f past (S i)) x, v⟩) / w.
Proof. destruct past; [simpl; rewrite sum_const, dot_origin_l; lra | apply dot_gradient_F]. Qed.

(** The newest loss enters the window, and the oldest leaves it. *)
Lemma slide a : sum w a / w - sum w (λ i, a (S i)) / w = (a O - a w) / w.
Proof. generalize (sum_first w a). simpl. intro. replace (sum w a) with (a O + sum w (λ i, a (S i)) - a w); lra. Qed.

Lemma slide_at_most a c : (∀ i, Rabs (a i) <= c) → Rabs (sum w a / w - sum w (λ i, a (S i)) / w) <= 2 * c / w.
Proof.
  intros H. rewrite slide. unfold Rdiv. rewrite Rabs_mult, (Rabs_pos_eq (/ w)) by positive.
  apply divide_le; [positive |]. generalize (H O) (H w). rewrite !abs_between. lra.
Qed.

Lemma value_drift past x : Rabs (F f past x - F_before past x) <= 2 * M / w.
Proof. rewrite F_before_value. apply (slide_at_most (λ i, lagged f past i x)). intro. apply lagged_obeys. Qed.

Lemma gradient_drift past x : ‖∇ (F f past) x ⊖ ∇ (F_before past) x‖ <= 2 * L0 / w.
Proof.
  apply norm_le_of_dot; [positive |]. rewrite dot_subtract_l at 1. set (v := _ ⊖ _).
  rewrite dot_gradient_F, F_before_gradient. replace (2 * L0 / w * ‖v‖) with (2 * (L0 * ‖v‖) / w) by lra.
  eapply Rle_trans; [apply Rle_abs | apply (slide_at_most (λ i, ⟨∇ (lagged f past i) x, v⟩))].
  intro. apply dot_at_most; [apply gradient_at_most, lagged_obeys | lra].
Qed.

(** * The potential F_t(x) + min(t, w) M/w, after t rounds

    It starts at 0, is never negative, and a new loss raises it by at most 2M/w. *)

Definition headroom (t : nat) : R := sum w (λ i, if i <? t then M else 0) / w.
Definition potential (draws : list Ω) (x : vector) : R := F_before draws x + headroom (length draws).

Lemma potential_start x : potential [] x = 0.
Proof. unfold potential, headroom. simpl. change (sum w _) with (sum w (λ _, 0)). rewrite sum_const. lra. Qed.

Lemma potential_as_sum draws x :
  potential draws x = sum w (λ i, lagged f draws (S i) x + if i <? length draws then M else 0) / w.
Proof. unfold potential, headroom. rewrite F_before_value, sum_add. lra. Qed.

Lemma lifted_loss draws x i : 0 <= lagged f draws i x + (if i <=? length draws then M else 0) <= 2 * M.
Proof.
  pose proof M_positive. generalize (bounded _ (lagged_obeys draws i) x). rewrite abs_between.
  unfold lagged. destruct (i <=? length draws); simpl; lra.
Qed.

Lemma potential_nonnegative draws x : 0 <= potential draws x.
Proof.
  rewrite potential_as_sum. apply Rle_mult_inv_pos; [| positive].
  apply sum_nonnegative. intros i _. apply (lifted_loss draws x (S i)).
Qed.

Lemma potential_step ω past x : potential (ω :: past) x <= potential past x + 2 * M / w.
Proof.
  set (a i := lagged f past i x + if i <=? length past then M else 0).
  rewrite !potential_as_sum. change (sum w a / w <= sum w (λ i, a (S i)) / w + 2 * M / w).
  enough ((a O - a w) / w <= 2 * M / w) by (pose proof (slide a); lra).
  apply divide_le; [positive |]. generalize (lifted_loss past x O) (lifted_loss past x w). unfold a. lra.
Qed.

(** One round of telescoping. *)
Lemma descent_by_potential ω past x y :
  F f past x - F f past y <= potential past x - potential (ω :: past) y + 2 * M / w.
Proof. generalize (potential_step ω past x). unfold potential. simpl F_before. lra. Qed.

(** * What regret and telescoping are made of is bounded, whatever the points *)

Context {A : Type} (past : A → list Ω) (x : A → vector).

Lemma bounded_F : is_bounded (λ a, F f (past a) (x a)).
Proof. exists M. intro. apply F_obeys. Qed.

Lemma bounded_slope : is_bounded (λ a, ‖∇ (F f (past a)) (x a)‖²).
Proof.
  exists (L0 ^ 2). intro. rewrite Rabs_pos_eq by positive. apply square_le_of_norm, gradient_at_most, F_obeys.
Qed.

Lemma bounded_potential : is_bounded (λ a, potential (past a) (x a)).
Proof.
  exists (2 * M). intro a. rewrite potential_as_sum. apply average_at_most. intro i.
  pose proof (lifted_loss (past a) (x a) (S i)) as H. rewrite Rabs_pos_eq; apply H.
Qed.

End Window.

#[export] Hint Extern 1 (is_bounded _) =>
  lazymatch goal with
  | |- is_bounded (λ a, value (F ?f (@?past a)) (@?x a)) => apply (bounded_F f past x)
  | |- is_bounded (λ a, ‖∇ (F ?f (@?past a)) (@?x a)‖²) => apply (bounded_slope f past x)
  | |- is_bounded (λ a, potential ?f (@?past a) (@?x a)) => apply (bounded_potential f past x)
  end : is_bounded.
#[export] Hint Resolve potential_nonnegative : nonnegative.
Arguments F : simpl never.
