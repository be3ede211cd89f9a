(** The losses of the moving pit, as in docs/beyond.md.

    The line is cut into segments, which the integers number. Loss j has a pit in the segments 3k + j, and the slope s
    in all others. *)

From LocalRegret Require Export LineGame Tents.

Section Pits.
Context {setting : Setting} (s : R) (rising : 0 < s).

(** * Segments *)

Definition segment_length : R := 12 * s / L1.
Definition segment_centre (n : Z) : R := IZR n * segment_length.

(** How far x lies to the right of the centre of segment n, times L1. *)
Lemma segment_offset n x : L1 * (x - segment_centre n) = L1 * x - 12 * s * IZR n.
Proof. unfold segment_centre, segment_length. field. positive. Qed.

(** The points that are within half a period of the centre of segment n. *)
Definition in_period (n : Z) (x : R) : Prop := - 18 * s <= L1 * (x - segment_centre n) <= 18 * s.

Definition nearest_pit (j : Z) (x : R) : Z := up ((L1 * x / (12 * s) - IZR j) / 3 - 1 / 2).

Lemma nearest_pit_in_period j x : in_period (3 * nearest_pit j x + j) x.
Proof.
  unfold in_period, nearest_pit. rewrite segment_offset, plus_IZR, mult_IZR. set (u := L1 * x / (12 * s)).
  replace (L1 * x) with (12 * s * u) by (unfold u; field; positive).
  generalize (archimed ((u - IZR j) / 3 - 1 / 2)). nra.
Qed.

Lemma centres_apart (n m gap : Z) x : (gap <= Z.abs (n - m))%Z →
  12 * s * IZR gap <= L1 * Rabs (x - segment_centre n) + L1 * Rabs (x - segment_centre m).
Proof.
  intros apart%IZR_le. rewrite abs_IZR, minus_IZR in apart.
  rewrite <- (Rabs_pos_eq L1), <- !Rabs_mult, !segment_offset by positive. split_Rabs; nra.
Qed.

(** * Slopes *)

Definition pit (n : Z) : R → R := tent (6 * s) (segment_centre n).
Definition pit_depth (j : Z) (x : R) : R := pit (3 * nearest_pit j x + j) x.
Definition pit_slope (j : Z) (x : R) : R := s - pit_depth j x.

Lemma pit_between n x : 0 <= pit n x <= 6 * s.
Proof. apply tent_between. lra. Qed.

(** Each pit fills one segment, so no point lies in two. *)
Lemma pits_disjoint n m x : n ≠ m → pit n x = 0 ∨ pit m x = 0.
Proof.
  intros distinct. pose proof (centres_apart n m 1 x ltac:(lia)).
  destruct (Rle_or_lt (6 * s) (L1 * Rabs (x - segment_centre n))); [left | right]; apply tent_outside; lra.
Qed.

Lemma slopes_disjoint i j x : (i < j < i + 3)%Z → pit_slope i x = s ∨ pit_slope j x = s.
Proof.
  intros distinct. unfold pit_slope, pit_depth.
  destruct (pits_disjoint (3 * nearest_pit i x + i) (3 * nearest_pit j x + j) x); [lia | lra | lra].
Qed.

