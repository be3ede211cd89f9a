(** The average over a largest packing of the sphere is almost unchanged by reflections.

    This is the classical construction of an invariant measure on a compact metric space. It usually matches two
    packings by Hall's marriage theorem. For a single function, it is enough to count the points above each level. *)

From Coq Require Import Classical.
From LocalRegret Require Export Symmetry.
From LocalRegret Require Import ListAverages.

(** The interval [-1, 1] can be cut into finitely many bins of any width. *)
Lemma bins_exist r : 0 < r → ∃ (bin : R → nat) (count : nat),
  (∀ x, Rabs x <= 1 → (bin x < count)%nat) ∧
  (∀ x y, Rabs x <= 1 → Rabs y <= 1 → bin x = bin y → Rabs (x - y) <= r).
Proof.
  intros Hr. set (bin x := Z.to_nat (up ((x + 1) / r))). destruct (nat_above (2 / r + 1)) as [count plenty].
  assert (edges : ∀ x, Rabs x <= 1 → x + 1 <= bin x * r <= x + 1 + r).
  { intros x range%abs_between. destruct (archimed ((x + 1) / r)) as [above below].
    assert (0 <= (x + 1) / r) by positive. assert ((x + 1) / r * r = x + 1) by (field; positive).
    unfold bin. rewrite INR_IZR_INZ, Z2Nat.id by (apply le_IZR; lra). nra. }
  exists bin, count. split.
  - intros x Hx. apply INR_lt. pose proof (edges x Hx). apply abs_between in Hx.
    assert (2 / r * r = 2) by (field; positive). nra.
  - intros x y Hx%edges Hy%edges same. rewrite same in Hx. apply abs_between. lra.
Qed.

Section Packings.
Context {setting : Setting}.
Implicit Types (u v : direction) (l : list direction).

(** * The sphere is totally bounded *)

(** The number of a cell has the bins of the first k coordinates as its digits. *)
Lemma cells_exist r k : 0 < r → (k <= d)%nat → ∃ (cell : direction → nat) (count : nat),
  (∀ u, (cell u < count)%nat) ∧ ∀ u v, cell u = cell v → ∀ j, (j < k)%nat → Rabs ((u ⊖ v) j) <= r.
Proof.
  intros Hr. destruct (bins_exist r Hr) as (bin & base & bin_below & bin_narrow). induction k as [| k IH]; intros Hk.
  - exists (λ _, 0%nat), 1%nat. split; intros; lia.
  - destruct IH as (cell & count & cell_below & cell_narrow); [lia |].
    assert (range : ∀ u, Rabs (coordinates u k) <= 1).
    { intro u. rewrite <- (norm_direction u). now apply coordinate_at_most. }
    exists (λ u, (base * cell u + bin (coordinates u k))%nat), (base * count)%nat. split.
    + intro u. generalize (cell_below u) (bin_below _ (range u)). nia.
    + intros u v [same_cell same_bin]%Nat.div_mod_unique j Hj; auto.
      destruct (Nat.eq_dec j k) as [-> | earlier]; [now apply bin_narrow | apply cell_narrow; [assumption | lia]].
Qed.

Lemma norm_le_by_coordinates x r : 0 <= r → (∀ j, (j < d)%nat → Rabs (x j) <= r) → ‖x‖ <= sqrt d * r.
Proof.
  intros Hr small. apply norm_le_of_square; [positive |]. rewrite Rpow_mult_distr, pow2_sqrt by positive.
  apply sum_at_most. intros j Hj%small%square_le_of_abs. lra.
Qed.

(** * Packings *)

Variable ε : R.
Hypothesis ε_positive : 0 < ε.

(** The points of a packing are more than ε apart. *)
Fixpoint packing l : Prop :=
  match l with [] => True | u :: rest => (∀ v, In v rest → ε < ‖u ⊖ v‖) ∧ packing rest end.
Definition largest_packing l : Prop := packing l ∧ ∀ l', packing l' → (length l' <= length l)%nat.

Lemma packing_filter test l : packing l → packing (filter test l).
Proof.
  induction l as [| u l IH]; simpl; [easy |]. intros [apart rest]. destruct (test u); [split |]; auto.
  intros v [member _]%filter_In. auto.
Qed.

Lemma packing_append l l' : packing l → packing l' → (∀ u v, In u l → In v l' → ε < ‖u ⊖ v‖) → packing (l ++ l').
Proof.
  induction l as [| u l IH]; simpl; [easy |]. intros [apart rest] other across. split; [| auto].
  intros v [member | member]%in_app_or; auto.
Qed.

Lemma packing_reflected a l : packing l → packing (map (reflected a) l).
Proof.
  induction l as [| u l IH]; simpl; [easy |]. intros [apart rest]. split; [| auto].
  intros image (v & <- & member)%in_map_iff. cbn [reflected coordinates].
  replace (reflect a u ⊖ reflect a v) with (reflect a (u ⊖ v)); [rewrite reflect_square; auto |].
  unfold reflect. rewrite dot_subtract_r. coordinatewise.
Qed.

(** A packing has at most one point in each small cell. *)
Lemma packings_are_short : ∃ most, ∀ l, packing l → (length l <= most)%nat.
Proof.
  destruct (cells_exist (ε / sqrt d) d) as (cell & count & below & narrow); [positive | lia |].
  exists count. intros l packed. rewrite <- (map_length cell), <- (seq_length count 0). apply NoDup_incl_length.
  - induction l as [| u l IH]; constructor; destruct packed as [apart rest]; [| auto].
    intros (v & same & member)%in_map_iff. apply (Rlt_not_le _ _ (apart v member)).
    replace ε with (sqrt d * (ε / sqrt d)) by (field; positive).
    apply norm_le_by_coordinates; [positive | now apply narrow].
  - intros c (u & <- & _)%in_map_iff. apply in_seq. specialize (below u). lia.
Qed.

(** If no packing were largest, there would be packings of any length. *)
Lemma largest_packing_exists : ∃ l, largest_packing l.
Proof.
  apply NNPP. intros none. assert (long : ∀ n, ∃ l, packing l ∧ (n <= length l)%nat).
  { induction n as [| n (l & packed & size)]; [now exists [] |]. apply NNPP. intros no_longer.
    apply none. exists l. split; [assumption |]. intros l' packed'. apply Nat.nlt_ge. intros longer.
    apply no_longer. exists l'. split; [assumption | lia]. }
  destruct packings_are_short as [most short], (long (S most)) as (l & packed%short & size). lia.
Qed.

Lemma largest_packing_reflected a l : largest_packing l → largest_packing (map (reflected a) l).
Proof. intros [packed largest]. split; [now apply packing_reflected | now rewrite map_length]. Qed.

(** * Comparing two largest packings *)

Section Lipschitz.
Variables (φ : direction → R) (L : R).
Hypothesis L_nonnegative : 0 <= L.
Hypothesis φ_lipschitz : ∀ u v, Rabs (φ u - φ v) <= L * ‖u ⊖ v‖.

(** The points of l that reach c, and the points of l' that do not reach c - Lε, make a packing together.
    It cannot be longer than l'. *)
Lemma exchange l l' c : packing l → largest_packing l' → (count_reaching φ c l <= count_reaching φ (c - L * ε) l')%nat.
Proof.
  intros packed [packed' largest]. set (high := reaches φ (c - L * ε)).
  assert (mixed : packing (filter (reaches φ c) l ++ filter (λ v, negb (high v)) l')).
  { apply packing_append; try now apply packing_filter. intros u v [_ Hu]%filter_In [_ Hv]%filter_In. unfold high in Hv.
    destruct (reaches_spec φ c u), (reaches_spec φ (c - L * ε) v); try discriminate.
    pose proof (proj1 (abs_between _ _) (φ_lipschitz u v)). nra. }
  apply largest in mixed. rewrite app_length, <- (length_by_cases high l') in mixed.
  unfold count_reaching. fold high. lia.
Qed.

Lemma packing_sums_close l l' : largest_packing l → largest_packing l' →
  sum_over l φ <= sum_over l' φ + length l * (L * ε).
Proof.
  intros largest largest'. apply sum_le_by_levels; [reflexivity | |].
  - apply Nat.le_antisymm; [apply largest, largest' | apply largest', largest].
  - intro c. apply exchange; [apply largest | assumption].
Qed.

End Lipschitz.

Lemma almost_symmetric_mean : ∃ E : Mean direction, ∀ a (φ : direction → R) L, 0 <= L →
  (∀ u v, Rabs (φ u - φ v) <= L * ‖u ⊖ v‖) → Rabs (E (λ u, φ (reflected a u)) - E φ) <= L * ε.
Proof.
  destruct largest_packing_exists as [l largest].
  assert (nonempty : (1 <= length l)%nat) by now apply (proj2 largest [axis 0 d_positive]).
  exists (average l nonempty). intros a φ L HL Hφ. cbn [average mean]. rewrite <- sum_over_map.
  pose proof (largest_packing_reflected a l largest) as mirrored.
  pose proof (packing_sums_close φ L HL Hφ _ _ largest mirrored) as lower.
  pose proof (packing_sums_close φ L HL Hφ _ _ mirrored largest) as upper. rewrite map_length in upper.
  replace (L * ε) with (length l * (L * ε) / length l) by (field; positive).
  apply (divide_le _ _ (length l)) in lower, upper; try positive. apply abs_between. lra.
Qed.

End Packings.
