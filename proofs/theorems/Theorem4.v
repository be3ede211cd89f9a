(** Theorem 4: the inner steps descend F_t, so a random one of them has a small gradient, which F_(t+1) keeps. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Estimates Regret.

(** The last j draws do not matter to a function of the earlier ones. *)
Lemma forget_newest {Ω} (E : Mean Ω) j k X : expectation E (j + k) (λ draws, X (skipn j draws)) = expectation E k X.
Proof.
  induction j as [| j IH]; [reflexivity |]. rewrite <- IH. cbn [Nat.add expectation skipn].
  apply mean_ext. intro. apply mean_const.
Qed.

Section Loop.
Context {setting : Setting} (U : Sphere) {σ : R} (N : Noise σ) (f : Adversary loop_draw).
Variables (x1 : vector) (η δ : R) (K : nat).
Hypotheses (η_positive : 0 < η) (δ_positive : 0 < δ) (short : L1 * η * d <= 1) (K_positive : (1 <= K)%nat).

Let P := probe_law U N.
Let x := loop_ogd f x1 η δ.

(** What (B) leaves over in each inner step. *)
Let excess := (1 - L1 * η * d) * (L1 * δ + 0) ^ 2 + L1 * η * d * d * ((L1 * δ / 2) ^ 2 + (1 + 1 ^ 2) * (σ / δ) ^ 2).

Lemma inner_steps past y (n : nat) :
  sum n (λ k, expectation P k (λ ps, ‖∇ (F f past) (inner η δ (F f past) y ps)‖²))
  <= 2 / η * (F f past y - expectation P n (λ ps, F f past (inner η δ (F f past) y ps))) + n * excess.
Proof.
  induction n as [| n IH]; [cbn [sum expectation inner INR]; lra |]. rewrite S_INR. cbn [sum expectation].
  set (next ps := P (λ p, F f past (inner η δ (F f past) y (p :: ps)))).
  assert (is_bounded next) by apply bounded_mean, bounded_F.
  eassert (step : _ <= _).
  { eapply (has_mean_le (independent P n) (λ ps, ‖∇ (F f past) (inner η δ (F f past) y ps)‖²)
      (λ ps, 2 / η * (F f past (inner η δ (F f past) y ps) - next ps) + excess)); [linearity .. | intro ps].
    set (z := inner η δ (F f past) y ps). pose proof (F_obeys f past).
    apply (inequality_B U N (F f past) z δ (F f past z) 1
      (λ p, estimate δ (F f past) z (F f past z + baseline_noise p) p));
      try assumption.
    - intro. now rewrite Rmult_1_l.
    - intro. now apply own_quotient_near.
    - right. apply distance_zero. }
  rewrite <- !expectation_is_mean in step. unfold next in *. lra.
Qed.

Definition round_law : Mean loop_draw :=
  bind (independent P K) (λ ps, bind (uniform_below K K_positive) (λ k, certain (ps, k))).

Lemma loop_draws_is_mean : loop_draws U N K = round_law.
Proof. apply functional_extensionality. intro. apply (expectation_is_mean P). Qed.

(** The mean of |∇F_t(x_(t+1))|² over the draws of round t. *)
Let after_round past := round_law (λ ω, ‖∇ (F f past) (x (ω :: past))‖²).

Lemma one_round past : after_round past <= 2 / (η * K) * mean_descent round_law f (inner_start f x1 η δ) past + excess.
Proof.
  set (y := inner_start f x1 η δ past). set (slope ps := ‖∇ (F f past) (inner η δ (F f past) y ps)‖²).
  assert (chosen : after_round past = / K * sum K (λ k, expectation P k slope)).
  { eapply proj2, (has_mean_as (independent P K) (λ ps, / K * sum K (λ k, slope (skipn (length ps - k) ps))));
      [apply has_mean_scale, has_mean_sum; intros k Hk | intro; apply Rmult_comm | reflexivity].
    split; [apply integrable_bounded, bounded_slope |].
    rewrite <- expectation_is_mean, <- (forget_newest P (K - k) k), Nat.sub_add by lia.
    apply expectation_ext. now intros ps ->. }
  assert (last : round_law (λ ω, F f past (inner_start f x1 η δ (ω :: past)))
                 = expectation P K (λ ps, F f past (inner η δ (F f past) y ps))).
  { rewrite expectation_is_mean. apply (mean_ext (independent P K)). intro ps.
    exact (mean_const (uniform_below K K_positive) (F f past (inner η δ (F f past) y ps))). }
  unfold mean_descent. rewrite chosen, last. fold y.
  eapply Rle_trans; [apply Rmult_le_compat_l; [positive | apply inner_steps] |]. right. field. positive.
Qed.

(** The next loss moves the gradient by at most 2 L0/w. *)
Lemma next_loss past z : ‖∇ (F f past) z‖² <= 2 * ‖∇ (F_before f past) z‖² + 2 * (2 * L0 / w) ^ 2.
Proof.
  generalize (square_le_of_norm _ _ (gradient_drift f past z)).
  generalize (square_nonnegative (∇ (F f past) z ⊖ 2 ⊙ ∇ (F_before f past) z)). expand. lra.
Qed.

Lemma next_round t :
  expectation round_law (S t) (λ past, ‖∇ (F f past) (x past)‖²)
  <= 2 * expectation round_law t after_round + 2 * (2 * L0 / w) ^ 2.
Proof.
  cbn [expectation]. rewrite !expectation_is_mean.
  assert (is_bounded after_round) by apply bounded_mean, bounded_slope.
  apply (has_mean_le (independent round_law t) (λ past, round_law (λ ω, ‖∇ (F f (ω :: past)) (x (ω :: past))‖²))
                                               (λ past, 2 * after_round past + 2 * (2 * L0 / w) ^ 2));
    [apply has_its_mean, integrable_bounded, bounded_mean, bounded_slope | linearity | intro past].
  apply (has_mean_le round_law (λ ω, ‖∇ (F f (ω :: past)) (x (ω :: past))‖²)
                               (λ ω, 2 * ‖∇ (F f past) (x (ω :: past))‖² + 2 * (2 * L0 / w) ^ 2));
    [unfold after_round; linearity .. | intro ω].
  apply (next_loss (ω :: past)).
Qed.

Lemma all_rounds (T : nat) : expected_regret round_law f x T <= T * theorem_4_bound η δ K σ.
Proof.
  set (a := 2 / (η * K) * (2 * M / w) + excess). assert (0 <= a) by (unfold a, excess; positive).
  replace (theorem_4_bound η δ K σ) with (2 * a + 2 * (2 * L0 / w) ^ 2)
    by (unfold theorem_4_bound, a, excess; field; positive).
  rewrite expected_regret_as_sum. destruct T as [| n]; [simpl; lra |]. rewrite sum_first, S_INR.
  pose proof (sum_le n _ _ (λ t _, next_round t)) as later. rewrite sum_add, sum_scale, sum_const in later.
  assert (sum n (λ t, expectation round_law t after_round) <= n * a).
  { apply (cost_by_descent round_law f _ (inner_start f x1 η δ));
      [apply bounded_mean, bounded_slope | positive | apply one_round]. }
  (* Round 1 follows F_0 = 0. *)
  pose proof (next_loss [] (x [])) as first. cbn [F_before gradient] in first. rewrite dot_origin_l in first.
  change (expectation round_law 0 ?X) with (X []). cbv beta. lra.
Qed.

End Loop.

Theorem theorem_4 : Statements.theorem_4.
Proof.
  intros setting U σ N f x1 η δ K T Hη Hδ short HK. rewrite (loop_draws_is_mean U N K HK). now apply all_rounds.
Qed.
