from gearwear_server.cli import main

main()