Lemma pit_alone j k k' x : in_period (3 * k + j) x → k' ≠ k → pit (3 * k' + j) x = 0.
Proof.
  intros near distinct. apply tent_outside. pose proof (centres_apart (3 * k + j) (3 * k' + j) 3 x ltac:(lia)).
  enough (L1 * Rabs (x - segment_centre (3 * k + j)) <= 18 * s) by lra.
  rewrite <- (Rabs_pos_eq L1), <- Rabs_mult by positive. apply abs_between. unfold in_period in near. lra.
Qed.

Lemma pit_depth_above j k x : pit (3 * k + j) x <= pit_depth j x.
Proof.
  destruct (Z.eq_dec k (nearest_pit j x)) as [-> | distinct]; [apply Rle_refl |].
  rewrite (pit_alone j _ k x (nearest_pit_in_period j x) distinct). apply pit_between.
Qed.

Lemma pit_depth_in_period j k x : in_period (3 * k + j) x → pit_depth j x = pit (3 * k + j) x.
Proof.
  intros near. unfold pit_depth. destruct (Z.eq_dec (nearest_pit j x) k) as [-> | distinct]; [reflexivity |].
  rewrite (pit_alone j k _ x near distinct), (pit_alone j _ k x (nearest_pit_in_period j x)); auto.
Qed.

Lemma pit_slope_lipschitz j : is_lipschitz L1 (pit_slope j).
Proof.
  intros x y. rewrite Rabs_minus_sym.
  replace (pit_slope j y - pit_slope j x) with (pit_depth j x - pit_depth j y) by (unfold pit_slope; ring).
  apply (highest_tent_lipschitz (6 * s)). intro z. eexists. split; [reflexivity | apply pit_depth_above].
Qed.

(** * Values *)

(** L1 times the rise of the loss from the centre of a pit, at the offset v. *)
Definition pit_profile (v : R) : R := s * v - scaled_area (6 * s) v.

Lemma pit_profile_odd v : pit_profile (- v) = - pit_profile v.
Proof. unfold pit_profile. rewrite scaled_area_odd by lra. ring. Qed.

(** The slope has mean 0 over a period. *)
Lemma pit_profile_end : pit_profile (18 * s) = 0.
Proof. unfold pit_profile. rewrite scaled_area_outside; lra. Qed.

(** The loss is least at the offset 5s, where its slope is 0. *)
Lemma pit_profile_at_most v : - 18 * s <= v <= 18 * s → Rabs (pit_profile v) <= 25 * s ^ 2 / 2.
Proof.
  assert (right_half : ∀ u, 0 <= u <= 18 * s → Rabs (pit_profile u) <= 25 * s ^ 2 / 2).
  { intros u Hu. apply abs_between. unfold pit_profile.
    destruct (Rle_or_lt u (6 * s)); [rewrite scaled_area_inside | rewrite scaled_area_outside]; try lra.
    - generalize (pow2_ge_0 (u - 5 * s)). nra.
    - nra. }
  intros Hv. destruct (Rle_or_lt 0 v); [| rewrite <- Rabs_Ropp, <- pit_profile_odd]; apply right_half; lra.
Qed.

Section Values.
Context (j : Z) (G : R → R) (HG : is_antiderivative G (pit_slope j)).

Lemma value_in_period k x : let c := segment_centre (3 * k + j) in
  in_period (3 * k + j) x → G x = G c + pit_profile (L1 * (x - c)) / L1.
Proof.
  intros c near. pose proof (tent_antiderivative (6 * s) ltac:(lra) c) as area%(antiderivative_scale (-1)).
  assert (rise : G x - G c = s * x + 0 + -1 * tent_area (6 * s) c x - (s * c + 0 + -1 * tent_area (6 * s) c c)).
  { apply (rise_eq _ _ _ _ c x HG (antiderivative_add _ _ _ _ (antiderivative_affine s 0) area)).
    intros z between. unfold pit_slope. rewrite (pit_depth_in_period j k); [unfold pit; fold c; ring |].
    unfold in_period in *. fold c in near |- *. pose proof L1_positive. destruct between; nra. }
  unfold tent_area in rise. rewrite scaled_area_inside with (v := L1 * (c - c)) in rise by lra.
  replace (G x) with (G c + (G x - G c)) by ring. rewrite rise. unfold pit_profile. field. positive.
Qed.

(** Two neighbouring pits are level with the point halfway between them. *)
Lemma next_pit_level k : G (segment_centre (3 * Z.succ k + j)) = G (segment_centre (3 * k + j)).
Proof.
  set (halfway := segment_centre (3 * k + j) + 18 * s / L1).
  assert (from_left : L1 * (halfway - segment_centre (3 * k + j)) = 18 * s) by (unfold halfway; field; positive).
  assert (from_right : L1 * (halfway - segment_centre (3 * Z.succ k + j)) = - (18 * s)).
  { revert from_left. rewrite !segment_offset, !plus_IZR, !mult_IZR, succ_IZR. lra. }
  generalize (value_in_period k halfway) (value_in_period (Z.succ k) halfway). unfold in_period. cbv zeta.
  rewrite from_left, from_right, pit_profile_odd, pit_profile_end. lra.
Qed.

Lemma pits_level k : G (segment_centre (3 * k + j)) = G (segment_centre j).
Proof.
  induction k as [| k IH | k IH] using Z.peano_ind; [reflexivity | now rewrite next_pit_level |].
  now rewrite <- next_pit_level, Z.succ_pred.
Qed.

Lemma pit_range x y : G x - G y <= 25 * s ^ 2 / L1.
Proof.
  pose proof (nearest_pit_in_period j x) as near_x. pose proof (nearest_pit_in_period j y) as near_y.
  rewrite (value_in_period _ x near_x), (value_in_period _ y near_y), !pits_level.
  generalize (pit_profile_at_most _ near_x) (pit_profile_at_most _ near_y). rewrite !abs_between.
  set (a := pit_profile (L1 * (x - _))). set (b := pit_profile (L1 * (y - _))). intros.
  apply Rle_trans with ((a - b) / L1); [lra | apply divide_le; [positive | lra]].
Qed.

End Values.

Lemma pit_slope_admissible j : 25 * s ^ 2 <= Rmin (L0 ^ 2) (2 * M * L1) → admissible_slope (pit_slope j).
Proof.
  intros small. split.
  - intro x. assert (Rabs (5 * s) <= L0) as gentle%abs_between.
    { apply abs_le_of_square; [positive | generalize (Rmin_l (L0 ^ 2) (2 * M * L1)); lra]. }
    apply abs_between. generalize (pit_between (3 * nearest_pit j x + j) x). unfold pit_slope, pit_depth. lra.
  - apply pit_slope_lipschitz.
  - intros G HG x y. apply (Rle_trans _ _ _ (pit_range j G HG x y)).
    replace (2 * M) with (2 * M * L1 / L1) by (field; positive).
    apply divide_le; [positive | apply (Rle_trans _ _ _ small), Rmin_r].
Qed.

End Pits.
