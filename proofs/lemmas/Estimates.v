(** The mean and the second moment of an estimate, and one zeroth-order step: (A) and (B) of docs/bounds.md. *)

From LocalRegret Require Export Probes.

Section Estimates.
Context {setting : Setting} (U : Sphere) {σ : R} (N : Noise σ).

(** An estimate of the gradient of H at x. Its baseline is c, plus k times the noise on the baseline. *)
Variables (H : loss) (x : vector) (δ c k : R) (g : probe → vector).
Hypothesis obeys : assumption_1 H.
Hypothesis δ_positive : 0 < δ.
Hypothesis g_estimates : ∀ p, g p = estimate δ H x (c + k * baseline_noise p) p.

Let P := probe_law U N.

(** Without noise, the estimate is d times this quotient, times u. *)
Definition quotient (u : direction) : R := / δ * (H (x ⊕ δ ⊙ u) - c).

Let bounded_quotient : is_bounded quotient.
Proof. unfold quotient. auto with is_bounded. Qed.

Lemma estimate_split p : g p = (d * quotient (heading p) + d / δ * net_noise k p) ⊙ heading p.
Proof. rewrite g_estimates. unfold estimate, observed, quotient, net_noise. f_equal. lra. Qed.

(** The baseline drops out of the mean, since u has mean 0. *)
Lemma quotient_mean a : has_mean U (λ u, d * quotient u * ⟨a, u⟩) (⟨a, ∇ H x⟩ + bias U H x δ a).
Proof.
  pose proof (sphere_centred U a).
  assert (has_mean U (λ u, d / δ * H (x ⊕ δ ⊙ u) * ⟨a, u⟩) (U (λ u, d / δ * H (x ⊕ δ ⊙ u) * ⟨a, u⟩))) by linearity.
  eapply (has_mean_as U (λ u, d / δ * H (x ⊕ δ ⊙ u) * ⟨a, u⟩ - d / δ * c * ⟨a, u⟩)); [linearity | |];
    intros; unfold quotient, bias; lra.
Qed.

Lemma estimate_mean a : has_mean P (λ p, ⟨a, g p⟩) (⟨a, ∇ H x⟩ + bias U H x δ a).
Proof.
  pose proof (heading_has_mean U N _ _ (quotient_mean a)) as signal.
  assert (noise : has_mean P (λ p, d / δ * ⟨a, heading p⟩ * net_noise k p) 0).
  { apply (net_noise_uncorrelated U N k (λ u, d / δ * ⟨a, u⟩)). auto with is_bounded. }
  apply (has_mean_as _ _ _ _ _ (has_mean_add _ _ _ _ _ signal noise)); [| ring].
  intro p. rewrite estimate_split, dot_scale_r. ring.
Qed.

Lemma estimate_square :
  has_mean P (λ p, ‖g p‖²) (U (λ u, (d * quotient u) ^ 2) + (d / δ) ^ 2 * ((1 + k ^ 2) * N (λ ξ, ξ ^ 2))).
Proof.
  assert (signal : has_mean P (λ p, (d * quotient (heading p)) ^ 2) (U (λ u, (d * quotient u) ^ 2))).
  { apply (heading_has_mean U N (λ u, (d * quotient u) ^ 2)). linearity. }
  assert (mixed : has_mean P (λ p, 2 * (d / δ) * (d * quotient (heading p)) * net_noise k p) 0).
  { apply (net_noise_uncorrelated U N k (λ u, 2 * (d / δ) * (d * quotient u))). auto with is_bounded. }
  pose proof (has_mean_scale _ ((d / δ) ^ 2) _ _ (net_noise_square U N k)) as noise.
  apply (has_mean_as _ _ _ _ _ (has_mean_add _ _ _ _ _ (has_mean_add _ _ _ _ _ signal mixed) noise)); [| ring].
  intro p. rewrite estimate_split. expand. ring.
Qed.

(** A step along the estimate, on any loss H' with the three constants. *)
Lemma mean_step H' η V : assumption_1 H' → P (λ p, ‖g p‖²) <= V →
  η * (⟨∇ H' x, ∇ H x⟩ + bias U H x δ (∇ H' x)) <= H' x - P (λ p, H' (x ⊖ η ⊙ g p)) + L1 * η ^ 2 / 2 * V.
