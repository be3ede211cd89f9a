"""The paper's 15 results, one a module. Each defines CLAIM, and is named as its target."""
