(** The tunings have fractional powers. Naming one root turns them all into whole powers of it. *)

From LocalRegret Require Export Arithmetic.

Lemma power_of_root x a b (n : nat) : b = a * n → x ^^ b = (x ^^ a) ^ n.
Proof. intros ->. rewrite <- Rpower_mult. apply Rpower_pow, power_positive. Qed.

Lemma whole_from_root x a (n : nat) : 0 < x → 1 = a * n → x = (x ^^ a) ^ n.
Proof. intros Hx Ha. now rewrite <- (power_of_root x a 1 n Ha), Rpower_1. Qed.
