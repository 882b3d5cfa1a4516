from cardprint.cli import main

main()
