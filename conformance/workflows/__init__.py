"""A whole run, from cases to a finished folder. The command line and pytest are fronts on this."""
