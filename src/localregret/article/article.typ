// The text of results/article.pdf. A sentence about what a run measured must go through `found`, and one about
// what Coq checked through `proof-status`, so that the text follows the run.

#import "layout.typ": article, by, plot, ruled
#import "run.typ": *

#show: article.with(
  title: "Local Regret with One Gradient or One Function Value per Round: A Replication by Simulation and Machine-Checked Proof",
  author: "The localregret project",
  notice: if notices != () { notices.join([ ]) },
  abstract: [
    #by(<guan2023>) ask how well a learner can track the stationary points of changing nonconvex losses when each round
    allows only one gradient, one function value, or $2K$ function values. They prove upper and lower bounds on local
    regret, and report no experiments. We test all #run.paper.len() of their theorems, corollaries and lemmas by formal
    proof and by simulation. #strong(verdict) #proof-summary #simulation-summary Three points qualify the paper's
    message. First, it calls its algorithm for one function value, SkipOGD, near-optimal, but its lower bounds do not
    apply to learners that query values. We derive lower bounds that do, but they stay below SkipOGD's upper bound.
    Second, the baseline that SkipOGD is compared with was mistuned: over $T$ rounds, with a window of $w$ losses in $d$
    dimensions, a sharper analysis and another tuning lower its bound from $O(d T / sqrt(w))$ to $O(d T / w^(2/3))$,
    against SkipOGD's $O(d T / w)$. Third, SkipOGD's rate needs nearly exact values. With noise of a fixed size, our
    best bound for it falls only as $w^(-1/3)$, as does that of the classical one-point gradient estimator. A language
    model derived our proofs and wrote this text.
])

= Introduction

When the losses of an online learning problem are not convex, a learner cannot be expected to compete with the best
point in hindsight. #by(<hazan2017>) proposed to ask for less: the learner should stay near stationary points of the
average of the last $w$ losses. Their best algorithm does so by computing many gradients in each round. #by(<guan2023>),
which we call _the paper_, ask what can be achieved under a hard limit on the queries in each round.

The paper is theoretical, so we replicate it in two ways. We state each result formally and submit a proof of it to the
Coq proof assistant, which guards against errors of reasoning. We also implement each algorithm and run it against an
adversary, which shows whether the bounds describe the code that a practitioner would write, and how tight they are. A
reader learns four things.

+ #strong(verdict) #proof-summary #simulation-summary The paper's text has errors in proofs, in pseudo-code and in
  printed constants, but none of them changes a rate (@results and @errata).
