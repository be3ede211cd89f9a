"""One result a module, named as its block in the config. `shared` holds what several of them use."""