Proof.
  intros obeys' HV. pose proof (estimate_mean (∇ H' x)). pose proof (has_its_mean P _ (proj1 estimate_square)).
  eassert (step : _ <= _).
  { eapply (has_mean_le P (λ p, H' (x ⊖ η ⊙ g p)) (λ p, H' x - η * ⟨∇ H' x, g p⟩ + L1 * η ^ 2 / 2 * ‖g p‖²));
      [linearity .. |]. intro. now apply descent. }
  assert (0 <= L1 * η ^ 2 / 2) by positive. nra.
Qed.

(** The step of Theorems 5 and 6, which use only the bias and the second moment. *)
Lemma biased_step η : 0 < η →
  ‖∇ H x‖² <= 2 / η * (H x - P (λ p, H (x ⊖ η ⊙ g p))) + (L1 * δ) ^ 2 + L1 * η * P (λ p, ‖g p‖²).
Proof.
  intros Hη. pose proof (mean_step H η _ obeys (Rle_refl _)) as step.
  pose proof (bias_at_most U H x δ (∇ H x) obeys δ_positive) as small. apply abs_between in small.
  pose proof (pow2_ge_0 (‖∇ H x‖ - L1 * δ)). pose proof (norm_squared (∇ H x)).
  apply Rmult_le_reg_l with η; [assumption |].
  rewrite !Rmult_plus_distr_l, <- (Rmult_assoc η (2 / η)). replace (η * (2 / η)) with 2 by (field; lra).
  assert (0 <= η * (‖∇ H x‖² + (L1 * δ) ^ 2 + 2 * bias U H x δ (∇ H x))) by (apply Rmult_le_pos; lra). lra.
Qed.

(** * A quotient that is within r of a linear function ⟨a, u⟩ *)

Section Linear.
Variables (a : vector) (r : R).
Hypothesis near : ∀ u, Rabs (quotient u - ⟨a, u⟩) <= r.

(** ⟨a, e⟩, where e is the mean of the estimate less a. *)
Let excess := ⟨a, ∇ H x⟩ + bias U H x δ a - ‖a‖².

Lemma remainder_square : mean_at_most U (λ u, (quotient u - ⟨a, u⟩) ^ 2) (r ^ 2).
Proof.
  apply (mean_at_most_by U _ _ _ _ (has_mean_const U (r ^ 2))); [| lra].
  intro u. split; [positive | apply square_le_of_abs, near].
Qed.

Lemma identity_A : U (λ u, (d * quotient u) ^ 2) <= d * ‖a‖² + 2 * d * excess + (d * r) ^ 2.
Proof.
  pose proof (quotient_mean a). pose proof (sphere_isotropic U a a).
  eapply Rle_trans.
  - eapply (has_mean_le U _ (λ u, 2 * d * (d * quotient u * ⟨a, u⟩) - d ^ 2 * (⟨a, u⟩ * ⟨a, u⟩) + (d * r) ^ 2));
      [apply has_its_mean, integrable_bounded; auto with is_bounded | linearity |].
    intro u. pose proof (square_le_of_abs _ _ (near u)). pose proof (pow2_ge_0 d). nra.
  - right. unfold excess. field. positive.
Qed.

Lemma excess_by_cauchy_schwarz : excess <= ‖a‖ * (sqrt d * r).
Proof.
  assert (0 <= r) by (eapply Rle_trans; [apply Rabs_pos | apply (near (axis 0 d_positive))]).
  pose proof (quotient_mean a). pose proof (sphere_isotropic U a a).
  assert (has_mean U (λ u, d * ⟨a, u⟩ * (quotient u - ⟨a, u⟩)) excess) as [_ <-].
  { eapply (has_mean_as U (λ u, d * quotient u * ⟨a, u⟩ - d * (⟨a, u⟩ * ⟨a, u⟩))); [linearity | intro; ring |].
    unfold excess. field. positive. }
  rewrite <- Rmult_assoc. eapply Rle_trans; [apply Rle_abs |].
  apply (mean_cauchy_schwarz U (λ u, d * ⟨a, u⟩)); [positive .. | | apply remainder_square].
  eapply (mean_at_most_by U (λ u, d ^ 2 * (⟨a, u⟩ * ⟨a, u⟩))); [linearity | intro; split; [positive | lra] |].
  rewrite Rpow_mult_distr, norm_squared, pow2_sqrt by positive. right. field. positive.
Qed.

End Linear.

(** The second moment without noise, as Lemmas 1 and 2 need it. *)
Lemma second_moment_at_most r : (∀ u, Rabs (quotient u - ⟨∇ H x, u⟩) <= r) →
  U (λ u, (d * quotient u) ^ 2) <= second_moment δ (‖∇ H x‖) r.
Proof.
  intros near. eapply Rle_trans; [apply (identity_A _ _ near) |]. unfold second_moment. rewrite norm_squared.
  pose proof (excess_by_cauchy_schwarz _ _ near).
  pose proof (bias_at_most U H x δ (∇ H x) obeys δ_positive) as small. apply abs_between in small.
  pose proof d_at_least_1. apply Rmin_case; nra.
Qed.

(** (B), for a loss H' whose gradient is within [lag] of the one that is estimated. *)
Lemma inequality_B H' η r lag : assumption_1 H' → 0 < η → L1 * η * d <= 1 →
  (∀ u, Rabs (quotient u - ⟨∇ H' x, u⟩) <= r) → ‖∇ H x ⊖ ∇ H' x‖ <= lag →
  ‖∇ H' x‖² <= 2 / η * (H' x - P (λ p, H' (x ⊖ η ⊙ g p)))
    + ((1 - L1 * η * d) * (L1 * δ + lag) ^ 2 + L1 * η * d * d * (r ^ 2 + (1 + k ^ 2) * (σ / δ) ^ 2)).
Proof.
  intros obeys' Hη Hq near close. set (a := ∇ H' x) in *.
  set (excess := ⟨a, ∇ H x⟩ + bias U H x δ a - ‖a‖²).
  assert (moment : P (λ p, ‖g p‖²) <= d * ‖a‖² + 2 * d * excess + (d * r) ^ 2 + (d / δ) ^ 2 * ((1 + k ^ 2) * σ ^ 2)).
  { rewrite (proj2 estimate_square). apply Rplus_le_compat; [now apply identity_A |].
    do 2 (apply Rmult_le_compat_l; [positive |]). apply noise_variance. }
  assert (small : 0 <= ‖a‖² + (L1 * δ + lag) ^ 2 + 2 * excess).
  { generalize (bias_at_most U H x δ a obeys δ_positive) (dot_at_most a _ _ _ (Rle_refl _) close).
    generalize (pow2_ge_0 (‖a‖ - (L1 * δ + lag))) (norm_squared a). rewrite !abs_between, dot_subtract_r. unfold excess.
    lra. }
  pose proof (mean_step H' η _ obeys' moment) as step. fold a in step.
  match type of step with ?gain <= ?room =>
    apply (le_by_gap (2 / η * (room - gain) + (1 - L1 * η * d) * (‖a‖² + (L1 * δ + lag) ^ 2 + 2 * excess))) end.
  - unfold excess. field. positive.
  - positive.
Qed.

End Estimates.

(** Taylor's theorem puts a quotient within L1 δ/2 of linear, and a baseline that is off by [gap] adds gap/δ. *)
Lemma quotient_near {setting : Setting} (H H' : loss) x δ c gap (u : direction) : assumption_1 H' → 0 < δ →
  Rabs (H (x ⊕ δ ⊙ u) - H' (x ⊕ δ ⊙ u) + H' x - c) <= gap →
  Rabs (quotient H x δ c u - ⟨∇ H' x, u⟩) <= L1 * δ / 2 + gap / δ.
Proof.
  intros obeys Hδ off. generalize (taylor H' obeys x (δ ⊙ u)). expand. intro curved.
  apply Rmult_le_reg_r with (Rabs δ); [rewrite Rabs_pos_eq; lra |]. rewrite <- Rabs_mult, (Rabs_pos_eq δ) by lra.
  replace ((quotient H x δ c u - ⟨∇ H' x, u⟩) * δ) with (H (x ⊕ δ ⊙ u) - c - δ * ⟨∇ H' x, u⟩)
    by (unfold quotient; field; lra).
  replace ((L1 * δ / 2 + gap / δ) * δ) with (L1 * δ ^ 2 / 2 + gap) by (field; lra).
  rewrite abs_between in *. lra.
Qed.

Section Baselines.
Context {setting : Setting}.

Lemma old_baseline_near (H : loss) x δ c gap (u : direction) : assumption_1 H → 0 < δ → Rabs (H x - c) <= gap →
  Rabs (quotient H x δ c u - ⟨∇ H x, u⟩) <= L1 * δ / 2 + gap / δ.
Proof. intros. apply quotient_near; [assumption .. |]. rewrite abs_between in *. lra. Qed.

Lemma new_probe_near (H H' : loss) x δ gap (u : direction) : assumption_1 H' → 0 < δ →
  Rabs (H (x ⊕ δ ⊙ u) - H' (x ⊕ δ ⊙ u)) <= gap → Rabs (quotient H x δ (H' x) u - ⟨∇ H' x, u⟩) <= L1 * δ / 2 + gap / δ.
Proof. intros. apply quotient_near; [assumption .. |]. rewrite abs_between in *. lra. Qed.

Lemma own_quotient_near (H : loss) x δ (u : direction) : assumption_1 H → 0 < δ →
  Rabs (quotient H x δ (H x) u - ⟨∇ H x, u⟩) <= L1 * δ / 2.
Proof. intros. eapply Rle_trans; [apply (old_baseline_near H x δ _ 0); auto; apply abs_between |]; lra. Qed.

Lemma exact_second_moment (U : Sphere) H x δ c r : assumption_1 H → 0 < δ →
  (∀ u, Rabs (quotient H x δ c u - ⟨∇ H x, u⟩) <= r) →
  probes U exact (λ p, ‖estimate δ H x c p‖²) <= second_moment δ (‖∇ H x‖) r.
Proof.
  intros obeys Hδ near. eapply Rle_trans; [right | now apply (second_moment_at_most U H x δ c)].
  apply (mean_ext U). intro u. unfold exact, estimate, observed, quotient. cbn [heading probe_noise]. expand. field.
  lra.
Qed.

Lemma second_moment_as_square δ slope r : 0 <= slope → second_moment δ slope r <= (sqrt d * slope + d * r) ^ 2.
Proof.
  intro. pose proof (Rmin_r (L1 * δ) (sqrt d * r)).
  apply (le_by_gap (2 * d * slope * (sqrt d * r - Rmin (L1 * δ) (sqrt d * r)))); [| positive].
  unfold second_moment. with_root (INR d). ring.
Qed.

End Baselines.