+ *The paper does not prove that SkipOGD is near-optimal.* With one function value per round in $d$ dimensions, SkipOGD
  has regret $O(d T / w)$ over $T$ rounds. For $d = O(w^(3/2))$, we show that every learner with this feedback has
  regret $Omega(T (d / w^(3/2))^(4/5))$. So regret must grow with the dimension, but the optimal rate is still open
  (#proof-status("one_value_floor")\; @values).
+ *The residual baseline was mistuned.* The paper's tuning is the best one for its own analysis, but that analysis is
  loose. With a wider smoothing radius and a longer step, the regret is $O(d T / w^(2/3))$. SkipOGD still has the better
  bound, by a factor $w^(1/3)$ and not $sqrt(w)$ (#proof-status("residual_retuned")\; @residual).
+ *SkipOGD's guarantee does not survive noise.* At the paper's tuning, noise of variance $sigma^2$ on each function
  value adds a term of order $d sigma^2 w T$ to our upper bound, and this term _grows_ with the window
  (#proof-status("noisy_values")\; @noise).

= The problem and the paper's claims <problem>

*Local regret.* In each round $t = 1, ..., T$, a learner plays a point $x_t in RR^d$, and an adversary picks a loss
$f_t$. Each loss is bounded by $M$ in absolute value, is $L_0$-Lipschitz, and has an $L_1$-Lipschitz gradient. It need
not be convex. With $f_t = 0$ for $t <= 0$, the _window-smoothed loss_ and the _local regret_ are

$ F_t (x) = 1 / w sum_(i=0)^(w-1) f_(t-i) (x), quad quad R = sum_(t=1)^T norm(nabla F_t (x_t))^2 . $

Every learner has $R <= L_0^2 T$, which we call the trivial bound. A longer window $w$ makes $F_t$ change more slowly,
so the question is how fast $R / T$ can fall as $w$ grows. With as many gradients as it needs, the _double loop_ of
#by(<hazan2017>) runs gradient descent on $F_t$ within each round, and has the optimal regret $O(T / w^2)$. The paper
studies three kinds of limited feedback on $F_t$.

*One gradient per round.* Online gradient descent (OGD) moves to $x_(t+1) = x_t - eta g_t$, where $eta$ is the step size
and $g_t$ is $nabla F_t (x_t)$, exact or with noise of variance $sigma^2$. The paper proves that its regret is
$O(T / w)$ with exact gradients, and $O(sigma T / sqrt(w))$ with noise. It states matching lower bounds for learners
whose points stay in the linear span of their past gradients. So one gradient is worse than many.

*One function value per round.* The learner draws a direction $u_t$ uniformly from the unit sphere, queries the value
$v_t = F_t (x_t + delta u_t)$ at a _smoothing radius_ $delta$, and takes OGD's step with an estimate of the gradient:

$ g_t^"one-point" = d / delta v_t u_t, quad quad g_t^"residual" = d / delta (v_t - v_(t-1)) u_t, quad quad
  g_t^"skip" = d / delta (v_t - F_(t-1) (x_t)) u_t . $

The classical one-point estimate @flaxman2005 has a large variance. The residual estimate of #by(<zhang2022>) lowers the
variance by subtracting the last value, but then each step feeds into the next estimate, which limits the step size. The
paper's new algorithm, _SkipOGD_, avoids that feedback by skipping every other update: in odd rounds it stays where it
is and queries its own point, and in even rounds it uses the third estimate. The paper bounds the regret of these three
methods by $O(d T / w^(1/3))$, $O(d T / sqrt(w))$ and $O(d T / w)$. As the last matches the lower bound for one
gradient, apart from the factor $d$, the paper calls SkipOGD near-optimal.

*$2K$ function values per round.* _LoopOGD_ takes $K$ inner steps in each round, each with a two-point estimate of the
gradient, and plays one of its inner points, chosen at random, in the next round. Its regret is
$O(d T / (w K) + T / w^2)$, which moves from SkipOGD's rate at $K = 1$ to that of the double loop at $K = w d$.

= Method <method>

== Machine-checked proofs

We define the losses, the regret and the five algorithms in Coq, and turn each $O(dot)$ and $Omega(dot)$ into an
inequality with an explicit constant. The proofs are our own, so they confirm the paper's statements and not its
appendix. They use only Coq's standard library, and its axioms for classical logic, choice, extensionality and the real
numbers. Expectation is an abstract linear and monotone functional, and of the uniform law on the sphere we use only its
invariance under reflections. To show that no theorem is vacuous, we construct such a law in every dimension and apply
each theorem to concrete losses. A statement counts as checked only if Coq accepts a proof of exactly that statement
from the permitted axioms. In #if proofs.in_this_run [this run, Coq #proofs.version] else [our reference run, Coq]
checked #proofs.checked of our #proofs.statements formal statements.

The paper's lower bounds cite hard losses from offline optimisation and construct none. Ours follow the chain
construction of #by(<carmon2020>) and #by(<arjevani2022>), in which each gradient reveals at most one new coordinate.
They hold at every window $w <= T$, in dimension $d >= 2T$, with losses that depend on $T$. Our statements differ from
the printed ones in two more ways. The algorithms include the corrections of @errata. And with noisy gradients, OGD's
bound keeps the term $T / w$ and the lower bounds are capped at a multiple of $T$, which matters only if $sigma$ varies
with $w$.

== Simulations

On easy losses almost any code satisfies a worst-case bound, so we test three things: that the bound holds, that hard
losses attain its rate, and that the test detects a learner that is wrong on purpose.

*Hard losses.* For each learner and each setting of the parameters, an adversary searches a fixed set of families of
losses within the constants $M$, $L_0$ and $L_1$, which are 1 unless a construction needs otherwise. The families
include travelling sinusoids, losses that chase the learner, sums of random cosines, and the losses of our lower bounds.
The worst sequence that the search finds is then measured on fresh random seeds. We call the result the learner's _worst
case_. It is a lower estimate of the true worst case.

*Measures.* Unless we say otherwise, we compare bounds with the regret per round over all rounds, $R / T$. We fit
exponents, by least squares on logarithmic axes, to the _regret per round after a burn-in_ of a few windows, since the
first rounds blur the rate.

*Checks.* A check compares a mean over seeds with an accepted range. It passes if the whole 99% confidence interval lies
inside the range, fails if all of it lies outside, and is inconclusive otherwise. A _claim_ is one of the paper's
results, or one of our own, together with its checks. There are #run.all_claims.len() claims. Of this run's checks,
#count("pass") passed, #count("fail") failed, and #count("inconclusive") remained inconclusive.

*Controls.* Every claim has a control, which is a check that its test can fail. For example, a learner that never moves
must violate the bound on the same losses.
#if run.broken_algorithms > 0 [
  We also put #run.broken_algorithms deliberately broken algorithms in the place of the correct ones, on small grids.
  The checks caught #run.broken_algorithms_caught pairs of a claim and a broken algorithm.
] else [This run did not try deliberately broken algorithms.]
We chose the grids and ranges in preliminary runs, so we also measure the rates on grids and losses that were fixed
before their first run. (For OGD with noise, the first such grid led us to improve the search, so we added a second.)
#if passed("held_out") [Every check on these grids passed.] else if "held_out" in run.claims {
  what-went-wrong("held_out", (with-outcome("fail", "held_out") + with-outcome("inconclusive", "held_out")).first())
} else [This run did not simulate these grids.]

= The paper's results <results>

#let result(claim, about, bound) = (
  claim.replace("_", "\u{a0}").replace(regex("^."), letter => upper(letter.text)),
  about,
  bound,
  if accepted(claim) [checked] else [*rejected*],
  simulation-status(claim),
  measurement(claim),
)
#figure(
  kind: table,
  placement: top,
  ruled(
    (auto, auto, auto, auto, auto, 1fr),
    ([Result], [Subject], [The paper's bound], [Coq], [Simulation], [Measured]),
    ..result("theorem_1", [One gradient], $Omega(T / w^gamma + sigma T / w^(gamma/2))$),
    ..result("corollary_1", [One gradient], $Omega(T / w); Omega(sigma T / sqrt(w))$),
    ..result("theorem_2", [OGD], $T / (eta w) + eta sigma^2 T$),
    ..result("corollary_2", [OGD, tuned], $T / w; sigma T / sqrt(w)$),
    table.hline(stroke: 0.2pt),
    ..result("lemma_1", [Skip estimate], $d G^2 + d^2 / (w delta)^2 + d^2 delta^2$),
    ..result("theorem_3", [SkipOGD], $d T / w + d T / (w delta)^2 + d delta^2 T$),
    ..result("corollary_3", [SkipOGD, tuned], $d T / w$),
    table.hline(stroke: 0.2pt),
    ..result("lemma_2", [Two-point estimate], $d G^2 + d^2 delta^2$),
    ..result("theorem_4", [LoopOGD], $d T / (w K) + T / w^2 + d delta^2 T$),
    ..result("corollary_4", [LoopOGD, tuned], $d T / (w K) + T / w^2$),
    table.hline(stroke: 0.2pt),
    ..result("theorem_5", [One-point OGD], $T / (eta w) + delta^2 T + d^2 eta T / delta^2$),
    ..result("corollary_5", [One-point, tuned], $d T / w^(1/3)$),
    ..result("lemma_3", [Residual estimate], $kappa^2 norm(g_(t-1))^2 + d^2 / (w delta)^2 + d^2$),
    ..result("theorem_6", [Residual OGD], [$T / (eta w) + delta^2 T + d^2 eta T$ \ $+ d^2 eta (T / w^2 + 1) / delta^2$]),
    ..result("corollary_6", [Residual, tuned], $d T / sqrt(w)$),
  ),
  caption: [
    The paper's results, and whether each is proved in Coq#where-checked and simulated. Bounds are on the expected
    regret, up to constants. Those of the lemmas are on the estimate's second moment, with $G = norm(nabla F_t)$ and
    $kappa = d eta L_0 / delta$. Theorem 1 takes $w = O(T^alpha)$ and $gamma > 1 / alpha$, and Theorems 2, 3, 4 and 6
    restrict or fix $eta$. "Simulation" counts the checks that passed. "Measured" gives the fitted exponents of a tuned
    algorithm, with the claimed ones in brackets. For the other results it gives the closest that this result's
    experiments came to _our_ explicit bound, whose constants are not the paper's. For Corollary 1 that is the
    staircase's bound, which starts after the first window.
  ],
) <table-results>

@table-results lists the results, with what Coq and the simulations found for each.

*Upper bounds.* @rates shows each algorithm's worst case at the paper's tuning. The table gives the fitted exponents. On
our hardest losses, regret is set by the step size. Against the zeroth-order methods, for example, the adversary moves a
sinusoid as fast as the learner can follow, so that the learner always trails behind on a slope. So these exponents show
that each estimator is accurate enough for the paper's step size. They do not show that a larger step would fail. To
test the estimators themselves, we also start each learner at the minimum of a loss, where all of its regret comes from
the error in its estimates, and compare the regret with a predicted value or exponent.
#found(
  "corollary_3",
  "total regret / our upper bound",
  "a learner that never moves: total regret / our upper bound",
)((share, frozen) => [
  On all these losses and at the tuning of Corollary 3, SkipOGD's regret $R / T$ reached at most #share.percent of our
  explicit bound, while a learner that never moves had up to #frozen.value times that bound.
])

