"""Reading the Coq sources in proofs/, building them, and auditing what they prove."""
