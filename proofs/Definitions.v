(** The paper's setting and algorithms, in its symbols. This file holds no proof.

    Guan, Zhou and Liang, "Online Nonconvex Optimization with Limited Instantaneous Oracle Feedback", COLT 2023.
    Numbers in parentheses are its equations. *)

From Coq Require Export Utf8 Reals List.
Export ListNotations.
Open Scope R_scope.
Coercion INR : nat >-> R.
Notation "x ^^ a" := (Rpower x a) (at level 30).

(** The dimension, the window, and the three constants of Assumption 1. *)
Class Setting := {
  d : nat; w : nat; M : R; L0 : R; L1 : R;
  d_positive : (1 <= d)%nat; w_positive : (1 <= w)%nat;
  M_positive : 0 < M; L0_positive : 0 < L0; L1_positive : 0 < L1 }.

(** * Vectors *)

(** [sum n a] is a 0 + ... + a (n - 1). *)
Fixpoint sum (n : nat) (a : nat → R) : R :=
  match n with O => 0 | S k => sum k a + a k end.

(** A point of R^d is its coordinates 0 to d - 1. Lengths and inner products ignore the others. *)
Definition vector := nat → R.
Definition origin : vector := λ _, 0.
Definition add (x y : vector) : vector := λ i, x i + y i.
Definition subtract (x y : vector) : vector := λ i, x i - y i.
Definition scale (k : R) (x : vector) : vector := λ i, k * x i.
Definition dot `{Setting} (x y : vector) : R := sum d (λ i, x i * y i).

Infix "⊕" := add (at level 50, left associativity).
Infix "⊖" := subtract (at level 50, left associativity).
Infix "⊙" := scale (at level 45, right associativity).
Notation "⟨ x , y ⟩" := (dot x y) (format "⟨ x ,  y ⟩").
Notation "‖ x ‖²" := (dot x x) (at level 20, x at level 50, format "‖ x ‖²").
Notation "‖ x ‖" := (sqrt (dot x x)) (at level 20, x at level 50, format "‖ x ‖").

(** * Randomness *)

(** A mean over outcomes of type Ω is linear and monotone on the integrable functions, and keeps constants.
    A function is integrable if its absolute value is everywhere at most that of an integrable one. *)
Record Mean (Ω : Type) := {
  mean :> (Ω → R) → R;
  integrable : (Ω → R) → Prop;
  integrable_const : ∀ c, integrable (λ _, c);
  integrable_add : ∀ X Y, integrable X → integrable Y → integrable (λ ω, X ω + Y ω);
  integrable_dominated : ∀ X Y, integrable Y → (∀ ω, Rabs (X ω) <= Rabs (Y ω)) → integrable X;
  mean_const : ∀ c, mean (λ _, c) = c;
  mean_add : ∀ X Y, integrable X → integrable Y → mean (λ ω, X ω + Y ω) = mean X + mean Y;
  mean_scale : ∀ c X, integrable X → mean (λ ω, c * X ω) = c * mean X;
  mean_le : ∀ X Y, integrable X → integrable Y → (∀ ω, X ω <= Y ω) → mean X <= mean Y }.
Arguments mean {Ω}.
Arguments integrable {Ω}.

(** The mean over n independent draws, each with the mean E. Lists of draws have the newest first. *)
Fixpoint expectation {Ω} (E : (Ω → R) → R) (n : nat) (X : list Ω → R) : R :=
  match n with
  | O => X []
  | S k => expectation E k (λ past, E (λ ω, X (ω :: past)))
  end.

(** The noise on a value has mean 0 and variance at most σ². The paper's values are [exact]. *)
Record Noise (σ : R) := {
  noise :> Mean R;
  noise_integrable : integrable noise (λ ξ, ξ ^ 2);
  noise_centred : noise (λ ξ, ξ) = 0;
  noise_variance : noise (λ ξ, ξ ^ 2) <= σ ^ 2 }.
Definition exact (X : R → R) : R := X 0.

Section Game.
Context {setting : Setting}.

Record direction := { coordinates :> vector; unit_length : ‖coordinates‖² = 1 }.
Definition reflect (a : direction) (x : vector) : vector := x ⊖ 2 * ⟨a, x⟩ ⊙ a.

(** All that we use of the uniform law on the unit sphere is that no reflection changes it. *)
Record Sphere := {
  sphere :> Mean direction;
  sphere_symmetric : ∀ (a : direction) (φ : vector → R) L,
    (∀ u v : direction, Rabs (φ u - φ v) <= L * ‖u ⊖ v‖) →
    sphere (λ u, φ (reflect a u)) = sphere (λ u, φ u) }.

(** * Losses and regret *)

Record loss := { value :> vector → R; gradient : vector → vector }.
Notation "∇" := gradient.

Record assumption_1 (f : loss) : Prop := {
  has_gradient : ∀ x v, derivable_pt_lim (λ s, f (x ⊕ s ⊙ v)) 0 ⟨∇ f x, v⟩;
  bounded : ∀ x, Rabs (f x) <= M;
  lipschitz : ∀ x y, Rabs (f x - f y) <= L0 * ‖x ⊖ y‖;
  smooth : ∀ x y, ‖∇ f x ⊖ ∇ f y‖ <= L1 * ‖x ⊖ y‖ }.

(** Each round has one random draw. In round t, [past] lists the draws of rounds t - 1 down to 1.
    The adversary chooses f_t from [past]. So it knows x_t and all earlier draws, but not the draw of round t. *)
Record Adversary (Ω : Type) := {
  loss_after :> list Ω → loss;
  admissible : ∀ past, assumption_1 (loss_after past) }.

(** The lower bounds use losses that are fixed before the game. *)
Definition oblivious {Ω} (f : Adversary Ω) : Prop :=
  ∀ past past', length past = length past' → f past = f past'.

(** [lagged f past i] is f_(t-i), which is 0 before round 1. *)
Definition lagged {Ω} (f : Adversary Ω) (past : list Ω) (i : nat) : loss :=
  if i <=? length past then f (skipn i past) else {| value _ := 0; gradient _ := origin |}.

(** [F f past] is F_t, the mean of the last w losses (2). *)
Definition F {Ω} (f : Adversary Ω) (past : list Ω) : loss := {|
  value x := sum w (λ i, lagged f past i x) / w;
  gradient x := λ k, sum w (λ i, ∇ (lagged f past i) x k) / w |}.

(** The sum, over all rounds, of a term that depends on the round's draw and on its past. *)
Fixpoint total {Ω} (term : Ω → list Ω → R) (draws : list Ω) : R :=
  match draws with [] => 0 | ω :: past => total term past + term ω past end.

(** Local regret (1), where [x past] is x_t, and its expectation over T rounds. *)
Definition regret {Ω} (f : Adversary Ω) (x : list Ω → vector) : list Ω → R :=
  total (λ _ past, ‖∇ (F f past) (x past)‖²).
Definition expected_regret {Ω} E (f : Adversary Ω) x (T : nat) : R := expectation E T (regret f x).

(** In a game without randomness every draw is [tt], so a list of draws only counts the rounds. *)
Definition rounds (T : nat) : list unit := repeat tt T.

(** * Learners that get one gradient a round *)

(** [G past x ω] is the estimate G_t(x), if round t draws ω. *)
Definition oracle (Ω : Type) := list Ω → vector → Ω → vector.
Definition exact_gradient {Ω} (f : Adversary Ω) : oracle Ω := λ past x _, ∇ (F f past) x.

Record assumption_2 {Ω} (E : Mean Ω) (f : Adversary Ω) (G : oracle Ω) (σ : R) : Prop := {
  unbiased : ∀ past x v, E (λ ω, ⟨G past x ω, v⟩) = ⟨∇ (F f past) x, v⟩;
  finite_variance : ∀ past x, integrable E (λ ω, ‖G past x ω ⊖ ∇ (F f past) x‖²);
  variance : ∀ past x, E (λ ω, ‖G past x ω ⊖ ∇ (F f past) x‖²) <= σ ^ 2 }.

(** Algorithm 1. *)
Fixpoint ogd {Ω} (G : oracle Ω) (x1 : vector) (η : R) (draws : list Ω) : vector :=
  match draws with
  | [] => x1
  | ω :: past => let x := ogd G x1 η past in x ⊖ η ⊙ G past x ω
  end.

(** Definition 2: on every path, x_(t+1) is x_1 plus some combination of G_1(x_1), ..., G_t(x_t). *)
Definition linear_span {Ω} (G : oracle Ω) (x1 : vector) (x : list Ω → vector) : Prop :=
  ∀ draws, ∃ a : nat → R, ∀ k,
    x draws k = x1 k + total (λ ω past, a (length past) * G past (x past) ω k) draws.

(** The oracles of the lower bounds answer from the round's number, the point and the round's own draw alone. *)
Definition memoryless {Ω} (G : oracle Ω) : Prop := ∀ past past' x y ω,
  length past = length past' → (∀ i, (i < d)%nat → x i = y i) → G past x ω = G past' y ω.

(** Some losses, and an oracle that tosses one coin a round, give every linear-span learner
    at least this expected regret. *)
Definition forces_regret (σ : R) (x1 : vector) (T : nat) (least : R) : Prop :=
  ∃ (E : Mean bool) f G, oblivious f ∧ memoryless G ∧ assumption_2 E f G σ ∧
    ∀ x, linear_span G x1 x → least <= expected_regret E f x T.

(** Any deterministic learner, in the span or not, maps the exact gradients so far to its next point. *)
Definition learner := list vector → vector.
Fixpoint answers (f : Adversary unit) (A : learner) (draws : list unit) : list vector :=
  match draws with
  | [] => []
  | _ :: past => ∇ (F f past) (A (answers f A past)) :: answers f A past
  end.
Definition plays (f : Adversary unit) (A : learner) (past : list unit) : vector := A (answers f A past).

(** * Learners that get values *)

(** A probe is what one estimate draws: its [heading] u_t, the noise on the value F_t(x + δu_t), and the noise
    on the baseline, which is the value that it subtracts. The three are independent. *)
Record probe := { heading : direction; probe_noise : R; baseline_noise : R }.
Definition probes (U : Sphere) (N : (R → R) → R) (X : probe → R) : R :=
  U (λ u, N (λ ξ, N (λ ξ', X {| heading := u; probe_noise := ξ; baseline_noise := ξ' |}))).

(** All four estimates, (4), (5), (8) and (10), are (d/δ) (F_t(x + δu) - baseline) u. *)
Definition observed (δ : R) (H : loss) (x : vector) (p : probe) : R :=
  H (x ⊕ δ ⊙ heading p) + probe_noise p.
Definition estimate (δ : R) (H : loss) (x : vector) (baseline : R) (p : probe) : vector :=
  d / δ * (observed δ H x p - baseline) ⊙ heading p.

(** Algorithm 2. An odd round only observes F_t(x_t). Only the next round's estimate uses that value,
    so we draw its noise there, and the adversary learns the noise after that step. *)
Fixpoint skip_ogd (f : Adversary probe) (x1 : vector) (η δ : R) (draws : list probe) : vector :=
  match draws with
  | [] => x1
  | p :: past =>
      let x := skip_ogd f x1 η δ past in
      if Nat.odd (length draws) then x
      else x ⊖ η ⊙ estimate δ (F f past) x (F f (tl past) x + baseline_noise p) p
  end.

(** Algorithm 3. A round draws K probes, and the index k < K of the point to play.
    [inner] takes one step for each probe, and [inner_start] is y_t^0.
    [skipn] keeps the k oldest probes, so the point played is x_(t+1) = y_t^k. *)
Definition loop_draw := (list probe * nat)%type.
Definition loop_draws (U : Sphere) N (K : nat) (X : loop_draw → R) : R :=
  expectation (probes U N) K (λ ps, sum K (λ k, X (ps, k)) / K).
Fixpoint inner (η δ : R) (H : loss) (y0 : vector) (ps : list probe) : vector :=
  match ps with
  | [] => y0
  | p :: earlier => let y := inner η δ H y0 earlier in y ⊖ η ⊙ estimate δ H y (H y + baseline_noise p) p
  end.
Fixpoint inner_start (f : Adversary loop_draw) (x1 : vector) (η δ : R) (draws : list loop_draw) : vector :=
  match draws with
  | [] => x1
  | (ps, _) :: past => inner η δ (F f past) (inner_start f x1 η δ past) ps
  end.
Definition loop_ogd (f : Adversary loop_draw) (x1 : vector) (η δ : R) (draws : list loop_draw) : vector :=
  match draws with
  | [] => x1
  | (ps, k) :: past => inner η δ (F f past) (inner_start f x1 η δ past) (skipn (length ps - k) ps)
  end.

(** Algorithm 4, with the estimate (4). *)
Fixpoint one_point_ogd (f : Adversary probe) (x1 : vector) (η δ : R) (draws : list probe) : vector :=
  match draws with
  | [] => x1
  | p :: past => let x := one_point_ogd f x1 η δ past in x ⊖ η ⊙ estimate δ (F f past) x 0 p
  end.

(** Algorithm 5. Its state is the next point, the last value and the last estimate. *)
Record residual_state := { point : vector; last_value : R; last_estimate : vector }.
Fixpoint residual (f : Adversary probe) (x1 : vector) (η δ : R) (draws : list probe) : residual_state :=
  match draws with
  | [] => {| point := x1; last_value := 0; last_estimate := origin |}
  | p :: past =>
      let s := residual f x1 η δ past in
      let g := estimate δ (F f past) (point s) (last_value s) p in
      {| point := point s ⊖ η ⊙ g; last_value := observed δ (F f past) (point s) p; last_estimate := g |}
  end.
Definition residual_ogd f x1 η δ (draws : list probe) : vector := point (residual f x1 η δ draws).

End Game.
Notation "∇" := gradient.