#plot("rates")[
  The worst case of each algorithm at the paper's tuning, with exact feedback. Each dashed line has the exponent that
  the paper claims, and passes through the last point. The algorithms run on different grids, so their slopes can be
  compared and their heights cannot. In all figures, bars are 99% intervals, and most are smaller than the markers.
] <rates>

*Lower bounds.* A lower bound is about every learner, so only a proof can establish it, and a simulation can only fail
to refute it. The paper's bounds assume the linear span, and their hard losses have a high dimension. With exact
gradients at the points played, we show that neither is needed (@one-gradient). Suppose that $L_0^2 >= 2 M L_1$. For
every deterministic learner, some staircase-shaped losses on the real line force a regret of at least $2 M L_1 / w$ in
each round after the first window (#proof-status("staircase")). For randomised learners, a periodic slope with a pit
that moves at random forces an expected regret of at least $(floor(T / w) - 1) M L_1 / 25$
(#proof-status("moving_pit")).
#found(
  "moving_pit",
  "learner that knows the previous pit: largest total regret / lower bound",
)(ratio => [
  A learner that is told this construction had at most #ratio.value times this regret, so these losses cannot give a
  much larger constant.
])

#plot("one_gradient")[
  One gradient per round against many. The lower bounds have the rate $1 / w$, and do not apply to the double loop.
  (a) Each learner plays on the staircase that is built against it. (b) The learners play on the moving pit. The pit
  follower is told the construction, and heavy ball is OGD with momentum. A learner that attains a lower bound can hide
  its line.
] <one-gradient>

