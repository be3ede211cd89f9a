(** The double loop ends a round with a gradient of at most τ/w, and the next loss adds at most 2 L0/w. *)

From LocalRegret Require Statements.
From LocalRegret Require Import Window.

Theorem double_loop : Statements.double_loop.
Proof.
  intros setting f x τ T small.
  assert (before : ∀ past, ‖∇ (F_before f past) (x past)‖ <= τ / w).
  { intros [| [] past]; [| apply small]. simpl. rewrite norm_origin.
    eapply Rle_trans; [apply sqrt_pos | apply (small [])]. }
  unfold regret, rounds in *. induction T as [| t IH]; [simpl; lra |]. rewrite S_INR. cbn [repeat total].
  set (past := repeat tt t) in *. enough (‖∇ (F f past) (x past)‖² <= double_loop_bound τ) by lra.
  apply square_le_of_norm. eapply Rle_trans; [apply (triangle_via (∇ (F_before f past) (x past))) |].
  generalize (gradient_drift f past (x past)) (before past). lra.
Qed.
