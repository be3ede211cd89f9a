"""The presets and their files in config/. The command line lists them, so this imports nothing slow."""

PRESETS = {"smoke": ["config.yaml", "smoke.yaml"], "full": ["config.yaml"], "deep": ["config.yaml", "deep.yaml"]}
DEFAULT_PRESET = "full"