*The exact constant of OGD.* Let $h = L_1 eta < 2$ and $c = 4h - h^2 max(1, h)$. With exact gradients, OGD's regret is
at most $(8 / c) M L_1 T / w$, up to a factor that tends to 1 as $w$ grows (#proof-status("sharp_constant")), and we
construct losses that attain this when $w$ and $T / w$ are large (written proof only). The constant $8 / c$ is $32 / 7$
at the paper's step size $h = 1 / 2$. Its least value is $3 sqrt(3) / 2 approx 2.6$, at $h = 2 / sqrt(3)$, and the
staircase forces the constant $2$. So in long windows, no deterministic learner with one gradient per round improves on
the best-tuned OGD by more than a factor of 1.3.
#found(
  "sharp_constant",
  "paper's step size, longest window: regret after the burn-in / upper bound",
  "paper's step size, longest window: total regret / upper bound",
)((settled, overall) => [
  At the paper's step size and in our longest window, the regret per round was #settled.percent of our bound after the
  burn-in, and #overall.percent of it over all rounds, because regret is smaller while the first window fills.
])

= Errata <errata>

None of the errors that we found changes a rate. The following ones matter to a reader who builds on the paper, and the
project's documentation has the full list under the same labels. We read a machine conversion of the paper's PDF, and
its authors have not confirmed the list.

- *Theorem 1 claims more than its proof gives (B1).* It is stated for every $w = O(T^alpha)$, but its proof uses one
  fixed loss, which suffices only for $w = Theta(T^alpha)$. Restarting the hard loss in each block of rounds proves the
  full statement, and Corollary 1 at every window (B2).
