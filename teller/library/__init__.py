"""What a program can ask of a workspace. `teller.open`, the command line and the HTTP API share this code."""
