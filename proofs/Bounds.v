(** Our explicit bounds. A bound on regret is per round. This file holds no proof.

    The simulations test the same formulas, in paper/theory/. A test has Coq confirm that the two agree. *)

From LocalRegret Require Export Definitions.

Section Bounds.
Context {setting : Setting}.

(** * Upper bounds with gradients *)

Definition theorem_2_bound (η σ : R) : R := (4 * M / (η * w) + L1 * η * σ ^ 2) / (2 - L1 * η).

(** With exact gradients and the step h/L1, OGD's bound tends to [ogd_constant h] M L1/w as w grows. *)
Definition ogd_constant (h : R) : R := 8 / (4 * h - h ^ 2 * Rmax 1 h).
Definition sharp_ogd_bound (η : R) : R :=
  let C := ogd_constant (L1 * η) in
  let lag := C * L1 * η * L0 / (4 * w) in
  (lag + sqrt (lag ^ 2 + C * M * L1 / w)) ^ 2.

Definition double_loop_bound (τ : R) : R := ((τ + 2 * L0) / w) ^ 2.

(** * Second moments of the estimates *)

(** This bounds E‖g‖², if ‖∇F_t‖ = slope and (value - baseline)/δ is within r of ⟨∇F_t, u⟩. *)
Definition second_moment (δ slope r : R) : R :=
  d * slope ^ 2 + 2 * d * slope * Rmin (L1 * δ) (sqrt d * r) + (d * r) ^ 2.
Definition lemma_1_bound (δ slope : R) : R := second_moment δ slope (L1 * δ / 2 + 2 * M / (w * δ)).
Definition lemma_2_bound (δ slope : R) : R := second_moment δ slope (L1 * δ / 2).

(** Lemma 3 reads ‖g_t‖ ≤ gain ‖g_(t-1)‖ + offset. *)
Definition residual_gain (η δ : R) : R := d * η * L0 / δ.
Definition residual_offset (δ : R) : R := 2 * d * (M / (w * δ) + L0).
Definition lemma_3_bound (η δ σ : R) : R :=
  (d * (2 * M / (w * δ) + sqrt 2 * (L0 + σ / δ)) / (1 - residual_gain η δ)) ^ 2.

(** * Upper bounds with values *)

Definition theorem_3_bound (η δ σ : R) : R :=
  let q := L1 * η * d in
  8 * M / (η * w) + q * d * ((L1 * δ / 2 + 2 * M / (w * δ)) ^ 2 + 2 * (σ / δ) ^ 2)
  + (1 - q) / 2 * ((L1 * δ) ^ 2 + (L1 * δ + 2 * L0 / w) ^ 2).

Definition theorem_4_bound (η δ : R) (K : nat) (σ : R) : R :=
  let q := L1 * η * d in
  8 * M / (η * w * K) + 2 * (1 - q + q * d / 4) * (L1 * δ) ^ 2 + 8 * (L0 / w) ^ 2 + 4 * q * d * (σ / δ) ^ 2.

Definition theorem_5_bound (η δ σ : R) : R :=
  4 * M / (η * w) + (L1 * δ) ^ 2 + L1 * η * (d / δ) ^ 2 * (M ^ 2 + σ ^ 2).

Definition theorem_6_bound (η δ σ : R) : R :=
  4 * M / (η * w) + (L1 * δ) ^ 2 + L1 * η * lemma_3_bound η δ σ.

(** Residual OGD, with ‖∇F_t(x_t)‖ in the place of L0 in the estimate's second moment. *)
Definition slope_feedback (η δ : R) : R := 8 * L1 * η * d / (1 - residual_gain η δ) ^ 2.
Definition residual_by_slope_bound (η δ : R) : R :=
  let γ := slope_feedback η δ in
  (4 * M / (η * w) + (L1 * δ) ^ 2 + γ * d * (L1 * δ + 2 * M / (w * δ)) ^ 2 / 4) / (1 - γ).

(** The tuning for noisy values starts from the paper's η0 and δ0. It has n = w, or n = wK for LoopOGD. *)
Definition noisy_radius (δ0 n σ : R) : R :=
  Rmax δ0 (Rmin (sqrt σ) ((d * σ * sqrt (M / n)) ^^ (1 / 3)) / sqrt L1).
Definition noisy_step (η0 δ n σ : R) : R := Rmin η0 (δ * sqrt (M / L1) / (d * σ * sqrt n)).

(** * Lower bounds *)

Definition staircase_bound : R := Rmin (L0 ^ 2) (2 * M * L1 / w).
Definition moving_pit_bound (T : nat) : R := Rmin (L0 ^ 2) (2 * M * L1) / 50 * ((T / w)%nat - 1) / T.

(** For sine chains of n coordinates, with exact gradients. With noisy gradients, each bound is half as large. *)
Definition fixed_chain_bound (n T : nat) : R := 2 * M * L1 / (189 * n) * (T - w + 1) / T.
Definition restarted_chain_bound (n T : nat) : R := 2 * M * L1 / (189 * n) * (w / 3) * (T / w)%nat / T.

(** M L1, or less if L0 is so small that the sine chain must use a smaller M. *)
Definition chain_scale : R := Rmin (M * L1) (14 * L0 ^ 2 / 9).

End Bounds.