- *Two conclusions do not follow from the theorems (B6, B21).* These are that SkipOGD, like LoopOGD at $K = 1$, is
  near-optimal, and that the residual estimator is suboptimal. The second rests on an upper bound alone, whose tuning is
  not the best one (B22). @beyond takes up both.
- *OGD's rate was known (B23).* The paper says that all earlier methods need many gradients per round. Algorithm 2 of
  #by(<hazan2017>) is OGD on $F_t$, and their Theorem 4.4 gives it the rate $O(T / w)$ with exact gradients.
- *The smoothed loss is defined on the sphere (B13),* but the mean of each estimator is the gradient of the average over
  the ball. The proofs go through with the ball.
- *LoopOGD with $K = 1$ is not two-point OGD (B8).* It plays the same points one round late, and has the same rate.
- *Three formulas are wrong in our copy,* perhaps through the conversion. The bound (26) lacks a factor $T$ (B10), the
  bound after (34) lacks a square on $L_1$ (B11), and Algorithm 4 omits the direction $u_t$ (B12).
  #found(
    "errata",
    "B10: total regret / bound as printed, without the factor T",
    "B11: total regret / bound as printed, without the square on L1",
    "B12: total regret of Algorithm 4 as printed / upper bound",
  )((b10, b11, b12) => [
    Taken as printed, the two bounds were exceeded in simulation by factors of at least #b10.value and #b11.value, and
    the algorithm exceeded our bound by a factor of at least #b12.value.
  ])

= Beyond the paper <beyond>

Half of our own results carry a result for one fixed loss over to changing losses. @table-ours gives the earlier work
beside each of them.

