from game.cli.app import main

main()
