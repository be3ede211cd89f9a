#!/bin/bash
# Check the compiled proofs again with coqchk, Coq's standalone kernel, which loads no tactic and no plug-in.
# Run `./reproduce proofs` first. If that had a --directory, give it as the argument.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=${1:-$root}/.snakemake/proofs
modules=()
for file in $(sed 's/#.*//' "$root/proofs/_CoqProject" | grep -oE '[^[:space:]]+\.v\b'); do
    if ! cmp -s "$root/proofs/$file" "$build/$file" || [ ! -f "$build/${file}o" ]; then
        echo "$build has no current build of $file. Run ./reproduce proofs --forcerun coq" >&2
        exit 1
    fi
    name=${file%.v}
    modules+=(-norec "LocalRegret.${name//\//.}")  # -norec takes the standard library as already checked
done
coqchk -silent -Q "$build" LocalRegret "${modules[@]}"
echo "coqchk accepted $((${#modules[@]} / 2)) files."
