from gearwear_server.cli import app

app(prog_name="gearwear")
