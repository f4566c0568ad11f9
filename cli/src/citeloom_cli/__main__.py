from citeloom_cli.main import main

main()
