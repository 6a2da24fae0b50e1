from gearwear_server.cli.main import main

main()
