(** The rates of the four estimators with noisy values. Each theorem's terms are bounded by those of [tuned_terms]. *)

From LocalRegret Require Statements.
From LocalRegret Require Import NoisyTuning FractionalPowers Theorem3 Theorem4 Theorem5 Theorem6.

Theorem noisy_skip : Statements.noisy_skip.
Proof.
  intros setting U σ N f x1 T unit_M unit_L1 Hσ δ η. assert (0 < 1 / sqrt w) by positive.
  edestruct tuned_terms with (δ' := δ) (η' := η)
    as (? & wide & [Hη short] & ? & ? & radius & step & noise & curvature);
    try reflexivity; [assumption || positive .. |].
  clearbody η δ. rewrite unit_L1 in *.
  assert (q : η * d <= 1 / 3).
  { replace (1 / 3) with (1 / (3 * 1 * d) * d) by (field; positive). apply Rmult_le_compat_r; positive || assumption. }
  eapply Rle_trans; [apply theorem_3; [assumption .. | rewrite unit_L1; lra] |]. apply Rmult_le_compat_l; [positive |].
  assert (δ0_squared : (1 / sqrt w) ^ 2 = / w) by (with_root (INR w); field; positive).
  rewrite (Rpow_mult_distr d (1 / _)), δ0_squared in curvature. rewrite δ0_squared in radius.
  replace (/ (1 / (3 * 1 * d) * w)) with (3 * (d / w)) in step by (field; positive).
  replace (1 / (3 * 1 * d) * (d ^ 2 * / w)) with (d / w / 3) in curvature by (field; positive).
  assert (drift : η * d * (d / w * (/ w / δ ^ 2)) <= 1 / 3 * (d / w * 1)).
  { apply Rmult_le_compat; [positive .. | assumption |]. apply Rmult_le_compat_l; [positive |].
    replace 1 with (δ ^ 2 / δ ^ 2) by (field; lra). rewrite <- δ0_squared.
    apply divide_le; [positive | apply square_le; lra]. }
  assert (0 < / w <= d / w ∧ / w <= 1) as [].
  { assert (0 < / w) by positive. assert (w * / w = 1) by (field; positive). generalize d_at_least_1 w_at_least_1.
    nra. }
  assert (lag : L0 ^ 2 * (/ w) ^ 2 <= L0 ^ 2 * (d / w)) by (apply Rmult_le_compat_l; [positive | nra]).
  (* Split each square of a sum, and drop the factor 1 - q. *)
  enough (theorem_3_bound η δ σ <= 8 * / (η * w) + η * (d * δ) ^ 2 / 2 + 8 * (η * d * (d / w * (/ w / δ ^ 2)))
                                  + 2 * (η * (d * σ / δ) ^ 2) + 3 / 2 * δ ^ 2 + 4 * (L0 ^ 2 * (/ w) ^ 2)) by lra.
  apply (le_by_gap (η * (d * (δ / 2 - 2 / (w * δ))) ^ 2 + (δ - 2 * L0 / w) ^ 2 / 2
                    + η * d / 2 * (δ ^ 2 + (δ + 2 * L0 / w) ^ 2)));
    [unfold theorem_3_bound; rewrite unit_M, unit_L1; field |]; positive.
Qed.

Theorem noisy_loop : Statements.noisy_loop.
Proof.
  intros setting U σ N f x1 K T unit_M unit_L1 Hσ HK n δ η. assert (0 < 1 / (sqrt d * w)) by positive.
  assert (0 < n) by (unfold n; positive).
  edestruct tuned_terms with (δ' := δ) (η' := η)
    as (? & wide & [Hη short] & ? & ? & radius & step & noise & curvature);
    try reflexivity; [assumption || positive .. |].
  clearbody η δ. rewrite unit_L1 in *.
  assert (q : η * d <= 1 / 2).
  { replace (1 / 2) with (1 / (2 * 1 * d) * d) by (field; positive). apply Rmult_le_compat_r; positive || assumption. }
  eapply Rle_trans; [apply theorem_4; [assumption .. | rewrite unit_L1; lra | assumption] |].
  apply Rmult_le_compat_l; [positive |].
  assert (δ0_squared : (1 / (sqrt d * w)) ^ 2 = / d * / w ^ 2) by (with_root (INR d); field; positive).
  rewrite (Rpow_mult_distr d (1 / _)), δ0_squared in curvature. rewrite δ0_squared in radius.
  replace (/ (1 / (2 * 1 * d) * n)) with (2 * (d / n)) in step by (field; positive).
  replace (1 / (2 * 1 * d) * (d ^ 2 * (/ d * / w ^ 2))) with (/ w ^ 2 / 2) in curvature by (field; positive).
  assert (0 < / w ^ 2) by positive.
  assert (/ d * / w ^ 2 <= / 1 * / w ^ 2) by (apply Rmult_le_compat_r, Rinv_le_contravar, d_at_least_1; lra).
  enough (theorem_4_bound η δ K σ <= 8 * / (η * n) + 2 * δ ^ 2 + η * (d * δ) ^ 2 / 2 + 8 * L0 ^ 2 / w ^ 2
                                    + 4 * (η * (d * σ / δ) ^ 2)) by lra.
  apply (le_by_gap (2 * η * d * δ ^ 2)); [unfold theorem_4_bound, n; rewrite unit_M, unit_L1; field |]; positive.
Qed.

Theorem noisy_one_point : Statements.noisy_one_point.
Proof.
  intros setting U σ N f x1 T unit_M unit_L1 Hσ δ η. assert (0 < 1 / w ^^ (1 / 6)) by positive.
  edestruct tuned_terms with (δ' := δ) (η' := η)
    as (? & wide & [Hη short] & ? & ? & radius & step & noise & _);
    try reflexivity; [assumption || positive .. |].
  clearbody η δ. eapply Rle_trans; [now apply theorem_5 |]. apply Rmult_le_compat_l; [positive |].
  rewrite (power_of_root w (1 / 6) (2 / 3) 4) in short, step by (simpl; lra).
  rewrite (power_of_root w (1 / 6) (1 / 3) 2) by (simpl; lra).
  assert (whole : INR w = (w ^^ (1 / 6)) ^ 6) by (apply whole_from_root; [positive | simpl; lra]).
  set (r := w ^^ (1 / 6)) in *. assert (0 < r) by apply power_positive.
  replace (/ (1 / (d * r ^ 4) * w)) with (d / r ^ 2) in step by (rewrite whole; field; positive).
  assert (own_variance : η * (d / δ) ^ 2 <= d / r ^ 2).
  { replace (d / r ^ 2) with (1 / (d * r ^ 4) * (d / (1 / r)) ^ 2) by (field; positive).
    apply Rmult_le_compat; [positive .. | assumption |]. apply square_le. split; [positive |].
    apply Rmult_le_compat_l; [positive | now apply Rinv_le_contravar]. }
  assert ((1 / r) ^ 2 <= d / r ^ 2)
    by (pose proof d_at_least_1; apply (le_by_gap ((d - 1) / r ^ 2)); [field |]; positive).
  replace (theorem_5_bound η δ σ) with (4 * / (η * w) + δ ^ 2 + η * (d / δ) ^ 2 + η * (d * σ / δ) ^ 2); [lra |].
  unfold theorem_5_bound. rewrite unit_M, unit_L1. field. positive.
Qed.

(** With a gain of at most 1/3, split the square in Lemma 3. The radius is at least 1/w. *)
Lemma noisy_residual_moment `{Setting} η δ σ : M = 1 → 0 <= σ → 0 < δ → 1 <= w * δ → residual_gain η δ <= 1 / 3 →
  lemma_3_bound η δ σ <= 27 / 2 * ((2 + L0 ^ 2) * d ^ 2 + (d * σ / δ) ^ 2).
Proof.
  intros unit_M Hσ Hδ wide gain. unfold lemma_3_bound. rewrite unit_M.
  assert (drift : 2 * 1 / (w * δ) <= 2 * 1 / 1) by (apply Rmult_le_compat_l, Rinv_le_contravar; lra).
  apply Rle_trans with ((d * (2 + sqrt 2 * (L0 + σ / δ)) / (2 / 3)) ^ 2).
  - apply square_le. split; [positive |]. apply Rmult_le_compat; [positive .. | | apply Rinv_le_contravar; lra].
    apply Rmult_le_compat_l; [positive | lra].
  - set (b := sqrt 2 * L0). set (c := sqrt 2 * (σ / δ)).
    replace (27 / 2 * _) with (27 / 4 * d ^ 2 * (4 + b ^ 2 + c ^ 2))
      by (unfold b, c; rewrite !(Rpow_mult_distr (sqrt 2)), pow2_sqrt by lra; field; lra).
    apply (le_by_gap (9 / 4 * d ^ 2 * ((2 - b) ^ 2 + (b - c) ^ 2 + (2 - c) ^ 2))); [unfold b, c; field |]; positive.
Qed.

Theorem noisy_residual : Statements.noisy_residual.
Proof.
  intros setting U σ N f x1 T unit_M unit_L1 Hσ δ η. assert (0 < 1 / sqrt w) by positive.
  assert (Hδ : 0 < δ) by (apply Rlt_le_trans with (1 / sqrt w); [assumption | apply Rmax_l]).
  edestruct tuned_terms with (δ' := δ) (η' := η)
    as (? & wide & [Hη short] & ? & ? & radius & step & noise & _);
    try reflexivity; [assumption || positive .. |].
  assert (balanced : η <= δ / (d * σ * sqrt w)) by (unfold η, δ; rewrite step_is by assumption; apply Rmin_r).
  pose proof root_w_at_least_1.
  assert (narrow : δ <= 1 + sqrt σ).
  { assert (1 / sqrt w <= 1 / 1) by (apply Rmult_le_compat_l, Rinv_le_contravar; lra). pose proof (sqrt_pos σ).
    unfold δ. rewrite radius_is by (assumption || positive).
    apply Rmax_lub; [| eapply Rle_trans; [apply Rmin_l |]]; lra. }
  clearbody η δ.
  assert (gain : residual_gain η δ <= 1 / 3).
  { apply (le_by_gap (d * L0 / δ * (δ / (3 * L0 * d) - η))); [unfold residual_gain; field |]; positive. }
  eapply Rle_trans; [apply theorem_6; lra |]. apply Rmult_le_compat_l; [positive |].
  assert (long : sqrt w <= w * δ).
  { apply (le_by_gap (w * (δ - 1 / sqrt w))); [with_root (INR w); field |]; positive. }
  pose proof (noisy_residual_moment η δ σ unit_M (Rlt_le _ _ Hσ) Hδ ltac:(lra) gain) as moment.
  apply (Rmult_le_compat_l η) in moment; [| lra].
  assert (/ (δ / (3 * L0 * d) * w) <= 3 * L0 * d / sqrt w).
  { apply (le_by_gap (3 * L0 * d * (w * δ - sqrt w) / (sqrt w * w * δ))); [field |]; positive. }
  assert (own_variance : η * d ^ 2 <= (1 + sqrt σ) / σ * d / sqrt w).
  { apply (le_by_gap (d ^ 2 * (δ / (d * σ * sqrt w) - η) + d * (1 + sqrt σ - δ) / (σ * sqrt w))); [field |]; positive. }
  apply (Rmult_le_compat_l (2 + L0 ^ 2)) in own_variance; [| positive].
  assert (0 <= (2 + L0 ^ 2) * (η * d ^ 2)) by positive.
  replace ((1 / sqrt w) ^ 2) with (1 / w) in radius by (with_root (INR w); field; positive).
  unfold theorem_6_bound. rewrite unit_M, unit_L1. lra.
Qed.
