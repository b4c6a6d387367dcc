from citeshift_graph.cli import main

main()
