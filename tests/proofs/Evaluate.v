(** A tactic that proves comparisons of closed formulas over the reals, for test_formulas.py. *)

From Coq Require Import QArith Lra.
From LocalRegret Require Import Bounds.

Definition agrees (formula value : R) : Prop := value * (1 - 1 / 10 ^ 12) <= formula <= value * (1 + 1 / 10 ^ 12).

Definition setting_with d w M L0 L1 : (1 <=? d)%nat = true ∧ (1 <=? w)%nat = true ∧ 0 < M ∧ 0 < L0 ∧ 0 < L1 → Setting.
Proof. intros valid. refine (Build_Setting d w M L0 L1 _ _ _ _ _); try apply Nat.leb_le; tauto. Defined.

(** A guess at the value of a formula without roots. It is only a hint: every use of it is proved. *)
Ltac rational x :=
  let both op a b := let a := rational a in let b := rational b in constr:(op a b) in
  lazymatch x with
  | IZR ?n => constr:(inject_Z n)
  | ?a + ?b => both Qplus a b
  | ?a - ?b => both Qminus a b
  | ?a * ?b => both Qmult a b
  | ?a / ?b => both Qdiv a b
  | ?a ^ ?n => let a := rational a in constr:(Qpower a (Z.of_nat n))
  end.

(** Pass to [use] the quotient of the integer roots of x's numerator and denominator. *)
Ltac guess_root root x use :=
  let q := rational x in
  let top := eval vm_compute in (root (Qnum (Qred q))) in
  let bottom := eval vm_compute in (root (Zpos (Qden (Qred q)))) in
  use constr:(IZR top / IZR bottom).
Definition newton_root (k n : Z) : Z := Pos.iter (λ r, ((k - 1) * r + n / r ^ (k - 1)) / k)%Z n 200.

Lemma exact_power x a r (p k : nat) : 0 < r → x = r ^ k → k * a = p → x ^^ a = r ^ p.
Proof. intros positive -> exponent. now rewrite <- !Rpower_pow, Rpower_mult, exponent. Qed.

Lemma bracket x low high : 0 <= low → 0 <= high → low * low <= x <= high * high →
  low <= sqrt x <= high ∧ sqrt x * sqrt x = x.
Proof.
  intros. assert (sqrt x * sqrt x = x) by (apply sqrt_sqrt; nra). pose proof (sqrt_pos x). repeat split; nra.
Qed.

(** An irrational root becomes a variable that is known to 20 places. *)
Ltac bracket_root x :=
  let q := rational x in
  let low := eval vm_compute in (Z.sqrt (Qnum q * 10 ^ 40 / Zpos (Qden q))) in
  let known := fresh in
  pose proof (bracket x (IZR low / 10 ^ 20) ((IZR low + 1) / 10 ^ 20) ltac:(lra) ltac:(lra) ltac:(lra)) as known;
  revert known; generalize (sqrt x); intros ? known.

Ltac simplify :=
  match goal with
  | |- context [INR ?n] =>
      let z := eval vm_compute in (Z.of_nat n) in replace (INR n) with (IZR z) by (now rewrite INR_IZR_INZ)
  | |- context [sqrt ?x] => guess_root Z.sqrt x ltac:(fun r => rewrite (sqrt_lem_1 x r) by lra)
  | |- context [?x ^^ (IZR ?p / IZR ?k)] =>
      let p' := eval compute in (Z.to_nat p) in
      let k' := eval compute in (Z.to_nat k) in
      guess_root (newton_root k) x ltac:(fun r => rewrite (exact_power x (IZR p / IZR k) r p' k') by (simpl; lra))
  | |- context [sqrt ?x] => bracket_root x
  | |- context [Rmin ?a ?b] => first [rewrite (Rmin_left a b) by lra | rewrite (Rmin_right a b) by lra]
  | |- context [Rmax ?a ?b] => first [rewrite (Rmax_left a b) by lra | rewrite (Rmax_right a b) by lra]
  end.

(** Unfold the project's definitions, down to the operations of the reals. *)
Ltac evaluate :=
  cbv -[Rplus Rminus Rmult Rdiv Rle Rlt IZR INR pow sqrt Rpower Rmin Rmax]; repeat simplify; lra.
