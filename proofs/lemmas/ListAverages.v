(** The average over a list, and how to compare two averages by counting the values above each level. *)

From LocalRegret Require Export Means.

Section Lists.
Context {A : Type}.
Implicit Types (l : list A) (X Y : A → R).

Fixpoint sum_over l X : R := match l with [] => 0 | x :: rest => X x + sum_over rest X end.

Definition average l : (1 <= length l)%nat → Mean A.
Proof.
  intros nonempty. refine {| mean X := sum_over l X / length l; integrable _ := True |}; auto.
  - intro c. replace (sum_over l (λ _, c)) with (length l * c); [field; positive |].
    clear. induction l; cbn [length sum_over]; [simpl | rewrite S_INR]; lra.
  - intros X Y _ _. rewrite <- Rdiv_plus_distr. f_equal. clear. induction l; simpl; lra.
  - intros c X _. replace (sum_over l (λ x, c * X x)) with (c * sum_over l X); [lra |].
    clear. induction l as [| x l IH]; simpl; [| rewrite <- IH]; ring.
  - intros X Y _ _ XY. apply divide_le; [positive |]. clear nonempty.
    induction l; simpl; [lra | now apply Rplus_le_compat].
Defined.

Lemma sum_over_map g l X : sum_over (map g l) X = sum_over l (λ x, X (g x)).
Proof. induction l; simpl; congruence. Qed.

Lemma sum_over_remove l x l' X : sum_over (l ++ x :: l') X = X x + sum_over (l ++ l') X.
Proof. induction l; simpl; lra. Qed.

Lemma length_remove l x l' : length (l ++ x :: l') = S (length (l ++ l')).
Proof. rewrite !app_length. simpl. lia. Qed.

Lemma length_by_cases (test : A → bool) l :
  (length (filter test l) + length (filter (λ x, negb (test x)) l) = length l)%nat.
Proof. induction l as [| x l IH]; simpl; [| destruct (test x); simpl]; lia. Qed.

Lemma largest_value l X : l ≠ [] → ∃ x, In x l ∧ ∀ y, In y l → X y <= X x.
Proof.
  induction l as [| x [| x' l] IH]; intros nonempty; [easy | |].
  - exists x. split; [now left |]. intros y [<- | []]. lra.
  - destruct IH as (z & member & largest); [easy |]. destruct (Rle_lt_dec (X x) (X z)).
    + exists z. split; [now right |]. intros y [<- | ?%largest]; lra.
    + exists x. split; [now left |]. intros y [<- | ?%largest]; lra.
Qed.

(** * Counting by level *)

Definition reaches X (c : R) (x : A) : bool := if Rle_dec c (X x) then true else false.
Definition count_reaching X (c : R) l : nat := length (filter (reaches X c) l).

Lemma reaches_spec X c x : Bool.reflect (c <= X x) (reaches X c x).
Proof. unfold reaches. destruct Rle_dec; now constructor. Qed.

Lemma count_remove X c l x l' : c <= X x → count_reaching X c (l ++ x :: l') = S (count_reaching X c (l ++ l')).
Proof.
  intros. unfold count_reaching. rewrite !filter_app. simpl.
  destruct (reaches_spec X c x); [apply length_remove | contradiction].
Qed.

Lemma count_positive X c l : (0 < count_reaching X c l)%nat → ∃ x, In x l ∧ c <= X x.
Proof.
  unfold count_reaching. induction l as [| x l IH]; simpl; [lia |].
  destruct (reaches_spec X c x); [eauto |]. intros (y & ? & ?)%IH. eauto.
Qed.

(** Suppose that each level c is reached in l no more often than c - gap is in l'. Then the largest value in l can be
    paired with a value in l' that is smaller by at most the gap, and the same holds for what is left. *)
Lemma sum_le_by_levels X gap n : ∀ l l', length l = n → length l' = n →
  (∀ c, (count_reaching X c l <= count_reaching X (c - gap) l')%nat) → sum_over l X <= sum_over l' X + n * gap.
Proof.
  induction n as [| n IH]; intros l l' size size' fewer.
  - destruct l, l'; try discriminate. simpl. lra.
  - destruct (largest_value l X) as (x & (front & back & ->)%in_split & largest); [now intros -> |].
    destruct (count_positive X (X x - gap) l') as (y & (front' & back' & ->)%in_split & partner).
    { specialize (fewer (X x)). rewrite count_remove in fewer by lra. lia. }
    rewrite length_remove in size, size'. rewrite !sum_over_remove, S_INR.
    enough (sum_over (front ++ back) X <= sum_over (front' ++ back') X + n * gap) by lra.
    apply IH; [lia | lia | intro c].
    destruct (Nat.eq_0_gt_0_cases (count_reaching X c (front ++ back))) as [-> | (z & member & high)%count_positive].
    + lia.
    + assert (X z <= X x) by (apply largest; rewrite in_app_iff in *; simpl; tauto).
      specialize (fewer c). rewrite !count_remove in fewer by lra. lia.
Qed.

End Lists.
