from aiplayer.cli.main import main

main()