#figure(
  kind: table,
  ruled(
    (1fr, auto, 1fr),
    ([Our result], [Proof], [Earlier work]),
    [Every deterministic learner with one exact gradient has regret at least $2 M L_1 / w$ per round],
    proof-status("staircase"),
    [The same rate for one fixed loss #cite(<chewi2023>, supplement: [Theorem 4])],
    [Every randomised learner with one exact gradient has regret $Omega(T / w)$],
    proof-status("moving_pit"),
    [None found. #by(<chewi2023>) hide a pit in one fixed loss, and #by(<guan2024>) seem to keep the linear span],
    [OGD's exact constant is $8 / c$],
    [#proof-status("sharp_constant") \ (upper bound)],
    [The same for one fixed loss @abbaszadehpeivasti2022 @rotaru2024, by the inequality of #by(<taylor2017>)],
    [With $q$ values per round, regret is $Omega(T min(1, d / (q w))^2 / log d)$],
    proof-status("dimension_floor"),
    [None found. #by(<duchi2015>) have a factor in $d$ for convex losses],
    [With one value, regret is $Omega(d T / w^(3/2))$],
    proof-status("one_value_floor"),
    [None found. #by(<shamir2013>) argues similarly for convex losses with noisy values],
    [The residual estimator has regret $O(d T / w^(2/3))$],
    proof-status("residual_retuned"),
    [The same rate for one fixed loss and a filtered estimator @chen2022. The rates of #by(<zhang2022>) may overlap
    too],
    [With a bounded gain, it has regret $Omega(T / w^(2/3))$],
    proof-status("why_skipping"),
    [None found],
    [With noisy values, SkipOGD has regret $O((d sigma)^(2/3) T / w^(1/3))$],
    proof-status("noisy_values"),
    [The same rate and tuning for one fixed loss #cite(<akhavan2024>, supplement: [Theorem 13])],
  ),
  caption: [
    Our own results. The text gives their conditions, and defines the gain. "None found" is weak evidence of novelty,
    since our search could open few full texts. Nobody outside the project has confirmed the written proofs.
  ],
) <table-ours>

== Is SkipOGD near-optimal? <values>

The paper compares SkipOGD's upper bound with its lower bound for one gradient, but that lower bound does not cover
SkipOGD. It rests on losses whose gradients reveal at most one new coordinate at a time, whereas an estimate from
function values moves every coordinate at once. Those losses also need a dimension of order $w$ or more, where $d T / w$
is no better than the trivial bound. We therefore derive two lower bounds for learners that query values, randomised or
not. They have written proofs, which Coq does not check.

*With $q$ values per round,* regret is $Omega(T min(1, d / (q w))^2 / log d)$ for $d >= 2q$. The loss is a sum of
cosines, one in each coordinate, whose random coefficients are drawn again every $min(w, d / (2q))$ rounds. The learner
sees at most $d / 2$ values of each draw. Each is one linear function of the coefficients, while the gradient consists
of $d$ such functions, so half of the gradient stays unknown. Hence no bound for function values can be free of $d$
(@lower-bounds\a).
#found(
  "dimension_floor",
  "Kalman learner: exponent in d of the regret after the burn-in",
)(exponent => [
  For a Kalman filter that is told the form of the losses, regret after the burn-in grew as $d^#exponent.value$, close
  to the bound's $d^2$.
])

*With one value per round,* regret is $Omega(d T / w^(3/2))$ for $d = O(w^(3/2))$. The adversary adds a random constant
to each loss. This changes no gradient, but to a learner with a single value it acts as noise, which hides the phases of
$d$ small cosines for a whole window. Two values in one round cancel the constant (@lower-bounds\b).
#found(
  "one_value_floor",
  "Bayes learner: total regret / lower bound",
  "LoopOGD with two values per round: total regret / lower bound for one value",
)((one, two) => [
  A Bayesian learner with one value that is told the construction had at least #one.value times the regret of this
  bound, and LoopOGD with two values had at most #two.percent of it.
])
A refinement gives $Omega(T (d / w^(3/2))^(4/5))$, with a constant that is too small to simulate.

*What stays open.* These bounds show that SkipOGD is optimal, up to a factor $log d$, once $d$ is of order $w$, but only
because no learner then does much better than the trivial bound. For $d <= w^(2/3)$, the best regret per round with one
value lies between $(d / w^(3/2))^(4/5)$ and $d / w$, a gap of $(d w)^(1/5)$. For larger $d$, our first bound narrows
the gap. LoopOGD at $K = w d$ is optimal, because the lower bound $Omega(T / w^2)$ of #by(<hazan2017>) holds for every
learner.

#plot("values")[
  Our two lower bounds for learners that query function values. (a) The bound applies to SkipOGD and the Kalman filter,
  which get one value per round, and not to OGD, which gets a gradient. (b) The bound applies to SkipOGD, and not to
  LoopOGD, which gets two values.
] <lower-bounds>

== The residual baseline was mistuned <residual>

To bound the second moment of the residual estimate, the paper's Lemma 3 bounds the gradient near each query by $L_0$.
We use the gradient at the learner's own point, which is small whenever the regret is small. With this sharper lemma,
the tuning $delta = w^(-1/3)$ and $eta = delta / (3 d L_0)$ has regret $O(d T / w^(2/3))$ in windows longer than a
multiple of $(L_1 / L_0)^3$ (#proof-status("residual_retuned")). The paper's Theorem 6 allows this tuning, but its bound
is too loose to show the improvement.
#found(
  "residual_retuned",
  "residual OGD, our tuning: exponent of worst-case regret in w",
  "residual OGD, paper's tuning: exponent of worst-case regret in w",
  "residual OGD, longest window: worst-case regret at the paper's tuning / at ours",
)((ours, papers, ratio) => [
    In simulation, the worst case fell as $w^#ours.value$ at our tuning and as $w^#papers.value$ at the paper's, and in
    the longest window ours was smaller by a factor of #ratio.value (@tunings\a).
])
The one-point estimator can be retuned too, which lowers its factor $d$ to $d^(2/3)$, as #by(<akhavan2024>) have for one
fixed loss.

Does skipping still help? Call $kappa = d eta L_0 / delta$ the _gain_ with which the residual estimator's last step
returns in its next estimate. For every tuning with a bounded gain, which includes all that Theorem 6 allows, some
losses force a regret of $Omega(T / w^(2/3))$ (#proof-status("why_skipping")). So SkipOGD has the better rate in $w$
against those tunings. For larger gains we have only a numerical search over $eta$ and $delta$ (@tunings\b).
#found(
  "why_skipping",
  "best tunings found, longest window: worst-case regret of residual OGD / SkipOGD",
  "best tunings found, shortest window: worst-case regret of residual OGD / SkipOGD",
)((longest, shortest) => [
    At the best tunings that it found, the residual estimator had #longest.value times SkipOGD's regret in the longest
    window, but #shortest.value times in the shortest.
])
We predicted that the residual estimator's exponent in long windows would stay at $-2 / 3$.
#found(
  "why_skipping",
  "Residual OGD, best tuning found: exponent of worst-case regret in w",
)(exponent => [We measured #exponent.value.])
The project's documentation records that with more seeds and longer windows, regret fell faster than we predicted, and
this check failed. Whether a gain that grows with $w$ improves the rate is open.

#plot("residual")[
  The worst case of the residual estimator. (a) At the tuning of the paper's Corollary 6 and at ours. The dashed lines
  have the exponents $-1 / 2$ and $-2 / 3$. (b) Beside SkipOGD, each with the step size and smoothing radius that a
  local search chose for that window.
] <tunings>

== What noise does to skipping <noise>

The paper's function values are exact, and SkipOGD divides a difference of two of them by the small radius
$delta = 1 / sqrt(w)$. If each value has independent noise of variance $sigma^2$, our bound on its regret per round
gains the term $2 L_1 eta d^2 sigma^2 / delta^2$, which is $(2 / 3) d sigma^2 w$ at the paper's tuning. So the guarantee
$d / w$ lasts only while $sigma = O(1 / w)$.
#found(
  "noisy_values",
  "SkipOGD, paper's tuning: worst-case regret in the longest window / in the shortest",
)(ratio => [
  With noise, SkipOGD's worst case at the paper's tuning was #ratio.value times as _large_ in our longest window as in
  our shortest (@noisy\a).
])

A wider radius and a shorter step restore a falling bound. For $M = L_1 = 1$ and $sigma >= d^2 / w$, the tuning
$delta = (d sigma)^(1/3) w^(-1/6)$ and $eta = min(1 / (3 d), (d sigma w)^(-2/3))$ has regret
$O((d sigma)^(2/3) T / w^(1/3))$ (#proof-status("noisy_values")). At a fixed noise, our bounds for the three methods
with one value and for LoopOGD all have the exponent $-1 / 3$, and subtracting a value only replaces $M$ by $sigma$ in
the constant. We do not prove that this exponent is optimal.
#found(
  "noisy_values",
  "SkipOGD, tuned for the noise: exponent of worst-case regret in w",
  "best tunings found, lowest noise: worst-case regret of one-point OGD / SkipOGD",
  "best tunings found, highest noise: worst-case regret of one-point OGD / SkipOGD",
)((exponent, least, most) => [
    Retuned, SkipOGD's worst case fell as $w^#exponent.value$. At their best tunings, the one-point estimator had
    #least.value times SkipOGD's regret at our smallest noise, and #most.value times at our largest (@noisy\b).
])

#plot("noise")[
  Worst cases when the function values have noise. (a) SkipOGD at one fixed noise, beside its regret with exact values.
  (b) Each estimator at the best tuning that a search found, in one window and dimension. LoopOGD gets two values per
  round, and the others get one. A curve can dip, because noise moves a learner off a loss whose exact values would hold
  it still.
] <noisy>

= Limitations

- Coq checks a proof, but not whether its statement is the paper's. A language model wrote our formal statements, so a
  reader should compare them with the paper. Nor does Coq check that our Python code implements the algorithms of those
  statements. Tests compare the code with plain transcriptions of the pseudo-code.
- The errata, and the results that @table-ours marks as written proofs, rest on arguments that nobody outside the
  project has confirmed. Apart from the paper and #by(<hazan2017>), we read the earlier work only in part, or know it at
  second hand.
- The adversary and the tuner are searches, and may miss a harder loss or a better tuning. A confidence interval covers
  the randomness of the runs, and neither the luck of a search nor the error of fitting a power law. In the most skewed
  settings, the intervals cover somewhat less often than 99%.
- The rates are asymptotic in $w$, and some grids start where preliminary runs showed the lower-order terms to have
  faded. In short windows, the methods can rank differently. The losses in this article are synthetic, and made to be
  hard.

#heading(numbering: none)[Reproducibility and authorship]

*A language model derived the proofs, wrote the code and the formal statements, and wrote this text.* The command
`localregret reproduce`, or `./reproduce` in a clone of the project, runs the simulations, checks the proofs if Coq is
installed, and writes this article. Every measured number and figure in it, and every verdict in its tables, comes from
that run. The run also writes a report with each check and its interval, the formal statements, and the written proofs.
This copy has the preset #raw(run.preset) and the seed #run.seed. Its commit is #raw(run.commit).

#bibliography("references.bib")
