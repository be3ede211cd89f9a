from localregret.cli import app

app(prog_name="localregret")
