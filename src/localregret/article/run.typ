// The words that depend on the run. Every measured number and verdict in the article comes through this file,
// from the values that facts.py gathers.

#let run = json("run.json")
#let proofs = run.proofs

#let with-minus(text) = text.replace(regex("-(\d)"), found => "−" + found.captures.first())
#let listed(items) = items.join(", ", last: " and ")

// Simulations

#let checks-of(claim) = run.claims.at(claim).checks
#let with-outcome(outcome, claim) = checks-of(claim).keys().filter(name => checks-of(claim).at(name).outcome == outcome)
#let passed(claim) = claim in run.claims and with-outcome("pass", claim).len() == checks-of(claim).len()
#let count(outcome) = run.claims.keys().map(claim => with-outcome(outcome, claim).len()).sum(default: 0)
#let failed = run.claims.keys().filter(claim => with-outcome("fail", claim) != ())
#let simulated = run.paper.filter(claim => claim in run.claims)

#let what-went-wrong(claim, name) = {
  let check = checks-of(claim).at(name)
  let verb = if check.outcome == "fail" [*failed*] else [was *inconclusive*]
  [In this run, a check of the claim #raw(claim) #verb: “#name” gave #with-minus(check.amount).]
}

// The sentence that `say` makes from the named checks of a claim, if they passed and none of its other checks failed.
// Otherwise that sentence may be false, so one about what happened takes its place.
#let found(claim, ..names) = say => {
  assert(claim in run.all_claims, message: "there is no claim called " + claim)
  if claim not in run.claims { return [This run did not simulate #raw(claim).] }
  let checks = checks-of(claim)
  let doubtful = with-outcome("fail", claim) + names.pos().filter(name => checks.at(name).outcome != "pass")
  if doubtful != () { return what-went-wrong(claim, doubtful.first()) }
  say(..names.pos().map(name => checks.at(name) + (value: with-minus(checks.at(name).value))))
}

#let simulation-summary = {
  let (agree, total) = (simulated.filter(passed).len(), run.paper.len())
  let against = simulated.filter(claim => claim in failed)
  let undecided = simulated.len() - agree - against.len()
  if simulated == () [This run simulated none of the paper's results.]
  else if agree == total [Simulations on hard loss sequences agree with all #total results.]
  else {
    [This run simulated #simulated.len() of the #total results, and agrees with #agree of them.]
    if against != () [ *A check failed for #listed(against.map(claim => run.claims.at(claim).title)).*]
    if undecided > 0 [ It is inconclusive on #undecided.]
  }
}

#let simulation-status(claim) = {
  if claim not in run.claims { return [not simulated] }
  let (status, checks) = run.claims.at(claim)
  let tally = [#with-outcome("pass", claim).len()/#checks.len()]
  [#if passed(claim) [agrees] else { strong(status) } (#tally)]
}

// A corollary's exponents, or else how close the runs came to the bound.
#let measurement(claim) = {
  if claim not in run.claims { return }
  let headlines = checks-of(claim).values().filter(check => check.headline != "")
  if headlines == () or not claim.starts-with("corollary") or claim in run.lower_bounds {
    return run.claims.at(claim).attained.replace("the ", "our ")
  }
  headlines.map(check => box(with-minus(check.headline + ": " + check.value + " (" + check.claimed + ")"))).join("; ")
}

// Proofs

#let accepted(claim) = proofs.accepted.at(claim, default: false)
#let proved = run.paper.filter(accepted)
#let not-proved = run.paper.filter(claim => not accepted(claim))
#let where-checked = if not proofs.in_this_run [ in our reference run]

#let proof-status(claim) = {
  if accepted(claim) [checked by Coq#where-checked]
  else if claim in proofs.accepted [*not accepted by Coq*]
  else [written proof only]
}

#let proof-summary = {
  let total = run.paper.len()
  if not-proved == () [The Coq proof assistant checked our proofs of all #total results#where-checked, with explicit constants.]
  else [*The Coq proof assistant accepted our proofs of only #proved.len() of the #total results#where-checked.*]
}

// Whether the run, as a whole, supports the paper.
#let verdict = {
  if run.paper.any(claim => claim in failed) or not-proved != () [This run does not confirm all of the paper's results.]
  else if run.preset == "smoke" [This smoke run is too small to judge the paper.]
  else if run.paper.all(passed) [The paper's rates hold.]
  else if proofs.in_this_run [The paper's rates are proved, but this run's simulations are incomplete.]
  else [This run neither confirms nor refutes the paper as a whole.]
}

// What a reader must know before quoting an article that is not of a complete and successful run.
#let notices = (
  ..failed.slice(0, calc.min(3, failed.len())).map(claim => what-went-wrong(claim, with-outcome("fail", claim).first())),
  if failed.len() > 3 [Checks of #(failed.len() - 3) more claims failed too.],
  if proofs.checked < proofs.statements [*Coq accepted only #proofs.checked of the #proofs.statements formal statements.*],
  if run.claims.len() < run.all_claims.len() [
    *This is a partial run.* It simulated #run.claims.len() of our #run.all_claims.len() claims as they are stated here.
  ],
  if run.preset == "smoke" [*This is a smoke run.* Its grids are small, and serve to test the code. Do not quote its numbers.],
  if run.customised [*Some settings of this run were changed* from those of the preset #raw(run.preset).],
  if not proofs.in_this_run [*Coq did not run here,* so the status of each proof is that of our reference run.],
).filter(notice => notice != none)
