from boardgen.cli import main

main(prog_name="boardgen")
