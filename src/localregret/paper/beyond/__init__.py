"""Our own results and exercises, one a module. Each defines CLAIM, and is named as its target."""
