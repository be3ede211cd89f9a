(** Theorem 3: two rounds share a point, and the one step that leaves it descends the losses of both. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Estimates Regret.

Section Pairs.
Context {setting : Setting} (U : Sphere) {σ : R} (N : Noise σ) (f : Adversary probe) (x1 : vector) (η δ : R).
Hypotheses (η_positive : 0 < η) (δ_positive : 0 < δ) (short : L1 * η * d <= 1).

Let P := probe_law U N.
Let x := skip_ogd f x1 η δ.
Let slope past := ‖∇ (F f past) (x past)‖².
Let Φ draws := potential f draws (x draws).
Let bound := theorem_3_bound η δ σ.

Lemma stays ω past : Nat.Even (length past) → x (ω :: past) = x past.
Proof. intros even%Nat.even_spec. unfold x. cbn [skip_ogd length]. now rewrite Nat.odd_succ, even. Qed.

Lemma steps p ω past : Nat.Even (length past) →
  x (p :: ω :: past) = x past ⊖ η ⊙ estimate δ (F f (ω :: past)) (x past) (F f past (x past) + baseline_noise p) p.
Proof.
  intros even. rewrite <- (stays ω past even). unfold x at 1. cbn [skip_ogd length].
  now rewrite (Nat.odd_succ_succ (length past)), <- Nat.negb_even, (proj2 (Nat.even_spec _) even).
Qed.

(** Apply (B) to both losses. The estimate is centred on the newer one, so the older has a larger bias. *)
Lemma pair_of_rounds ω past : Nat.Even (length past) →
  slope past + slope (ω :: past) + 4 / η * P (λ p, Φ (p :: ω :: past)) <= 4 / η * Φ past + 2 * bound.
Proof.
  intros even. unfold slope, Φ. rewrite (stays ω past even), (mean_ext P _ _ (λ p, f_equal _ (steps p ω past even))).
  set (y := x past). set (old := F f past). set (new := F f (ω :: past)).
  set (g p := estimate δ new y (old y + baseline_noise p) p).
  assert (is_estimate : ∀ p, g p = estimate δ new y (old y + 1 * baseline_noise p) p) by (intro; now rewrite Rmult_1_l).
  pose proof (inequality_B U N new y δ (old y) 1 g (F_obeys f _) δ_positive is_estimate) as B.
  pose proof (value_drift f (ω :: past)) as drift.
  pose proof (B new η _ 0 (F_obeys f _) η_positive short
    (λ u, old_baseline_near new y δ _ _ u (F_obeys f _) δ_positive (drift y)) (Req_le _ _ (distance_zero _))) as newer.
  pose proof (B old η _ _ (F_obeys f _) η_positive short
    (λ u, new_probe_near new old y δ _ u (F_obeys f _) δ_positive (drift _)) (gradient_drift f (ω :: past) y)) as older.
  (* The two descents are paid for by two copies of the potential. *)
  eassert (paid : _ <= _).
  { eapply (has_mean_le P
      (λ p, old y - old (y ⊖ η ⊙ g p) + (new y - new (y ⊖ η ⊙ g p)) + 2 * potential f (p :: ω :: past) (y ⊖ η ⊙ g p))
      (λ _, 2 * potential f past y + 4 * (2 * M / w))); [unfold old, new; linearity .. | intro p].
    generalize (descent_by_potential f ω past y (y ⊖ η ⊙ g p)) (potential_step f p (ω :: past) (y ⊖ η ⊙ g p)).
    generalize (descent_by_potential f p (ω :: past) y (y ⊖ η ⊙ g p)) (potential_step f ω past y). unfold old, new.
    lra. }
  apply (Rmult_le_compat_l (2 / η)) in paid; [| positive]. fold old new in paid. fold P in newer, older.
  unfold bound, theorem_3_bound. replace (8 * M / (η * w)) with (4 / η * (2 * M / w)) by (field; positive).
  replace (2 * M / (w * δ)) with (2 * M / w / δ) by (field; positive). unfold g in *. lra.
Qed.

(** A last odd round is paid for by a gradient step that is never taken. *)
Lemma last_round past : slope past <= 4 / η * Φ past + bound.
Proof.
  unfold slope, Φ. set (y := x past). set (p := ∇ (F f past) y).
  pose proof (descent _ (F_obeys f past) y η p) as step. fold p in step.
  set (ω := {| heading := axis 0 d_positive; probe_noise := 0; baseline_noise := 0 |}).
  pose proof (descent_by_potential f ω past y (y ⊖ η ⊙ p)).
  pose proof (potential_nonnegative f (ω :: past) (y ⊖ η ⊙ p)).
  assert (L1 * η <= 1) by (generalize d_at_least_1 L1_positive; nra).
  assert (0 <= (1 - L1 * η) * (η * ‖p‖²) ∧ 0 <= η * ‖p‖²) by positive.
  apply Rle_trans with (4 / η * (potential f past y + 2 * M / w)).
  - replace (‖p‖²) with (4 / η * (η * ‖p‖² / 4)) by (field; lra). apply Rmult_le_compat_l; [positive | lra].
  - unfold bound, theorem_3_bound. rewrite Rmult_plus_distr_l, Rplus_assoc. apply Rplus_le_compat_l.
    replace (4 / η * (2 * M / w)) with (8 * M / (η * w) + 0) by (field; positive). apply Rplus_le_compat_l. positive.
Qed.

Let bounded_parts : is_bounded slope ∧ is_bounded Φ.
Proof. unfold slope, Φ. auto with is_bounded. Qed.

Lemma whole_pairs j :
  sum (2 * j) (λ t, expectation P t slope) + 4 / η * expectation P (2 * j) Φ <= (2 * j)%nat * bound.
Proof.
  induction j as [| j IH]; [unfold Φ; simpl; rewrite potential_start; lra |].
  replace (2 * S j)%nat with (S (S (2 * j))) by lia. rewrite !S_INR. cbn [sum expectation].
  set (next past := P (λ ω, slope (ω :: past))). set (after ω past := P (λ p, Φ (p :: ω :: past))).
  assert (is_bounded (λ s : list probe * probe, after (snd s) (fst s))) as [B HB]
    by apply bounded_mean, bounded_potential.
  assert (is_bounded next) by apply bounded_mean, bounded_slope.
  assert (is_bounded (λ past, P (λ ω, after ω past))) by (apply bounded_mean; now exists B).
  destruct bounded_parts.
  eassert (pair : _ <= _).
  { eapply (independent_le P (2 * j) (λ past, slope past + next past + 4 / η * P (λ ω, after ω past))
                                     (λ past, 4 / η * Φ past + 2 * bound)); [linearity .. | intros past even].
    assert (is_bounded (λ ω, after ω past)) by (exists B; intro ω; apply (HB (past, ω))).
    assert (is_bounded (λ ω, slope (ω :: past))) by apply bounded_slope.
    apply (has_mean_le P (λ ω, slope past + slope (ω :: past) + 4 / η * after ω past)
      (λ _, 4 / η * Φ past + 2 * bound));
      [unfold next; linearity .. | intro ω].
    apply pair_of_rounds. now exists j. }
  rewrite <- !expectation_is_mean in pair. unfold next, after, slope, Φ in *. lra.
Qed.

Lemma all_rounds (T : nat) : sum T (λ t, expectation P t slope) <= T * bound.
Proof.
  destruct bounded_parts, (Nat.Even_or_Odd T) as [[j ->] | [j ->]]; pose proof (whole_pairs j).
  - enough (0 <= 4 / η * expectation P (2 * j) Φ) by lra. apply Rmult_le_pos; [positive |].
    rewrite expectation_is_mean.
    apply mean_nonnegative; [now apply integrable_bounded | intro; apply potential_nonnegative].
  - rewrite Nat.add_1_r, S_INR. cbn [sum].
    enough (expectation P (2 * j) slope <= 4 / η * expectation P (2 * j) Φ + bound) by lra.
    rewrite !expectation_is_mean.
    apply (has_mean_le (independent P (2 * j)) slope (λ past, 4 / η * Φ past + bound));
      [linearity .. | apply last_round].
Qed.

End Pairs.

Theorem theorem_3 : Statements.theorem_3.
Proof.
  intros setting U σ N f x1 η δ T Hη Hδ short.
  rewrite (expected_regret_as_sum (probe_law U N)). now apply all_rounds.
Qed.
